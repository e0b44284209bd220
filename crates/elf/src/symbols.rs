//! Resolves the inputs' symbols into one table.

use object::elf;
use object::read::elf::Sym;
use rustc_hash::FxHashMap;

use crate::Error;
use crate::input::{Input, LE};
use crate::sections::Layout;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// `SHN_UNDEF`, `SHN_ABS`, `SHN_COMMON` or their like.
    Special(u16),
    /// An index into [`Layout::sections`].
    Section(usize),
}

const UNDEFINED: Home = Home::Special(elf::SHN_UNDEF);

#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub name: &'a [u8],
    pub binding: u8,
    pub kind: u8,
    pub other: u8,
    pub home: Home,
    pub value: u64,
    pub size: u64,
}

const NULL: Symbol<'static> =
    Symbol { name: b"", binding: elf::STB_LOCAL, kind: elf::STT_NOTYPE, other: 0, home: UNDEFINED, value: 0, size: 0 };

/// What an input's symbol has become.
#[derive(Clone, Copy, Default)]
pub struct Target {
    /// Zero if its section was dropped.
    pub symbol: u32,
    /// To add to addends. A section's symbol now stands for the start of all that were joined.
    pub bias: u64,
}

pub struct Symbols<'a> {
    /// The local ones come first.
    pub table: Vec<Symbol<'a>>,
    pub first_global: usize,
    /// By input and symbol number.
    pub targets: Vec<Vec<Target>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    WeakReference,
    Reference,
    Weak,
    Common,
    Strong,
}

impl<'a> Symbols<'a> {
    pub fn new(inputs: &[Input<'a>], layout: &Layout, localise: &[&str]) -> Result<Self, Error> {
        let mut resolver = Resolver {
            table: vec![NULL],
            globals: FxHashMap::default(),
            section_symbols: vec![0; layout.sections.len()],
            file: None,
        };
        let inputs = inputs.iter().enumerate();
        let mut targets =
            inputs.map(|(number, input)| resolver.add(number, input, layout)).collect::<Result<Vec<_>, _>>()?;
        for name in localise {
            let Some(&index) = resolver.globals.get(name.as_bytes()) else { continue };
            let symbol = &mut resolver.table[index as usize];
            if symbol.strength() != Strength::Strong {
                return Err(Error(format!("`{name}` cannot be made local, since no object has a strong definition")));
            }
            symbol.binding = elf::STB_LOCAL;
            symbol.other &= !VISIBILITY;
        }

        let mut order: Vec<_> = (0..resolver.table.len()).collect();
        order.sort_by_key(|&index| resolver.table[index].binding != elf::STB_LOCAL);
        let mut renumbered = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&old, new)| renumbered[old] = new);
        targets.iter_mut().flatten().for_each(|target| target.symbol = renumbered[target.symbol as usize]);
        let table: Vec<_> = order.into_iter().map(|index| resolver.table[index]).collect();
        Ok(Self { first_global: table.partition_point(|symbol| symbol.binding == elf::STB_LOCAL), table, targets })
    }

    pub fn target(&self, input: usize, symbol: usize) -> Result<Target, Error> {
        let target = if symbol == 0 { Some(Target::default()) } else { self.targets[input].get(symbol).copied() };
        target.ok_or_else(|| Error(format!("there is no symbol {symbol}")))
    }
}

const VISIBILITY: u8 = 3;

impl Symbol<'_> {
    fn strength(&self) -> Strength {
        match (self.home, self.binding == elf::STB_WEAK) {
            (UNDEFINED, true) => Strength::WeakReference,
            (UNDEFINED, false) => Strength::Reference,
            (Home::Special(home), _) if home != elf::SHN_ABS => Strength::Common,
            (_, true) => Strength::Weak,
            (_, false) => Strength::Strong,
        }
    }

    fn combine(&mut self, other: Self) -> Result<(), Error> {
        // The lower the number, the less visible, except that zero is the default.
        let visibility =
            [self.other, other.other].map(|bits| bits & VISIBILITY).into_iter().filter(|&bits| bits != 0).min();
        match (self.strength(), other.strength()) {
            (Strength::Strong, Strength::Strong) => {
                return Err(Error(format!("`{}` is defined twice", String::from_utf8_lossy(self.name))));
            }
            // A common symbol's value is its alignment.
            (Strength::Common, Strength::Common) => {
                (self.size, self.value) = (self.size.max(other.size), self.value.max(other.value));
            }
            (old, new) if new > old => *self = other,
            _ => {}
        }
        self.other = self.other & !VISIBILITY | visibility.unwrap_or(elf::STV_DEFAULT);
        Ok(())
    }
}

struct Resolver<'a> {
    table: Vec<Symbol<'a>>,
    globals: FxHashMap<&'a [u8], u32>,
    /// By output section. Zero until one is needed.
    section_symbols: Vec<u32>,
    /// The source file that the latest local symbols belong to.
    file: Option<&'a [u8]>,
}

impl<'a> Resolver<'a> {
    fn push(&mut self, symbol: Symbol<'a>) -> u32 {
        self.table.push(symbol);
        self.table.len() as u32 - 1
    }

    fn add(&mut self, number: usize, input: &Input<'a>, layout: &Layout) -> Result<Vec<Target>, Error> {
        let mut targets = vec![Target::default(); input.symbols.len()];
        for (index, raw) in input.symbols.enumerate().skip(1) {
            let mut symbol = Symbol {
                name: input.symbols.symbol_name(LE, raw)?,
                binding: raw.st_bind(),
                kind: raw.st_type(),
                other: raw.st_other(),
                home: Home::Special(raw.st_shndx(LE)),
                value: raw.st_value(LE),
                size: raw.st_size(LE),
            };
            if let Some(section) = input.symbols.symbol_section(LE, raw, index)? {
                match layout.place(number, section.0) {
                    Some(place) => {
                        (symbol.home, symbol.value) = (Home::Section(place.section), symbol.value + place.offset)
                    }
                    None if symbol.binding == elf::STB_LOCAL => continue,
                    // The group that was kept defines it.
                    None => symbol = Symbol { home: UNDEFINED, value: 0, size: 0, ..symbol },
                }
            }
            targets[index.0] = self.resolve(symbol)?;
        }
        Ok(targets)
    }

    fn resolve(&mut self, symbol: Symbol<'a>) -> Result<Target, Error> {
        let index = match (symbol.kind, symbol.home) {
            (elf::STT_SECTION, Home::Section(section)) => {
                if self.section_symbols[section] == 0 {
                    self.section_symbols[section] = self.push(Symbol { kind: symbol.kind, home: symbol.home, ..NULL });
                }
                return Ok(Target { symbol: self.section_symbols[section], bias: symbol.value });
            }
            (elf::STT_FILE, _) if self.file.replace(symbol.name) == Some(symbol.name) => 0,
            _ if symbol.binding == elf::STB_LOCAL => self.push(symbol),
            _ => {
                let index = *self.globals.entry(symbol.name).or_insert(self.table.len() as u32);
                match self.table.get_mut(index as usize) {
                    Some(known) => known.combine(symbol)?,
                    None => self.table.push(symbol),
                }
                index
            }
        };
        Ok(Target { symbol: index, bias: 0 })
    }
}
