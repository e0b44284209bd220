//! Which C a file is written in.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    C89,
    /// C89 with its first amendment, which added digraphs.
    C94,
    C99,
    C11,
    C17,
    C23,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub standard: Standard,
    /// Allows the extensions that a strictly conforming program could notice, such as the keyword `asm`.
    pub gnu: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { standard: Standard::C17, gnu: true }
    }
}

impl Dialect {
    pub fn since(self, standard: Standard) -> bool {
        self.standard >= standard
    }
}
