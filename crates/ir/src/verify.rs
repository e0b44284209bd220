//! Checks the IR's invariants, so that a fault in a pass shows where it arises and not inside LLVM.

use std::collections::HashSet;

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::debug::Scope;
use crate::print::{Printer, block_names};
use crate::*;

type Checked = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            return Err(format!($($message)*));
        }
    };
}

/// Gives a message about the first fault that it finds. Abstract items are allowed.
pub fn verify(module: &Module) -> Checked {
    let mut names = HashSet::new();
    for global in module.globals.values() {
        require!(names.insert(&global.name), "@{} is the name of two globals", global.name);
        verify_global(module, global).map_err(|fault| format!("in @{}: {fault}", global.name))?;
    }
    Ok(())
}

fn verify_global(module: &Module, global: &Global) -> Checked {
    let mut is_sound = true;
    global.each_reference(|target| is_sound &= module.globals.is_valid(target));
    require!(is_sound, "it names a global that does not exist");
    match &global.item {
        Item::Routine(routine) => match &routine.body {
            Some(function) => Verifier::new(module, &routine.signature, function)?.run(),
            None => Ok(()),
        },
        Item::Data(data) => verify_data(module, data),
        Item::Alias(_) | Item::Indirect(_) => Ok(()),
    }
}

fn verify_data(module: &Module, data: &Data) -> Checked {
    let mut end = 0;
    for (offset, piece) in data.contents.iter().flatten() {
        require!(*offset >= end, "the piece at {offset} overlaps an earlier one");
        let (size, anchors) = match piece {
            Piece::Bytes(bytes) => (bytes.len() as u64, [None, None]),
            Piece::Address { base, .. } => (8, [Some(base), None]),
            Piece::Distance { left, right, size, .. } => (u64::from(*size), [Some(left), Some(right)]),
        };
        for anchor in anchors.into_iter().flatten() {
            if let Anchor::Label(function, block) = *anchor {
                let body = module.globals[function].body();
                require!(body.is_some_and(|body| body.blocks.is_valid(block)), "the label at {offset} does not exist");
            }
        }
        end = offset + size;
    }
    require!(end <= data.size, "its contents end at {end}, past its size");
    Ok(())
}

/// Each block's interval in a walk of the dominator tree. One block dominates those whose intervals lie in its own.
fn dominance(function: &Function, order: &[BlockId]) -> SecondaryMap<BlockId, Option<(usize, usize)>> {
    let mut rank = SecondaryMap::new();
    order.iter().enumerate().for_each(|(index, &block)| rank[block] = index);
    let mut predecessors = vec![Vec::new(); order.len()];
    for (index, &block) in order.iter().enumerate() {
        function.blocks[block].terminator.each_successor(|next| predecessors[rank[next]].push(index));
    }
    // Cooper, Harvey and Kennedy's iteration, on ranks in reverse postorder.
    let mut parents = vec![usize::MAX; order.len()];
    parents[0] = 0;
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for block in 1..order.len() {
            let known = predecessors[block].iter().rev().copied().filter(|&from| parents[from] != usize::MAX);
            let common = known.reduce(|mut left, mut right| {
                while left != right {
                    if left > right { left = parents[left] } else { right = parents[right] }
                }
                left
            });
            let parent = common.expect("a block's parent in the walk comes before it");
            has_changed |= std::mem::replace(&mut parents[block], parent) != parent;
        }
    }
    let mut sizes = vec![1; order.len()];
    (1..order.len()).rev().for_each(|block| sizes[parents[block]] += sizes[block]);
    let (mut intervals, mut next_free) = (SecondaryMap::new(), vec![0; order.len()]);
    for (index, &block) in order.iter().enumerate() {
        let start = next_free[parents[index]];
        next_free[parents[index]] += sizes[index];
        next_free[index] = start + 1;
        intervals[block] = Some((start, start + sizes[index]));
    }
    intervals
}

/// A block, and how many of its instructions have run.
type Point = (BlockId, usize);

struct Verifier<'a> {
    module: &'a Module,
    signature: &'a Signature,
    function: &'a Function,
    is_placed: SecondaryMap<BlockId, bool>,
    /// From where each value may be read.
    definitions: SecondaryMap<ValueId, Option<Point>>,
    dominance: SecondaryMap<BlockId, Option<(usize, usize)>>,
}

