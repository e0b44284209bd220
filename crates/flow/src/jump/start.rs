//! Starts chains: each start is a call, which gives the chain its argument area.

use cbcc_ir::{
    Align, Attributes, Convention, Function, Global, GlobalId, Inline, Item, Linkage, Local, LocalId, Module, Op,
    Operand, Role, Routine, Sanitizer, Signature, Terminator, Type,
};
use cbcc_source::Location;
use cbcc_target::{FloatPassing, IntegerCall, JumpConvention};
use rustc_hash::FxHashSet;

use super::placement::Placement;
use super::registers::{self, Registers};
use super::send;
use crate::builder::{Builder, clobbers, long, parameter, volatile_assembly};
use crate::symbols::Symbols;

/// The most that a chain is given for gotos that it may never reach.
const MOST_FORESEEN: u64 = 4096;

/// What the chains of one module have in common.
pub struct Chains {
    pub(super) convention: JumpConvention,
    /// The functions that start one.
    pub(super) starters: Vec<GlobalId>,
    /// The bytes of argument area that each starts with, at least.
    capacity: u64,
    /// A frame of varying size may need a base pointer, and LLVM cannot keep that across a call that preserves no
    /// register. Inlining can bring any start into such a frame, so all then go through a trampoline.
    pub has_varying_frames: bool,
    has_float_registers: bool,
    /// The weak routines that the module only declares.
    absent: FxHashSet<GlobalId>,
}

impl Chains {
    pub fn survey(module: &Module, options: &crate::Options) -> Self {
        let convention = options.target.jump;
        // That sanitizer allocates every frame at run time.
        let has_varying_frames = options.sanitizer == Some(Sanitizer::Address);
        let is_absent =
            |global: &Global| global.linkage == Linkage::Weak && global.routine().is_some() && !global.is_defined();
        let absent = module.globals.iter().filter(|(_, global)| is_absent(global)).map(|(id, _)| id).collect();
        let mut chains = Self {
            convention,
            starters: Vec::new(),
            capacity: convention.least_area,
            has_varying_frames,
            has_float_registers: options.target.float_passing != FloatPassing::Impossible,
            absent,
        };
        for (id, function) in module.globals.iter().filter_map(|(id, global)| Some((id, global.body()?))) {
            for instruction in function.instructions() {
                match &instruction.op {
                    Op::StartChain(_) if chains.starters.last() != Some(&id) => chains.starters.push(id),
                    Op::Allocate { .. } => chains.has_varying_frames = true,
                    Op::Assembly(assembly) => chains.has_varying_frames |= assembly.constraints.contains("sp}"),
                    _ => {}
                }
            }
            for terminator in function.terminators() {
                if let Terminator::Goto(jump) = terminator {
                    let need = Placement::of_jump(jump, function, convention).area;
                    chains.capacity = chains.capacity.max(need.min(MOST_FORESEEN));
                }
            }
        }
        chains.has_varying_frames &= !convention.preserves_registers;
        chains
    }

    /// Whether LLVM could find `target` to be a weak symbol with no definition. It cannot jump straight to one on Arm.
    pub(super) fn may_be_absent(&self, target: Operand) -> bool {
        if let Operand::Global(id) = target { self.absent.contains(&id) } else { !self.absent.is_empty() }
    }

