//! Joins relocatable ELF objects into one, as `ld -r` does.
//!
//! Invariant: the output depends only on the inputs and their order. Objects are 64-bit and little-endian, with
//! explicit addends, so no section's contents need to be understood or changed.

mod input;
mod output;
mod sections;
mod symbols;

use input::Input;
use sections::Layout;
use symbols::Symbols;

#[derive(Debug)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<object::Error> for Error {
    fn from(error: object::Error) -> Self {
        Self(error.to_string())
    }
}

/// Joins `objects`, and makes the symbols named in `localise` local.
pub fn merge(objects: &[Vec<u8>], localise: &[&str]) -> Result<Vec<u8>, Error> {
    let inputs = objects.iter().map(|bytes| Input::parse(bytes)).collect::<Result<Vec<_>, _>>()?;
    let first = inputs.first().ok_or_else(|| Error("there is no object to merge".into()))?;
    if inputs.iter().any(|input| input.header.e_machine != first.header.e_machine) {
        return Err(Error("the objects are for different machines".into()));
    }
    let layout = Layout::new(&inputs)?;
    let symbols = Symbols::new(&inputs, &layout, localise)?;
    output::write(&inputs, &layout, &symbols)
}
