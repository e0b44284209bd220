//! Writes the merged object.
//!
//! Sections are numbered in this order: the null one, groups, contents, relocations, and the tables of symbols and
//! names. A group has to come before its members.

use object::elf::{self, Rela64, Sym64};
use object::{I64, U16, U32, U64, bytes_of, bytes_of_slice};

use crate::Error;
use crate::input::{Header, Input, LE, SectionHeader};
use crate::sections::{Layout, Section};
use crate::symbols::{Home, Symbols};

const RELOCATION_SIZE: u64 = size_of::<Rela64<object::LittleEndian>>() as u64;
const SYMBOL_SIZE: u64 = size_of::<Sym64<object::LittleEndian>>() as u64;
/// Contents of relocatable objects are copied, never mapped, so they need no more alignment than this in the file.
const FILE_ALIGN: usize = 8;

#[derive(Clone, Copy, Default)]
struct Entry {
    name: u32,
    kind: u32,
    flags: u64,
    offset: u64,
    size: u64,
    link: u32,
    info: u32,
    align: u64,
    entry_size: u64,
}

struct Writer {
    bytes: Vec<u8>,
    /// The names of both sections and symbols.
    names: Vec<u8>,
    entries: Vec<Entry>,
    first_content: u32,
    symbol_table: u32,
}

pub fn write(inputs: &[Input], layout: &Layout, symbols: &Symbols) -> Result<Vec<u8>, Error> {
    let first_content = 1 + layout.groups.len() as u32;
    let mut next = first_content + layout.sections.len() as u32..;
    let relocations: Vec<_> =
        layout.sections.iter().map(|section| if section.relocations.is_empty() { None } else { next.next() }).collect();
    let mut bytes = Vec::with_capacity(inputs.iter().map(|input| input.bytes.len()).sum());
    bytes.resize(size_of::<Header>(), 0);
    let mut writer =
        Writer { bytes, names: vec![0], entries: vec![Entry::default()], first_content, symbol_table: next.start };

    for group in &layout.groups {
        let members =
            group.members.iter().flat_map(|&member| [Some(first_content + member as u32), relocations[member]]);
        let words: Vec<_> = [group.flags].into_iter().chain(members.flatten()).flat_map(u32::to_le_bytes).collect();
        let (link, info) = (writer.symbol_table, symbols.target(group.input, group.signature)?.symbol);
        writer.table(
            b".group",
            &words,
            Entry { kind: elf::SHT_GROUP, link, info, align: 4, entry_size: 4, ..Entry::default() },
        );
    }
    layout.sections.iter().for_each(|section| writer.contents(section));
    for (section, number) in
        layout.sections.iter().zip(first_content..).filter(|(each, _)| !each.relocations.is_empty())
    {
        writer.relocations(section, number, symbols)?;
    }
    writer.symbols(symbols);
    Ok(writer.finish(inputs))
}

impl Writer {
    fn name(&mut self, name: &[u8]) -> u32 {
        if name.is_empty() {
            return 0;
        }
        let start = self.names.len() as u32;
        self.names.extend_from_slice(name);
        self.names.push(0);
        start
    }

    fn align(&mut self) -> u64 {
        self.bytes.resize(self.bytes.len().next_multiple_of(FILE_ALIGN), 0);
        self.bytes.len() as u64
    }

    fn table(&mut self, name: &[u8], contents: &[u8], entry: Entry) {
        let (name, offset) = (self.name(name), self.align());
        self.bytes.extend_from_slice(contents);
        self.entries.push(Entry { name, offset, size: contents.len() as u64, ..entry });
    }

    fn contents(&mut self, section: &Section) {
        let Section { key, align, size, .. } = *section;
        let (name, offset) = (self.name(key.name), self.align());
        if key.kind != elf::SHT_NOBITS {
            for &(start, bytes) in &section.contents {
                self.bytes.resize((offset + start) as usize, 0);
                self.bytes.extend_from_slice(bytes);
            }
        }
        let link = section.link.map_or(0, |link| self.first_content + link as u32);
        let (kind, flags, entry_size) = (key.kind, key.flags, key.entry_size);
        self.entries.push(Entry { name, kind, flags, offset, size, link, info: 0, align, entry_size });
    }

