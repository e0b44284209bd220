//! `-ftrail`: every goto notes itself in a ring that its thread owns. `runtime/trail.cbc` reads the ring.
//!
//! Invariant: until fusion is over a note is one mark, which fusion copies and does not count. So the same segments are
//! fused with a trail as without.

use cbcc_ir::{
    Access, AliasTag, AliasTagId, AliasType, Align, Anchor, Attributes, BinaryOp, Convention, Data, Function, Global,
    GlobalId, Instruction, Intrinsic, Item, Jump, Module, Op, Operand, Piece, Role, Routine, Signature, Terminator,
    TlsModel, Type,
};
use cbcc_source::Location;
use cranelift_entity::EntitySet;
use smallvec::SmallVec;

use crate::builder::{Builder, c_signature, long};
use crate::symbols::Symbols;

/// Its arguments are the offset of the goto's text, and the target if that is computed.
const MARK: &str = "cbc.trail";

/// The layout of `struct trail`: a count, the texts of the gotos, and the targets of the indirect ones.
const RING_LENGTH: u64 = 64;
const TEXTS: u64 = 8;
const TARGETS: u64 = TEXTS + 8 * RING_LENGTH;
const RING_SIZE: u64 = TARGETS + 8 * RING_LENGTH;
/// The earliest priority that is not the C library's, so that chains in constructors leave a trail too.
const PRIORITY: u16 = 100;

pub(crate) fn is_mark(op: &Op) -> bool {
    matches!(op, Op::Intrinsic(intrinsic) if intrinsic.name == MARK)
}

#[derive(Default)]
pub struct Trail {
    /// Texts that each end in a zero. That of an indirect goto ends in a blank, where the target's name is due.
    texts: Vec<u8>,
    /// The segments that a pointer may lead to, each with the offset of its name.
    segments: Vec<(GlobalId, u64)>,
}

impl Trail {
    /// Puts a mark before each goto of a module that is yet to be prepared.
    pub fn mark(module: &mut Module, spell_place: impl Fn(Location) -> String) -> Self {
        let mut trail = Self::default();
        for id in addressed_segments(module) {
            let name = trail.add_text(&spell_name(&module.globals[id]));
            trail.segments.push((id, name));
        }
        for id in module.globals.keys() {
            let Some(mut function) = module.globals[id].routine_mut().and_then(|routine| routine.body.take()) else {
                continue;
            };
            let from = spell_name(&module.globals[id]);
            let mut note = |builder: &mut Builder, jump: &Jump| {
                let to =
                    if let Operand::Global(to) = jump.target { Some(spell_name(&module.globals[to])) } else { None };
                let text = format!("{}: {from} -> {}", spell_place(jump.span.start), to.as_deref().unwrap_or_default());
                let arguments = [long(trail.add_text(&text))].into_iter().chain(to.is_none().then_some(jump.target));
                let arguments = arguments.collect();
                let mark = Intrinsic { name: MARK, overloads: SmallVec::new(), arguments, results: SmallVec::new() };
                builder.emit(Op::Intrinsic(Box::new(mark)));
            };
            rebuild(&mut function, |builder, instruction| {
                if let Op::StartChain(jump) = &instruction.op {
                    note(builder, jump);
                }
                Some(instruction)
            });
            for block in function.layout.clone() {
                if let Terminator::Goto(jump) = function.blocks[block].terminator.clone() {
                    note(&mut Builder::at_end(&mut function, block), &jump);
                }
            }
            module.globals[id].routine_mut().expect("it had a body").body = Some(function);
        }
        trail
    }

    fn add_text(&mut self, text: &str) -> u64 {
        let offset = self.texts.len() as u64;
        self.texts.extend(text.bytes().chain([0]));
        offset
    }

    /// Turns the marks of a prepared module into stores, and makes the module known to the runtime.
    pub fn record(self, module: &mut Module) {
        if self.texts.is_empty() {
            return;
        }
        let symbols = &mut Symbols::default();
        let size = self.texts.len() as u64;
        let texts = symbols.add_text(module, "trail.texts", self.texts);
        let ring = Data { thread_local: Some(TlsModel::General), ..words(RING_SIZE, None) };
        let ring = symbols.declare(module, "__cbc_trail", Item::Data(Box::new(ring)));
        let tags = alias_tags(module);
        for function in module.globals.values_mut().filter_map(Global::body_mut) {
            rebuild(function, |builder, instruction| match &instruction.op {
                Op::Intrinsic(mark) if mark.name == MARK => {
                    write_note(builder, ring, texts, &mark.arguments, tags);
                    None
                }
                _ => Some(instruction),
            });
        }

        // The words of `struct unit`, after the runtime's own link.
        let address = |global, offset: u64| Piece::Address { base: Anchor::Global(global), offset: offset as i64 };
        let count = Piece::Bytes((self.segments.len() as u64).to_le_bytes().to_vec());
        let names = self.segments.iter().flat_map(|&(segment, name)| [address(segment, 0), address(texts, name)]);
        let pieces = [address(texts, 0), address(texts, size), count].into_iter().chain(names);
        let contents: Vec<(u64, Piece)> = (8..).step_by(8).zip(pieces).collect();
        let unit = words(8 + 8 * contents.len() as u64, Some(contents));
        let unit = symbols.add_internal(module, "trail.unit", Item::Data(Box::new(unit)));
        for (verb, attributes) in [
            ("add", Attributes { constructor: Some(PRIORITY), ..Attributes::default() }),
            ("remove", Attributes { destructor: Some(PRIORITY), ..Attributes::default() }),
        ] {
            let signature = c_signature(&[Type::PTR], &[]);
            let callee = symbols.library_function(module, &format!("__cbc_trail_{verb}"), &signature);
            let mut function = Function::new(&Signature::default(), Role::Plain, Location::NOWHERE);
            let builder = &mut Builder::at_new_entry(&mut function);
            builder.call(Operand::Global(callee), signature, vec![Operand::Global(unit)]);
            builder.terminate(Terminator::Return(Vec::new()));
            let routine = Routine { signature: Signature::default(), attributes, body: Some(function) };
            symbols.add_internal(module, &format!("trail.{verb}"), Item::Routine(Box::new(routine)));
        }
    }
}

