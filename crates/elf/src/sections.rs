//! Decides which output section each input section goes into, and where.

use object::elf::{self, Rela64};
use object::read::elf::{SectionHeader as _, Sym};
use object::{LittleEndian, SymbolIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Error;
use crate::input::{Input, LE, SectionHeader};

/// Hints about symbols by number. Dropping them loses no meaning.
const SHT_LLVM_ADDRSIG: u32 = 0x6fff_4c03;
const SHT_LLVM_CALL_GRAPH_PROFILE: u32 = 0x6fff_4c09;
/// The same table as a `SHT_PROGBITS` section of that name.
const UNWIND: &[u8] = b".eh_frame";
/// States what all of the code supports, so there is one for the whole object.
const PROPERTIES: &[u8] = b".note.gnu.property";
/// States what the code needs of the processor. All parts are compiled alike, so the first speaks for the whole.
const ATTRIBUTES: [&[u8]; 2] = [b".riscv.attributes", b".ARM.attributes"];

#[derive(Clone, Copy)]
pub struct Place {
    /// An index into [`Layout::sections`].
    pub section: usize,
    pub offset: u64,
}

/// Input sections with the same key are concatenated.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key<'a> {
    pub name: &'a [u8],
    pub kind: u32,
    pub flags: u64,
    pub entry_size: u64,
    /// A linker aligns every entry of a mergeable section as it does the section.
    merge_align: u64,
    /// The input and section number of one that must stay on its own.
    identity: Option<(usize, usize)>,
}

pub struct Relocations<'a> {
    pub input: usize,
    /// Where the section that they apply to starts.
    pub offset: u64,
    pub entries: &'a [Rela64<LittleEndian>],
}

pub struct Section<'a> {
    pub key: Key<'a>,
    pub align: u64,
    pub size: u64,
    /// Each with its offset.
    pub contents: Vec<(u64, &'a [u8])>,
    pub relocations: Vec<Relocations<'a>>,
    /// The section that it lives and dies with.
    pub link: Option<usize>,
}

pub struct Group {
    pub input: usize,
    /// The input's number for the symbol that names it.
    pub signature: usize,
    pub flags: u32,
    pub members: Vec<usize>,
}

#[derive(Default)]
pub struct Layout<'a> {
    pub sections: Vec<Section<'a>>,
    pub groups: Vec<Group>,
    /// By input and section number. `None` for what is dropped or rebuilt.
    pub places: Vec<Vec<Option<Place>>>,
    by_key: FxHashMap<Key<'a>, usize>,
    seen_groups: FxHashSet<&'a [u8]>,
}

impl<'a> Layout<'a> {
    pub fn new(inputs: &[Input<'a>]) -> Result<Self, Error> {
        let mut layout = Self::default();
        let properties = |input: &Input<'a>| {
            input.sections.section_by_name(LE, PROPERTIES).and_then(|(_, header)| header.data(LE, input.bytes).ok())
        };
        let properties_agree = inputs.iter().all(|input| properties(input) == properties(&inputs[0]));
        for (number, input) in inputs.iter().enumerate() {
            layout.add(number, input, number == 0 && properties_agree)?;
        }
        Ok(layout)
    }

    pub fn place(&self, input: usize, section: usize) -> Option<Place> {
        *self.places[input].get(section)?
    }

