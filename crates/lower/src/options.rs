//! What the command line says about the meaning and the form of the IR.

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub optimises: bool,
    /// Says where the variables of inner blocks begin and end, for the optimiser or a sanitizer.
    pub marks_lifetimes: bool,
    pub strict_aliasing: bool,
    /// `-fwrapv`.
    pub wraps_signed: bool,
    /// `-fwrapv-pointer`.
    pub wraps_pointers: bool,
    /// `-ftrapv`.
    pub traps_overflow: bool,
    /// `-fcx-limited-range`.
    pub limited_complex_range: bool,
    /// Vectors of 32 bytes travel in registers.
    pub has_avx: bool,
    /// Vectors of 64 bytes do too.
    pub has_avx512: bool,
    pub debug: DebugLevel,
    /// Gives bodies to segments alone, used or not, for analysis. The module is then unfit for code generation.
    pub only_segments: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugLevel {
    #[default]
    None,
    Lines,
    Full,
}