impl<'a> Verifier<'a> {
    /// Checks what the other checks rely on: the layout, and that every number names something.
    fn new(module: &'a Module, signature: &'a Signature, function: &'a Function) -> Result<Self, String> {
        require!(!function.layout.is_empty(), "it has no entry block");
        let mut is_placed = SecondaryMap::new();
        for &block in &function.layout {
            require!(function.blocks.is_valid(block), "{block} is in the layout but does not exist");
            require!(!std::mem::replace(&mut is_placed[block], true), "{block} is in the layout twice");
        }
        let mut is_sound = true;
        function.each_operand(|operand| match operand {
            Operand::Value(value) => is_sound &= function.values.is_valid(value),
            Operand::Local(local) => is_sound &= function.locals.is_valid(local),
            _ => {}
        });
        require!(is_sound, "it names a value or a local that does not exist");
        let order = function.reverse_postorder();
        if let Some(&lost) = order.iter().find(|&&block| !is_placed[block]) {
            return Err(format!("{lost} (`{}`) is reached but is not in the layout", function.blocks[lost].name));
        }
        let (definitions, dominance) = (SecondaryMap::new(), dominance(function, &order));
        Ok(Self { module, signature, function, is_placed, definitions, dominance })
    }

    fn run(mut self) -> Checked {
        let function = self.function;
        self.verify_header()?;
        let parameters: Vec<_> = self.signature.parameters.iter().map(|parameter| parameter.ty).collect();
        self.define(ValueId::new(0), &parameters, (function.entry(), 0))?;
        // No code is made for a block that nothing reaches.
        let reached: Vec<_> =
            function.layout.iter().copied().filter(|&block| self.dominance[block].is_some()).collect();
        for &id in &reached {
            let block = &function.blocks[id];
            for (index, instruction) in block.instructions.iter().enumerate() {
                let types = instruction.op.result_types(function);
                self.define(instruction.result, &types, (id, index + 1))
                    .map_err(|fault| self.at((id, index), fault))?;
            }
            if let Terminator::AssemblyGoto(goto) = &block.terminator {
                self.define(goto.result, &goto.assembly.results, (id, block.instructions.len() + 1))?;
            }
        }
        for &block in &reached {
            for index in 0..=function.blocks[block].instructions.len() {
                self.verify_point((block, index)).map_err(|fault| self.at((block, index), fault))?;
            }
        }
        Ok(())
    }

    fn at(&self, (id, index): Point, fault: String) -> String {
        let (printer, block) = (Printer::new(self.module, self.signature, self.function), &self.function.blocks[id]);
        let text = match block.instructions.get(index) {
            Some(instruction) => printer.instruction(instruction),
            None => printer.terminator(&block.terminator),
        };
        format!("`{text}` in block `{}`: {fault}", block_names(self.function)[id])
    }

    fn verify_header(&self) -> Checked {
        let function = self.function;
        match &function.role {
            Role::Plain => {}
            Role::Segment(parameters) => {
                require!(
                    parameters.iter().all(|each| function.locals.is_valid(each.local)),
                    "a parameter has no local"
                );
            }
            Role::Resumable { environment, exit } => {
                require!(function.locals.is_valid(*environment), "its environment does not exist");
                require!(self.is_placed[*exit], "its exit block is not in the layout");
            }
        }
        for (id, scope) in &function.scopes {
            let is_sound = match *scope {
                Scope::Subprogram { subprogram, entered_from } => {
                    self.module.debug.as_ref().is_some_and(|debug| debug.subprograms.is_valid(subprogram))
                        && entered_from.is_none_or(|site| site.scope < id)
                }
                Scope::Block { parent, .. } => parent < id,
            };
            require!(is_sound, "{id} refers to a later scope or to no subprogram");
        }
        Ok(())
    }

    fn define(&mut self, first: ValueId, types: &[Type], point: Point) -> Checked {
        for (n, ty) in types.iter().enumerate() {
            let value = first.nth(n);
            require!(self.function.values.get(value) == Some(ty), "a value is not recorded with its type, {ty}");
            require!(self.definitions[value].replace(point).is_none(), "a value is defined twice");
        }
        Ok(())
    }

    fn verify_point(&self, point: Point) -> Checked {
        let block = &self.function.blocks[point.0];
        let instruction = block.instructions.get(point.1);
        let mut outcome = Ok(());
        let check = |operand| {
            if outcome.is_ok() {
                outcome = self.verify_operand(operand, point);
            }
        };
        match instruction {
            Some(instruction) => instruction.op.each_operand(check),
            None => block.terminator.each_operand(check),
        }
        outcome?;
        let scope = instruction.map_or(block.site, |instruction| instruction.site).scope;
        require!(self.function.scopes.is_empty() || self.function.scopes.is_valid(scope), "{scope} does not exist");
        match instruction {
            Some(instruction) => self.verify_op(&instruction.op),
            None => self.verify_terminator(&block.terminator),
        }
    }

