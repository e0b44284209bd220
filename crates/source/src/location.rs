//! Places in the source, four bytes each. [`crate::Sources`] gives them meaning.

/// A byte of a file, or of one expansion of a macro's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location(pub u32);

impl Location {
    /// Stands for what has no source, such as a built-in declaration.
    pub const NOWHERE: Self = Self(0);
    pub(crate) const FIRST_EXPANDED: u32 = 1 << 31;

    #[inline]
    pub fn is_expanded(self) -> bool {
        self.0 >= Self::FIRST_EXPANDED
    }

    #[inline]
    pub fn plus(self, bytes: u32) -> Self {
        Self(self.0.wrapping_add(bytes))
    }
}

/// From the first byte of one token to just past another. The two ends may come from different expansions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: Location,
    pub end: Location,
}

impl Span {
    pub const NOWHERE: Self = Self::at(Location::NOWHERE);

    pub const fn at(location: Location) -> Self {
        Self { start: location, end: location }
    }

    #[inline]
    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }
}
