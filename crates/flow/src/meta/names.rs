//! The table by which a program finds the name of a segment, and those of its parameters, from its address.
//!
//! The linker joins the tables of all files into one section, of `struct __cbc_segment`.

use cbcc_ir::{Anchor, Global, GlobalId, Item, Keep, Linkage, Module, Op, Piece, Role, Terminator};

use crate::symbols::Symbols;
use crate::trail::{spell_name, words};

const SECTION: &str = "cbc_segments";
const ENTRY_SIZE: u64 = 24;

#[derive(Default)]
pub struct Names(Vec<Entry>);

struct Entry {
    segment: GlobalId,
    /// Its name and then each parameter's, with a zero after each.
    names: Vec<u8>,
    parameters: u32,
    /// It has gotos, none goes to a meta segment, and it is not `no_meta`.
    is_unwatched: bool,
}

impl Names {
    pub(super) fn of(module: &Module) -> Self {
        let entry = |(segment, global): (GlobalId, &Global)| {
            let function = global.body().filter(|_| global.linkage != Linkage::Borrowed)?;
            let Role::Segment(parameters) = &function.role else { return None };
            let name = Some(spell_name(global)).filter(|name| !name.ends_with(".resume"))?;
            // What lowering calls a parameter with no name.
            let names = parameters.iter().map(|it| &*function.locals[it.local].name);
            let names = [&*name].into_iter().chain(names.map(|name| if name == "hidden" { "" } else { name }));
            Some(Entry {
                segment,
                names: names.flat_map(|name| name.bytes().chain([0])).collect(),
                parameters: parameters.len() as u32,
                is_unwatched: !global.routine()?.attributes.no_meta
                    && function.terminators().any(|end| matches!(end, Terminator::Goto(_)))
                    && !function.instructions().any(|instruction| matches!(instruction.op, Op::JumpRoom { .. })),
            })
        };
        Self(module.globals.iter().filter_map(entry).collect())
    }

    pub fn add_table(self, module: &mut Module) {
        if self.0.is_empty() {
            return;
        }
        let mut symbols = Symbols::default();
        let text = self.0.iter().flat_map(|entry| &entry.names).copied().collect();
        let text = symbols.add_text(module, "segment.names", text);
        let (mut contents, mut offset) = (Vec::new(), 0);
        for (entry, at) in self.0.iter().zip((0..).step_by(ENTRY_SIZE as usize)) {
            let numbers = [entry.parameters, entry.is_unwatched.into()].map(u32::to_le_bytes).concat();
            contents.extend([
                (at, Piece::Address { base: Anchor::Global(entry.segment), offset: 0 }),
                (at + 8, Piece::Address { base: Anchor::Global(text), offset }),
                (at + 16, Piece::Bytes(numbers)),
            ]);
            offset += entry.names.len() as i64;
        }
        // Writable, so that the section has the same flags in every object, whatever its relocation model.
        let table = words(ENTRY_SIZE * self.0.len() as u64, Some(contents));
        let table = symbols.add_internal(module, "segment.table", Item::Data(Box::new(table)));
        (module.globals[table].section, module.globals[table].keep) = (Some(SECTION.into()), Keep::InProgram);
    }
}