    fn verify_operand(&self, operand: Operand, (block, index): Point) -> Checked {
        match operand {
            Operand::Value(value) => {
                let Some((home, from)) = self.definitions[value] else {
                    return Err("an operand is never defined".into());
                };
                let (outer, inner) =
                    (self.dominance[home].unwrap_or_default(), self.dominance[block].unwrap_or_default());
                let dominates = if home == block { from <= index } else { outer.0 <= inner.0 && inner.1 <= outer.1 };
                require!(dominates, "an operand's definition does not dominate it");
            }
            Operand::Bits(ty, bits) => {
                require!(ty.lanes == 0 || bits == 0, "a vector constant can only be zero");
                require!(ty.bits() >= 64 || bits >> ty.bits() == 0, "the constant {bits:#x} has more bits than {ty}");
            }
            Operand::Global(global) => require!(!self.is_thread_local(global), "a thread-local is used as an address"),
            Operand::Label(label) => require!(self.function.blocks.is_valid(label), "the label does not exist"),
            Operand::Local(_) | Operand::Undefined(_) => {}
        }
        Ok(())
    }

    fn is_thread_local(&self, global: GlobalId) -> bool {
        matches!(&self.module.globals[global].item, Item::Data(data) if data.thread_local.is_some())
    }

    fn expect(&self, operand: Operand, wanted: Type) -> Checked {
        let ty = self.function.type_of(operand);
        require!(ty == wanted, "an operand is {ty} where {wanted} is wanted");
        Ok(())
    }

    fn expect_all(&self, operands: &[Operand], wanted: &[Parameter]) -> Checked {
        require!(operands.len() == wanted.len(), "it has {} operands for {} places", operands.len(), wanted.len());
        operands.iter().zip(wanted).try_for_each(|(&operand, place)| self.expect(operand, place.ty))
    }

    fn verify_op(&self, op: &Op) -> Checked {
        let type_of = |operand| self.function.type_of(operand);
        let lane_of = |vector, lane| {
            require!(type_of(vector).lanes != 0 && is_integer(type_of(lane)), "it needs a vector and an integer");
            Ok(type_of(vector).vector(0))
        };
        match *op {
            Op::Load { address, access, .. }
            | Op::Store { address, access, .. }
            | Op::AtomicUpdate { address, access, .. } => {
                require!(
                    access.tag.expand().is_none_or(|tag| self.module.alias_tags.is_valid(tag)),
                    "no such alias tag"
                );
                self.expect(address, Type::PTR)?;
            }
            Op::Copy { to, from, .. } => self.expect(to, Type::PTR).and(self.expect(from, Type::PTR))?,
            Op::Zero { to: address, .. }
            | Op::RestoreStack(address)
            | Op::StartVariadic(address)
            | Op::Describe { address, .. } => self.expect(address, Type::PTR)?,
            Op::Offset { base, index, .. } => self.expect(base, Type::PTR).and(self.expect(index, Type::I64))?,
            Op::Binary { op, left, right } => {
                use BinaryOp::*;
                let ty = type_of(left);
                let is_float = matches!(op, FloatAdd | FloatSubtract | FloatMultiply | FloatDivide);
                require!(if is_float { ty.is_float() } else { is_integer(ty) }, "it does not apply to {ty}");
                self.expect(right, ty)?;
            }
            Op::Compare { predicate, left, right } => {
                require!(
                    is_for_floats(predicate) == type_of(left).is_float(),
                    "it does not apply to {}",
                    type_of(left)
                );
                self.expect(right, type_of(left))?;
            }
            Op::FloatNegate(value) => require!(type_of(value).is_float(), "it does not apply to {}", type_of(value)),
            Op::Cast { cast, value, ty } => {
                require!(can_cast(cast, type_of(value), ty), "it does not apply to {}", type_of(value));
            }
            Op::Select(ref operands) => {
                let [condition, then, otherwise] = **operands;
                let lanes = if type_of(condition).lanes == 0 { 0 } else { type_of(then).lanes };
                self.expect(condition, Type::BOOL.vector(lanes)).and(self.expect(otherwise, type_of(then)))?;
            }
            Op::ExtractLane { vector, lane } => _ = lane_of(vector, lane)?,
            Op::InsertLane(ref operands) => self.expect(operands[1], lane_of(operands[0], operands[2])?)?,
            Op::Shuffle(ref shuffle) => {
                let ty = type_of(shuffle.0[0]);
                require!(ty.lanes != 0 && shuffle.1.iter().all(|&lane| lane < 2 * i32::from(ty.lanes)), "no such lane");
                self.expect(shuffle.0[1], ty)?;
            }
            Op::Call(ref call) => {
                require!(call.fixed as usize <= call.arguments.len(), "it has fewer arguments than fixed parameters");
                self.expect(call.callee, Type::PTR)
                    .and(self.expect_all(&call.arguments, &call.signature.parameters))?;
            }
            Op::Assembly(ref assembly) => self.verify_assembly(assembly)?,
            Op::CompareExchange(ref exchange) => {
                self.expect(exchange.address, Type::PTR)
                    .and(self.expect(exchange.desired, type_of(exchange.expected)))?;
            }
            Op::Allocate { size, .. } => require!(is_integer(type_of(size)), "its size is not an integer"),
            Op::Begin(local) | Op::End(local) => require!(self.function.locals.is_valid(local), "no such local"),
            Op::ThreadLocal(global) => {
                let is_alias = matches!(self.module.globals[global].item, Item::Alias(_));
                require!(is_alias || self.is_thread_local(global), "the global is not thread-local");
            }
            Op::StartChain(ref jump) | Op::GiveToTask(ref jump) => self.verify_jump(jump)?,
            Op::OnlyResumes(_) | Op::JumpRoom { .. } | Op::ChainData => {}
            Op::Intrinsic(_) | Op::Fence { .. } | Op::SaveStack | Op::StackArguments => {}
        }
        Ok(())
    }

