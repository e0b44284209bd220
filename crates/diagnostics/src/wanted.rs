//! Which of the warnings that take a search could be shown, so that the others cost nothing.

use crate::Class;
use crate::catalogue::lint::{ENTRIES, Entry};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wanted(u128);

const _: () = assert!(ENTRIES.len() <= u128::BITS as usize);

impl Wanted {
    pub(crate) fn those_that(is_wanted: impl Fn(Class) -> bool) -> Self {
        Self(ENTRIES.iter().rfold(0, |bits, &(_, class)| bits << 1 | u128::from(is_wanted(class))))
    }

    #[inline]
    pub fn has(self, entry: Entry) -> bool {
        self.0 >> entry as u32 & 1 != 0
    }

    #[inline]
    pub fn has_any<const N: usize>(self, entries: [Entry; N]) -> bool {
        entries.into_iter().any(|entry| self.has(entry))
    }

    /// Whether it goes beyond the default warnings, which the checker finds in passing.
    pub fn has_optional(self) -> bool {
        self.0 & Self::those_that(|class| matches!(class, Class::Optional(..))).0 != 0
    }
}