    /// How a function with these attributes must call a segment, if LLVM cannot.
    pub fn integer_call(&self, attributes: &Attributes) -> Option<&'static IntegerCall> {
        let turns_floats_off =
            |option: &String| option.split([',', '+']).any(|item| matches!(item, "general-regs-only" | "nofp"));
        self.convention
            .integer_call
            .filter(|_| !self.has_float_registers || attributes.target.iter().any(turns_floats_off))
    }

    /// Turns each start of a chain in one function into a call. Gives the area that they share, if there is any start.
    pub fn rewrite_starts(&self, module: &mut Module, id: GlobalId, symbols: &mut Symbols) -> Option<LocalId> {
        let function = module.globals[id].body()?;
        let need = |op: &Op| match op {
            Op::StartChain(jump) => Some(Placement::of_jump(jump, function, self.convention).area),
            _ => None,
        };
        let capacity =
            function.instructions().filter_map(|instruction| need(&instruction.op)).max()?.max(self.capacity);
        let integer_call = self.integer_call(&module.globals[id].routine()?.attributes);
        let mut function = module.globals[id].routine_mut()?.body.take()?;
        let local = new_area(&mut function, capacity);
        let area = Operand::Local(local);
        for block in function.layout.clone() {
            for instruction in std::mem::take(&mut function.blocks[block].instructions) {
                let Op::StartChain(jump) = &instruction.op else {
                    function.blocks[block].instructions.push(instruction);
                    continue;
                };
                let placement = Placement::of_jump(jump, &function, self.convention);
                let registers = Registers::serving(None, [&placement], self.convention);
                let builder = &mut Builder { function: &mut function, block, site: instruction.site };
                let mut arguments = send(builder, jump, &placement, &registers, area);
                let integer_call = integer_call.filter(|_| registers.integers == registers.types.len());
                if self.has_varying_frames || integer_call.is_some() {
                    let trampoline = self.trampoline(&registers, capacity, integer_call);
                    let signature = trampoline.signature.clone();
                    let trampoline = symbols.add_beside(module, id, "start", Item::Routine(Box::new(trampoline)));
                    arguments.extend([jump.target, area]);
                    builder.call(Operand::Global(trampoline), signature, arguments);
                } else {
                    self.call(builder, jump.target, &registers, arguments, &[area, long(capacity)]);
                }
            }
        }
        module.globals[id].routine_mut()?.body = Some(function);
        Some(local)
    }

    /// Takes the target and the area after the arguments, in C's convention, and starts the chain.
    fn trampoline(&self, registers: &Registers, capacity: u64, integer_call: Option<&IntegerCall>) -> Routine {
        let count = registers.types.len();
        let signature = registers::signature(registers.types.iter().copied().chain([Type::PTR; 2]));
        generated(Signature { convention: Convention::C, ..signature }, |builder| {
            let (target, area) = (parameter(count), parameter(count + 1));
            match integer_call {
                Some(call) => call_in_assembly(builder, call, [area, long(capacity), target], registers.parameters()),
                None => self.call(builder, target, registers, registers.parameters(), &[area, long(capacity)]),
            }
        })
    }

    /// Calls a segment, with the area, its capacity and perhaps a room as the arguments on the stack.
    pub(super) fn call(
        &self,
        builder: &mut Builder,
        target: Operand,
        registers: &Registers,
        mut arguments: Vec<Operand>,
        on_stack: &[Operand],
    ) {
        let unused = registers.integers..self.convention.llvm_integer_registers as usize;
        let padding = unused.map(|_| Operand::Undefined(Type::I64));
        arguments.splice(registers.integers..registers.integers, padding.chain(on_stack.iter().copied()));
        let signature = registers::signature(arguments.iter().map(|&argument| builder.function.type_of(argument)));
        // If LLVM saw the callee, it would drop the arguments that the callee does not declare.
        let target = builder.opaque(target);
        builder.call(target, signature, arguments);
    }
}

fn call_in_assembly(builder: &mut Builder, call: &IntegerCall, first: [Operand; 3], arguments: Vec<Operand>) {
    // With a frame pointer, the unwinder does not mind that the assembly moves the stack pointer.
    let frame = builder.intrinsic("llvm.frameaddress", &[Operand::Bits(Type::I32, 0)], &[Type::PTR]);
    let operands = [&first[..], &[frame], &arguments].concat();
    let inputs: String = call.operands.split(' ').take(operands.len()).map(|name| format!("{{{name}}},")).collect();
    let constraints = inputs + &clobbers(&[call.operands, call.others].join(" "));
    builder.emit(Op::Assembly(Box::new(volatile_assembly(call.template, &constraints, &operands))));
}

pub(super) fn new_area(function: &mut Function, capacity: u64) -> LocalId {
    function.locals.push(Local::temporary("area", capacity, Align::new(16)))
}

/// A function that keeps a frame of its own, does what `build` appends, and returns.
pub fn generated(signature: Signature, build: impl FnOnce(&mut Builder)) -> Routine {
    let mut function = Function::new(&signature, Role::Plain, Location::NOWHERE);
    let builder = &mut Builder::at_new_entry(&mut function);
    build(builder);
    builder.terminate(Terminator::Return(Vec::new()));
    let attributes =
        Attributes { inline: Inline::Never, unsanitized: vec![Sanitizer::Address], ..Attributes::default() };
    Routine { signature, attributes, body: Some(function) }
}
