//! The sizes past which input is refused, each far above what real code needs.

pub const INCLUDE_DEPTH: usize = 200;
/// How often files may be entered in one compilation.
pub const INCLUSIONS: usize = 1_000_000;
/// The bytes in one header.
pub const FILE_SIZE: u64 = 1 << 30;
/// The bytes that `#embed` takes in one compilation.
pub const EMBED_SIZE: u64 = 1 << 30;
/// Macro calls inside the arguments of macro calls, and operators inside one another in `#if`.
pub const NESTING: u32 = 2048;
/// The tokens that one use of a macro makes, counting the steps between. Each 16 bytes of a token count as one.
pub const EXPANSION: usize = 1 << 24;
/// The tokens that macros make in one compilation.
pub const ALL_EXPANSIONS: usize = 1 << 27;
/// The tokens that preprocessing may give, beside [`RESULT_FOR_EACH_BYTE`]. Later stages pay far more for a token.
pub const RESULT: usize = 1 << 22;
/// For each byte of each file, however often it is included. A message counts as this many tokens.
pub const RESULT_FOR_EACH_BYTE: usize = 16;