    fn verify_assembly(&self, assembly: &Assembly) -> Checked {
        let mut indirect = assembly.arguments.iter().filter(|(_, size)| size.is_some());
        indirect.try_for_each(|&(address, _)| self.expect(address, Type::PTR))
    }

    fn verify_jump(&self, jump: &Jump) -> Checked {
        let mut in_memory = jump.arguments.iter().filter(|argument| argument.memory.is_some());
        in_memory.try_for_each(|argument| self.expect(argument.operand, Type::PTR))?;
        self.expect(jump.target, Type::PTR)
    }

    fn verify_terminator(&self, terminator: &Terminator) -> Checked {
        let mut enters_entry = false;
        terminator.each_successor(|next| enters_entry |= next == self.function.entry());
        require!(!enters_entry, "it branches to the entry block");
        match terminator {
            Terminator::Branch(_) | Terminator::Unreachable => Ok(()),
            Terminator::If { condition, .. } => self.expect(*condition, Type::BOOL),
            Terminator::Switch(switch) => {
                let (ty, mut seen) = (self.function.type_of(switch.value), HashSet::new());
                require!(is_integer(ty) && ty.lanes == 0 && ty.bits() <= 64, "it does not apply to {ty}");
                for &(value, _) in &switch.cases {
                    require!(ty.bits() == 64 || value >> ty.bits() == 0, "the case {value:#x} has more bits than {ty}");
                    require!(seen.insert(value), "it has the case {value} twice");
                }
                Ok(())
            }
            Terminator::Computed { address, .. } | Terminator::Leave { environment: address, .. } => {
                self.expect(*address, Type::PTR)
            }
            Terminator::AssemblyGoto(goto) => self.verify_assembly(&goto.assembly),
            Terminator::Return(values) => self.expect_all(values, &self.signature.results),
            Terminator::TailJump { target, arguments } => {
                self.expect(*target, Type::PTR).and(self.expect_all(arguments, &self.signature.parameters))
            }
            Terminator::Goto(jump) => self.verify_jump(jump),
        }
    }
}

fn is_integer(ty: Type) -> bool {
    matches!(ty.scalar, Scalar::Int(_))
}

fn is_for_floats(predicate: Predicate) -> bool {
    use Predicate::*;
    matches!(
        predicate,
        FloatEqual
            | FloatNotEqual
            | FloatLess
            | FloatLessEqual
            | FloatGreater
            | FloatGreaterEqual
            | FloatLessOrGreater
            | FloatUnordered
    )
}

fn can_cast(cast: Cast, from: Type, to: Type) -> bool {
    let (integers, floats) = (is_integer(from) && is_integer(to), from.is_float() && to.is_float());
    let (from_pointer, to_pointer) = (from.scalar == Scalar::Ptr, to.scalar == Scalar::Ptr);
    let suits = match cast {
        Cast::Bits => return from.bits() == to.bits() && from_pointer == to_pointer,
        Cast::Truncate => integers && from.bits() > to.bits(),
        Cast::ZeroExtend | Cast::SignExtend => integers && from.bits() < to.bits(),
        Cast::FloatTruncate => floats && from.bits() > to.bits(),
        Cast::FloatExtend => floats && from.bits() < to.bits(),
        Cast::SignedToFloat | Cast::UnsignedToFloat => is_integer(from) && to.is_float(),
        Cast::FloatToSigned | Cast::FloatToUnsigned => from.is_float() && is_integer(to),
        Cast::PointerToInteger => from_pointer && is_integer(to),
        Cast::IntegerToPointer => is_integer(from) && to_pointer,
    };
    suits && from.lanes == to.lanes
}
