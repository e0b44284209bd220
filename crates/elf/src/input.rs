//! One object to be merged.

use object::elf::{self, FileHeader64, SectionHeader64};
use object::read::elf::{FileHeader, SectionTable, SymbolTable};
use object::{LittleEndian, SectionIndex};

use crate::Error;

pub const LE: LittleEndian = LittleEndian;

pub type Header = FileHeader64<LittleEndian>;
pub type SectionHeader = SectionHeader64<LittleEndian>;

pub struct Input<'a> {
    pub bytes: &'a [u8],
    pub header: &'a Header,
    pub sections: SectionTable<'a, Header>,
    pub symbols: SymbolTable<'a, Header>,
}

impl<'a> Input<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let header = Header::parse(bytes)?;
        if !header.is_little_endian() || header.e_type(LE) != elf::ET_REL {
            return Err(Error("only little-endian relocatable objects can be merged".into()));
        }
        let sections = header.sections(LE, bytes)?;
        Ok(Self { bytes, header, sections, symbols: sections.symbols(LE, bytes, elf::SHT_SYMTAB)? })
    }

    pub fn section(&self, index: u32) -> Result<&'a SectionHeader, Error> {
        Ok(self.sections.section(SectionIndex(index as usize))?)
    }
}