/// Without the number that tells apart the statics of files that `-flto` has joined, or the suffix of `__exit`.
pub(crate) fn spell_name(global: &Global) -> String {
    let numbered = global.name.rsplit_once('.').filter(|(_, suffix)| suffix.parse::<u32>().is_ok());
    numbered.map_or(&*global.name, |(name, _)| name).trim_end_matches(".segment").to_owned()
}

pub(crate) fn words(size: u64, contents: Option<Vec<(u64, Piece)>>) -> Data {
    Data { size, align: Align::WORD, is_constant: false, thread_local: None, contents, debug: None }
}

/// The segments that are named other than as the target of a goto.
fn addressed_segments(module: &Module) -> Vec<GlobalId> {
    let mut addressed = EntitySet::new();
    for global in module.globals.values() {
        let Some(function) = global.body() else {
            global.each_reference(|id| _ = addressed.insert(id));
            continue;
        };
        let mut note = |operand| {
            if let Operand::Global(id) = operand {
                addressed.insert(id);
            }
        };
        for instruction in function.instructions() {
            match &instruction.op {
                Op::StartChain(jump) => jump.arguments.iter().for_each(|argument| note(argument.operand)),
                op => op.each_operand(&mut note),
            }
        }
        for end in function.terminators() {
            match end {
                Terminator::Goto(jump) => jump.arguments.iter().for_each(|argument| note(argument.operand)),
                end => end.each_operand(&mut note),
            }
        }
    }
    let is_segment = |routine: &Routine| routine.signature.convention == Convention::Jump;
    addressed.iter().filter(|&id| module.globals[id].routine().is_some_and(is_segment)).collect()
}

/// Passes each instruction to `visit`, which may emit others before it, and gives it back to keep it.
fn rebuild(function: &mut Function, mut visit: impl FnMut(&mut Builder, Instruction) -> Option<Instruction>) {
    for block in function.layout.clone() {
        for instruction in std::mem::take(&mut function.blocks[block].instructions) {
            let kept = visit(&mut Builder { function, block, site: instruction.site }, instruction);
            function.blocks[block].instructions.extend(kept);
        }
    }
}

/// Types of their own for the count and the entries, so that notes keep nothing out of registers, the count included.
fn alias_tags(module: &mut Module) -> [AliasTagId; 2] {
    let known = module.alias_types.iter().find(|(_, ty)| **ty == AliasType::Character).map(|(id, _)| id);
    let parent = known.unwrap_or_else(|| module.alias_types.push(AliasType::Character));
    ["trail count", "trail entry"].map(|name| {
        let ty = module.alias_types.push(AliasType::Scalar { name: name.into(), parent });
        module.alias_tags.push(AliasTag { base: ty, access: ty, offset: 0 })
    })
}

/// The stores are volatile, since a signal or a debugger may look at any time.
fn write_note(builder: &mut Builder, ring: GlobalId, texts: GlobalId, mark: &[Operand], tags: [AliasTagId; 2]) {
    let [of_count, of_entry] =
        tags.map(|tag| Access { tag: tag.into(), is_volatile: true, ..Access::aligned(Align::WORD) });
    let ring = builder.emit(Op::ThreadLocal(ring));
    let count =
        builder.emit(Op::Load { ty: Type::I64, address: ring, access: Access { is_volatile: false, ..of_count } });
    let index = builder.emit(Op::Binary { op: BinaryOp::And, left: count, right: long(RING_LENGTH - 1) });
    let text = builder.emit(Op::Offset { base: Operand::Global(texts), index: mark[0], scale: 1, in_bounds: true });
    for (column, value) in [(TEXTS, text)].into_iter().chain(mark.get(1).map(|&target| (TARGETS, target))) {
        let base = builder.offset(ring, column);
        let address = builder.emit(Op::Offset { base, index, scale: 8, in_bounds: true });
        builder.emit(Op::Store { value, address, access: of_entry });
    }
    let value = builder.emit(Op::Binary { op: BinaryOp::Add, left: count, right: long(1) });
    builder.emit(Op::Store { value, address: ring, access: of_count });
}