    fn relocations(&mut self, section: &Section, number: u32, symbols: &Symbols) -> Result<(), Error> {
        let (name, offset) = (self.name(&[b".rela", section.key.name].concat()), self.align());
        for relocations in &section.relocations {
            for relocation in relocations.entries {
                let symbol = relocation.r_sym(LE, false);
                let target = symbols.target(relocations.input, symbol as usize)?;
                // One that names a dropped section does nothing, which is type zero on every machine.
                let kind = if target.symbol == 0 && symbol != 0 { 0 } else { relocation.r_type(LE, false) };
                self.bytes.extend_from_slice(bytes_of(&Rela64 {
                    r_offset: U64::new(LE, relocation.r_offset.get(LE) + relocations.offset),
                    r_info: Rela64::r_info(LE, false, target.symbol, kind),
                    r_addend: I64::new(LE, relocation.r_addend.get(LE).wrapping_add_unsigned(target.bias)),
                }));
            }
        }
        self.entries.push(Entry {
            name,
            kind: elf::SHT_RELA,
            flags: u64::from(elf::SHF_INFO_LINK) | section.key.flags & u64::from(elf::SHF_GROUP),
            offset,
            size: self.bytes.len() as u64 - offset,
            link: self.symbol_table,
            info: number,
            align: 8,
            entry_size: RELOCATION_SIZE,
        });
        Ok(())
    }

    fn symbols(&mut self, symbols: &Symbols) {
        let (mut table, mut wide_numbers) = (Vec::with_capacity(symbols.table.len()), Vec::new());
        for symbol in &symbols.table {
            let (short, wide) = match symbol.home {
                Home::Special(special) => (special, 0),
                Home::Section(section) => {
                    let number = self.first_content + section as u32;
                    short_number(number).map_or((elf::SHN_XINDEX, number), |short| (short, 0))
                }
            };
            wide_numbers.push(U32::new(LE, wide));
            table.push(Sym64 {
                st_name: U32::new(LE, self.name(symbol.name)),
                st_info: symbol.binding << 4 | symbol.kind,
                st_other: symbol.other,
                st_shndx: U16::new(LE, short),
                st_value: U64::new(LE, symbol.value),
                st_size: U64::new(LE, symbol.size),
            });
        }
        let needs_wide = wide_numbers.iter().any(|number| number.get(LE) != 0);
        let (link, info) = (self.symbol_table + 1 + u32::from(needs_wide), symbols.first_global as u32);
        let entry = Entry { kind: elf::SHT_SYMTAB, link, info, align: 8, entry_size: SYMBOL_SIZE, ..Entry::default() };
        self.table(b".symtab", bytes_of_slice(&table), entry);
        if needs_wide {
            let entry = Entry {
                kind: elf::SHT_SYMTAB_SHNDX,
                link: self.symbol_table,
                align: 4,
                entry_size: 4,
                ..Entry::default()
            };
            self.table(b".symtab_shndx", bytes_of_slice(&wide_numbers), entry);
        }
    }

    fn finish(mut self, inputs: &[Input]) -> Vec<u8> {
        let (name, offset, names_number) = (self.name(b".strtab"), self.align(), self.entries.len() as u32);
        self.bytes.extend_from_slice(&self.names);
        let size = self.names.len() as u64;
        self.entries.push(Entry { name, kind: elf::SHT_STRTAB, offset, size, align: 1, ..Entry::default() });

        let mut header = *inputs[0].header;
        // An indirect function or a retained section in any input marks the whole as GNU's.
        header.e_ident.os_abi = inputs.iter().map(|input| input.header.e_ident.os_abi).max().unwrap_or_default();
        // So do compressed instructions on RISC-V.
        header.e_flags.set(LE, inputs.iter().fold(0, |flags, input| flags | input.header.e_flags.get(LE)));
        header.e_shoff.set(LE, self.align());
        // Numbers too large for the header go in the null section's entry.
        let count = self.entries.len() as u32;
        header.e_shnum.set(LE, short_number(count).unwrap_or(0));
        header.e_shstrndx.set(LE, short_number(names_number).unwrap_or(elf::SHN_XINDEX));
        self.entries[0].size = short_number(count).map_or(count.into(), |_| 0);
        self.entries[0].link = short_number(names_number).map_or(names_number, |_| 0);
        self.bytes[..size_of::<Header>()].copy_from_slice(bytes_of(&header));
        for entry in &self.entries {
            self.bytes.extend_from_slice(bytes_of(&SectionHeader {
                sh_name: U32::new(LE, entry.name),
                sh_type: U32::new(LE, entry.kind),
                sh_flags: U64::new(LE, entry.flags),
                sh_addr: U64::new(LE, 0),
                sh_offset: U64::new(LE, entry.offset),
                sh_size: U64::new(LE, entry.size),
                sh_link: U32::new(LE, entry.link),
                sh_info: U32::new(LE, entry.info),
                sh_addralign: U64::new(LE, entry.align),
                sh_entsize: U64::new(LE, entry.entry_size),
            }));
        }
        self.bytes
    }
}

fn short_number(number: u32) -> Option<u16> {
    u16::try_from(number).ok().filter(|&short| short < elf::SHN_LORESERVE)
}