    fn add(&mut self, number: usize, input: &Input<'a>, keeps_properties: bool) -> Result<(), Error> {
        let first_group = self.groups.len();
        let repeated = self.read_groups(number, input)?;
        let mut places = vec![None; input.sections.len()];
        for (index, header) in input.sections.enumerate() {
            let name = input.sections.section_name(LE, header)?;
            match header.sh_type(LE) {
                elf::SHT_REL => return Err(Error("relocations without addends cannot be merged".into())),
                elf::SHT_NULL | elf::SHT_SYMTAB | elf::SHT_SYMTAB_SHNDX | elf::SHT_STRTAB => {}
                elf::SHT_RELA | elf::SHT_GROUP | SHT_LLVM_ADDRSIG | SHT_LLVM_CALL_GRAPH_PROFILE => {}
                _ if repeated.contains(&index.0) || (name == PROPERTIES && !keeps_properties) => {}
                _ if number > 0 && ATTRIBUTES.contains(&name) => {}
                _ => places[index.0] = Some(self.append(input, header, name, (number, index.0))?),
            }
        }
        self.places.push(places);
        for (index, header) in input.sections.enumerate() {
            if let Some((entries, _)) = header.rela(LE, input.bytes)?
                && let Some(Place { section, offset }) = self.place(number, header.sh_info(LE) as usize)
            {
                self.sections[section].relocations.push(Relocations { input: number, offset, entries });
            }
            if let Some(place) = self.place(number, index.0).filter(|_| has_flag(header, elf::SHF_LINK_ORDER)) {
                self.sections[place.section].link =
                    self.place(number, header.sh_link(LE) as usize).map(|to| to.section);
            }
        }
        let places = &self.places[number];
        for group in &mut self.groups[first_group..] {
            group.members = group.members.iter().filter_map(|&member| Some((*places.get(member)?)?.section)).collect();
        }
        Ok(())
    }

    /// Gives the sections of groups that an earlier input has supplied. Members keep the input's numbers for now.
    fn read_groups(&mut self, number: usize, input: &Input<'a>) -> Result<FxHashSet<usize>, Error> {
        let mut repeated = FxHashSet::default();
        for header in input.sections.iter() {
            let Some((flags, members)) = header.group(LE, input.bytes)? else { continue };
            let members = members.iter().map(|member| member.get(LE) as usize);
            let signature = header.sh_info(LE) as usize;
            let symbol = input.symbols.symbol(SymbolIndex(signature))?;
            let name = match symbol.st_type() {
                elf::STT_SECTION => input.sections.section_name(LE, input.section(symbol.st_shndx(LE).into())?)?,
                _ => input.symbols.symbol_name(LE, symbol)?,
            };
            if flags & elf::GRP_COMDAT != 0 && !self.seen_groups.insert(name) {
                repeated.extend(members);
            } else {
                self.groups.push(Group { input: number, signature, flags, members: members.collect() });
            }
        }
        Ok(repeated)
    }

    fn append(
        &mut self,
        input: &Input<'a>,
        header: &SectionHeader,
        name: &'a [u8],
        identity: (usize, usize),
    ) -> Result<Place, Error> {
        let align = header.sh_addralign(LE).max(1);
        if has_flag(header, elf::SHF_COMPRESSED) {
            return Err(Error("compressed sections cannot be merged".into()));
        }
        // A RISC-V linker shortens code, which would move what follows it in the same section off its alignment.
        let may_shrink = input.header.e_machine.get(LE) == elf::EM_RISCV && has_flag(header, elf::SHF_EXECINSTR);
        let key = Key {
            name,
            kind: if name == UNWIND { elf::SHT_PROGBITS } else { header.sh_type(LE) },
            flags: header.sh_flags(LE),
            entry_size: header.sh_entsize(LE),
            merge_align: if has_flag(header, elf::SHF_MERGE) { align } else { 0 },
            identity: (may_shrink || has_flag(header, elf::SHF_GROUP | elf::SHF_LINK_ORDER)).then_some(identity),
        };
        let index = *self.by_key.entry(key).or_insert(self.sections.len());
        if index == self.sections.len() {
            let key = Key { kind: header.sh_type(LE), ..key };
            self.sections.push(Section {
                key,
                align,
                size: 0,
                contents: Vec::new(),
                relocations: Vec::new(),
                link: None,
            });
        }
        let section = &mut self.sections[index];
        // Zeros between two tables would read as the end of both.
        let offset = if name == UNWIND { section.size } else { section.size.next_multiple_of(align) };
        section.align = section.align.max(align);
        section.size = offset + header.sh_size(LE);
        section.contents.push((offset, header.data(LE, input.bytes)?));
        Ok(Place { section: index, offset })
    }
}

fn has_flag(header: &SectionHeader, flags: u32) -> bool {
    header.sh_flags(LE) & u64::from(flags) != 0
}
