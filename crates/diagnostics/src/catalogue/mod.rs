//! Every error and warning, in one file for each stage.
//!
//! An entry becomes a function from a span and the message's arguments to a [`crate::Diagnostic`].

macro_rules! catalogue {
    ($($name:ident($($argument:ident),*): $class:expr, $message:literal $(, help $help:literal)?;)*) => {
        #[allow(unused_imports)]
        use $crate::{Class::*, Group::*};

        /// In the order of [`ENTRIES`].
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy)]
        pub enum Entry { $($name),* }

        pub const ENTRIES: &[(&str, $crate::Class)] = &[$((stringify!($name), $class)),*];

        $(
            #[cold]
            pub fn $name(span: cbcc_source::Span $(, $argument: impl std::fmt::Display)*) -> $crate::Diagnostic {
                let (name, message) = (stringify!($name), format!($message));
                $crate::Diagnostic { name, class: $class, span, message, labels: Vec::new(), help: None }
                    $(.help(format_args!($help)))?
            }
        )*
    };
}

pub mod check;
pub mod flow;
pub mod lint;
pub mod lower;
pub mod preprocess;
pub mod syntax;
pub mod task;

/// The name and class of every entry.
pub fn entries() -> impl Iterator<Item = (&'static str, crate::Class)> {
    [preprocess::ENTRIES, syntax::ENTRIES, check::ENTRIES, lint::ENTRIES, lower::ENTRIES, flow::ENTRIES, task::ENTRIES]
        .into_iter()
        .flatten()
        .copied()
}
