//! `par goto`: fills a record with the arguments, and hands it to the runtime. `runtime/task/task.h` is the other side.
//!
//! A record holds the data segments, sorted by access, then the three extents if there are any, then the rest.

use cbcc_check::typed::{ExprKind, Spawn};
use cbcc_ir::debug::Scope;
use cbcc_ir::{self as ir, Align, Anchor, Argument, BinaryOp, Item, Jump, Linkage, Op, Operand, Parameter, Passing};
use cbcc_ir::{Piece, Predicate, Role, Signature, ValueId};
use cbcc_source::Span;
use cbcc_types::Access;
use cranelift_entity::EntityRef;

use super::emit::long;
use super::exit::Strategy;
use super::{Address, Builder};
use crate::DebugLevel;
use crate::representation::jump_passing;

const WORD: u64 = 8;
const DIMENSIONS: usize = 3;
/// The bytes that the runtime keeps beside the arguments: for any task, for each data segment, and for `iterate`.
const HEADER_SIZE: u64 = 64;
const TURN_SIZE: u64 = 32;
const RANGE_SIZE: u64 = 48;

/// Where each thing is in a record.
struct Layout {
    arguments: Vec<u64>,
    extents: u64,
    /// Unused unless the target is a pointer.
    target: u64,
    size: u64,
    /// With what the runtime adds.
    whole_size: u64,
}

impl Layout {
    fn new(spawn: &Spawn, jump: &Jump, iterates: bool) -> Self {
        let mut data: Vec<usize> = (0..spawn.accesses.len()).filter(|&at| spawn.accesses[at].is_some()).collect();
        data.sort_by_key(|&at| spawn.accesses[at]);
        let (mut arguments, mut size) = (vec![0; jump.arguments.len()], 0);
        let mut take = |bytes: u64| {
            let offset = size;
            size += bytes.next_multiple_of(WORD);
            offset
        };
        data.iter().for_each(|&at| arguments[at] = take(WORD));
        let extents = take(if iterates { DIMENSIONS as u64 * WORD } else { 0 });
        let target = take(if matches!(jump.target, Operand::Global(_)) { 0 } else { WORD });
        for (at, argument) in jump.arguments.iter().enumerate().filter(|&(at, _)| spawn.accesses[at].is_none()) {
            arguments[at] = take(argument.memory.as_ref().map_or(WORD, |(shape, _)| shape.size));
        }
        let whole_size = HEADER_SIZE + size + TURN_SIZE * data.len() as u64 + if iterates { RANGE_SIZE } else { 0 };
        Self { arguments, extents, target, size, whole_size }
    }
}

/// Where the data segments with access `last` end, among the sorted ones.
fn end_of(spawn: &Spawn, last: Access) -> u32 {
    spawn.accesses.iter().flatten().filter(|&&access| access <= last).count() as u32
}

impl Builder<'_, '_> {
    #[inline(never)]
    pub(super) fn spawn(&mut self, spawn: &Spawn, span: Span) {
        let extents: Vec<Operand> = self.program[spawn.extents].iter().map(|&extent| self.scalar(extent)).collect();
        let jump = self.jump(spawn.callee, &self.program[spawn.arguments], span, false);
        if !self.is_reachable() {
            return;
        }
        if !matches!(self.function.role, Role::Plain) {
            self.effect(Op::GiveToTask(Box::new(jump.clone())));
        }
        self.trace(spawn.callee, &jump, super::meta::TRACE_TASK);
        let layout = Layout::new(spawn, &jump, !extents.is_empty());
        let entry = self.shared_entry(spawn, &jump, &layout);
        let site = self.site_record(spawn, entry, &layout);
        let pointer =
            self.library_call("__cbc_task", &[Operand::Global(site), long(layout.whole_size)], &[ir::Type::PTR])[0];
        let record = Address::new(pointer, Align::WORD);
        for (argument, &offset) in jump.arguments.iter().zip(&layout.arguments) {
            match &argument.memory {
                Some((shape, align)) => {
                    self.copy(record.plus(offset), Address::new(argument.operand, *align), shape.size)
                }
                None => self.store(argument.operand, record.plus(offset)),
            }
        }
        for dimension in (0..DIMENSIONS).filter(|_| !extents.is_empty()) {
            let extent = extents.get(dimension).copied().unwrap_or(long(1));
            self.store(extent, record.plus(layout.extents + dimension as u64 * WORD));
        }
        if !matches!(jump.target, Operand::Global(_)) {
            self.store(jump.target, record.plus(layout.target));
        }
        self.library_call(
            "__cbc_spawn",
            &[pointer, long(end_of(spawn, Access::Read).into()), long(end_of(spawn, Access::Produce).into())],
            &[],
        );
    }

    /// `struct site`.
    fn site_record(&mut self, spawn: &Spawn, entry: ir::GlobalId, layout: &Layout) -> ir::GlobalId {
        let [name, place] = [&spawn.name, &spawn.place]
            .map(|text| self.unit.constant_data(&[text.as_bytes(), b"\0"].concat(), Align::BYTE));
        let iterates = !self.program[spawn.extents].is_empty();
        let ends = [Access::Update, Access::Read, Access::Produce].map(|last| end_of(spawn, last));
        let counts = ends.into_iter().chain([iterates.into()]);
        let numbers: Vec<u8> = [layout.size, layout.whole_size]
            .into_iter()
            .flat_map(u64::to_le_bytes)
            .chain(counts.flat_map(u32::to_le_bytes))
            .collect();
        let size = 3 * WORD + numbers.len() as u64;
        let addresses = [entry, name, place].map(|global| Piece::Address { base: Anchor::Global(global), offset: 0 });
        let contents = (0..).step_by(WORD as usize).zip(addresses.into_iter().chain([Piece::Bytes(numbers)])).collect();
        let data = ir::Data {
            size,
            align: Align::WORD,
            is_constant: true,
            thread_local: None,
            contents: Some(contents),
            debug: None,
        };
        let id = self.unit.reserve();
        self.unit.generate(id, ir::Global::new(".site".into(), Linkage::Anonymous, Item::Data(Box::new(data))));
        id
    }

