//! The meaning of numbers, character constants and strings, shared by `#if` and the checker.

mod number;
mod quoted;

pub use number::{Float, FloatSuffix, Integer, IntegerSize, Number, NumberError, number};
pub use quoted::{Character, Encoding, Oddity, QuotedError, character, string};
