//! Joins relocatable ELF objects into one.

#[derive(Debug)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Joins `objects` as `ld -r` would, and makes the symbols named in `localise` local.
pub fn merge(_objects: &[Vec<u8>], _localise: &[&str]) -> Result<Vec<u8>, Error> {
    Err(Error("objects cannot be merged yet".into()))
}