    /// Fusion copies a chain into its entry, so all the tasks that name one segment share one.
    fn shared_entry(&mut self, spawn: &Spawn, jump: &Jump, layout: &Layout) -> ir::GlobalId {
        let is_uncast = matches!(self.program[spawn.callee].kind, ExprKind::Address(_));
        let is_fixed = is_uncast && self.called_type(spawn.callee).is_some_and(|ty| ty.has_prototype);
        let key = match jump.target {
            Operand::Global(segment) if is_fixed => Some((segment, jump.arguments.len())),
            _ => None,
        };
        if let Some(&entry) = key.and_then(|key| self.unit.task_entries.get(&key)) {
            return entry;
        }
        let entry = self.task_entry(spawn, jump, layout);
        self.unit.task_entries.extend(key.map(|key| (key, entry)));
        entry
    }

    /// A C function that starts the chain of a record. With `iterate` it takes `from`, `to`, `y` and `z` too.
    fn task_entry(&mut self, spawn: &Spawn, jump: &Jump, layout: &Layout) -> ir::GlobalId {
        let types: Vec<ir::Type> = jump.arguments.iter().map(|argument| self.type_of(argument.operand)).collect();
        let index = self.called_type(spawn.callee).and_then(|ty| ty.parameters.last().copied());
        let index = index.filter(|_| !self.program[spawn.extents].is_empty());
        let range = index.iter().flat_map(|_| [ir::Type::I64; 4]);
        let parameters = [ir::Type::PTR].into_iter().chain(range).map(Parameter::plain).collect();
        let signature = Signature { parameters, ..Signature::default() };
        let name = format!("{}.task", spawn.name);

        let mut builder = Builder::new(self.unit, self.global, self.source, None, Strategy::Deferred);
        builder.function.values = signature.parameters.iter().map(|parameter| parameter.ty).collect();
        (builder.function.role, builder.site.location) = (Role::Plain, jump.span.start);
        if self.options.debug != DebugLevel::None {
            let subprogram = builder.unit.generated_subprogram(name.clone(), self.global);
            builder.function.scopes.push(Scope::Subprogram { subprogram, entered_from: None });
        }
        let jump = builder.recorded_jump(jump, &types, layout);
        match index {
            Some(index) => builder.start_each(jump, index),
            None => builder.effect(Op::StartChain(Box::new(jump))),
        }
        builder.terminate(ir::Terminator::Return(Vec::new()));

        let routine = ir::Routine { signature, attributes: ir::Attributes::default(), body: Some(builder.function) };
        let id = self.unit.reserve();
        self.unit.generate(id, ir::Global::new(name, Linkage::Internal, Item::Routine(Box::new(routine))));
        id
    }

    /// The same jump, read back from the record.
    fn recorded_jump(&mut self, jump: &Jump, types: &[ir::Type], layout: &Layout) -> Jump {
        let record = Address::new(ValueId::new(0).into(), Align::WORD);
        let target = match jump.target {
            Operand::Global(_) => jump.target,
            _ => self.load(ir::Type::PTR, record.plus(layout.target)),
        };
        let argument = |((argument, &ty), &offset): ((&Argument, &ir::Type), &u64)| {
            let memory = argument.memory.clone().map(|(shape, _)| (shape, Align::WORD));
            let operand =
                if memory.is_some() { self.pointer(record.plus(offset)) } else { self.load(ty, record.plus(offset)) };
            Argument { operand, memory, span: argument.span }
        };
        let arguments = jump.arguments.iter().zip(types).zip(&layout.arguments).map(argument).collect();
        Jump { target, arguments, span: jump.span }
    }

    /// The loop is here and not in the runtime, so that the segment can be fused into it and vectorised.
    fn start_each(&mut self, mut jump: Jump, index_type: cbcc_types::Type) {
        let Passing::Memory(shape) = jump_passing(self.types, index_type) else { return };
        let [from, to, y, z] = [1, 2, 3, 4].map(|at| Operand::from(ValueId::new(at)));
        let (counter, index) = (self.scalar_slot("x", ir::Type::I64), self.temporary("index", index_type));
        let (head, body, end) = (self.block("loop"), self.block("body"), self.block("end"));
        self.store(from, counter);
        self.start(head);
        let x = self.load(ir::Type::I64, counter);
        let is_inside = self.compare(Predicate::SignedLess, x, to);
        self.branch_if(is_inside, body, end, None);
        self.start(body);
        for (offset, coordinate) in (0..).step_by(WORD as usize).zip([x, y, z]) {
            self.store(coordinate, index.plus(offset));
        }
        let next = self.binary(BinaryOp::SignedAdd, x, long(1));
        self.store(next, counter);
        jump.arguments.push(Argument { operand: index.base, memory: Some((shape, index.align)), span: jump.span });
        self.effect(Op::StartChain(Box::new(jump)));
        self.branch(head);
        self.start(end);
    }
}
