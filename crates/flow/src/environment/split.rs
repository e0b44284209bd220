//! Splits a function that has an environment into a wrapper and a body.

use cbcc_ir::debug::ScopeId;
use cbcc_ir::{
    Align, AssemblyGoto, Attributes, BlockId, Convention, Function, GlobalId, Inline, Instruction, Item, Local,
    LocalId, Mode, Module, Op, Operand, Parameter, Predicate, Role, Routine, Scalar, Signature, Site, Terminator, Type,
};
use cbcc_source::Location;
use cbcc_target::{EntryWord, IntegerCall, Target};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::{Header, Mechanism, setjmp_signature};
use crate::builder::{Builder, clobbers, parameter, prepend_parameters, volatile_assembly};
use crate::jump::{Chains, generated};
use crate::symbols::Symbols;

pub struct Splitter<'a> {
    pub header: Header,
    pub mechanism: Mechanism,
    pub chains: &'a Chains,
    pub target: &'a Target,
}

/// How the wrapper hands its arguments to the body, whose first parameter is the environment.
struct Handover {
    signature: Signature,
    /// One for each of the wrapper's parameters.
    routes: Vec<Route>,
    /// Where the environment holds a started `va_list`.
    list: Option<u64>,
    /// The environment's size with all of this.
    size: u64,
}

#[derive(Clone, Copy)]
enum Route {
    Parameter(usize),
    /// At this offset, since the jump convention has no register for it.
    Environment(u64),
}

impl Splitter<'_> {
    /// Gives the body.
    pub fn split(&self, module: &mut Module, id: GlobalId, symbols: &mut Symbols) -> Option<GlobalId> {
        let body_id = module.globals.next_key();
        let routine = module.globals[id].routine_mut()?;
        let Role::Resumable { environment, exit } = routine.body.as_ref()?.role else { return None };
        let integer_call = self.chains.integer_call(&routine.attributes);
        let convention = if integer_call.is_some() { Convention::C } else { Convention::Jump };
        let (mut function, handover) = (routine.body.take()?, self.handover(&routine.signature, convention));
        let preserves_registers = self.target.jump.preserves_registers || integer_call.is_some();
        let needs_saver = preserves_registers && matches!(self.mechanism, Mechanism::Direct(_));
        let callee = GlobalId::new(body_id.index() + usize::from(needs_saver));
        routine.body = Some(self.wrapper(&routine.signature, &function, (environment, exit), callee, &handover));
        if self.chains.has_varying_frames {
            routine.attributes.inline = Inline::Never;
        }
        let start = self.make_body(&mut function, (environment, exit), &handover);
        let given = &routine.attributes;
        let attributes = Attributes {
            inline: Inline::Never,
            heat: given.heat,
            no_stack_protector: given.no_stack_protector,
            unsanitized: given.unsanitized.clone(),
            flatten: given.flatten,
            target: given.target.clone(),
            ..Attributes::default()
        };
        let body = Routine { signature: handover.signature.clone(), attributes, body: Some(function) };
        symbols.add_beside(module, id, "body", Item::Routine(Box::new(body)));
        if needs_saver {
            symbols.add_beside(
                module,
                id,
                "save",
                Item::Routine(Box::new(saver(body_id, handover.signature, integer_call))),
            );
        }
        let area = self.chains.rewrite_starts(module, body_id, symbols).map_or(Operand::NULL, Operand::Local);
        let function = module.globals[body_id].body_mut()?;
        self.open_header(&mut Builder::at_end(function, function.entry()), area, start, exit);
        Some(body_id)
    }

    fn handover(&self, signature: &Signature, convention: Convention) -> Handover {
        let mut parameters = vec![Parameter::plain(Type::PTR)];
        let mut size = self.header.end;
        let (mut integers, mut floats) = (self.target.jump.integer_registers - 1, self.target.jump.float_registers);
        let route = |given: &Parameter| {
            let free = if given.ty.is_float() || given.ty.lanes != 0 { &mut floats } else { &mut integers };
            if *free == 0 || given.ty.scalar == Scalar::X87 {
                let offset = size;
                size += given.ty.bytes().next_multiple_of(8);
                return Route::Environment(offset);
            }
            *free -= 1;
            let is_address = given.mode.object_align().is_some();
            // With `restrict`, LLVM could drop a store that only leaving early makes visible.
            let mode = if is_address { Mode::Plain } else { given.mode };
            parameters.push(Parameter { mode, is_restrict: false, ..*given });
            Route::Parameter(parameters.len() - 1)
        };
        let routes = signature.parameters.iter().map(route).collect();
        let list = signature.is_variadic.then_some(size);
        let signature = Signature { convention, parameters, ..Signature::default() };
        Handover { signature, routes, list, size: size + list.map_or(0, |_| self.target.variadic_list.size()) }
    }

    fn wrapper(
        &self,
        signature: &Signature,
        original: &Function,
        (environment, exit): (LocalId, BlockId),
        body: GlobalId,
        handover: &Handover,
    ) -> Function {
        let mut wrapper = Function::new(signature, Role::Plain, original.location);
        wrapper.scopes = original.scopes.values().take(1).copied().collect();
        let align = original.locals[environment].align.max(Align::WORD);
        let own = Operand::Local(wrapper.locals.push(Local::temporary("environment", handover.size, align)));
        let builder = &mut Builder::at_new_entry(&mut wrapper);
        builder.site.location = original.location;
        // A breakpoint on the function's name stops here too, and a debugger takes its type from here.
        let reception = reception(&original.blocks[original.entry()].instructions);
        if !reception.iter().any(|at| matches!(&at.op, Op::Describe { variable, .. } if variable.length_of.is_some())) {
            copy_instructions(builder, original, reception.iter(), &mut FxHashMap::default());
        }

        let mut arguments = vec![own];
        for (position, route) in handover.routes.iter().enumerate() {
            match *route {
                Route::Parameter(_) => arguments.push(parameter(position)),
                Route::Environment(offset) => builder.store(parameter(position), own, offset, align),
            }
        }
        if let Some(offset) = handover.list {
            let list = builder.offset(own, offset);
            builder.emit(Op::StartVariadic(list));
        }
        let call = |builder: &mut Builder| builder.call(Operand::Global(body), handover.signature.clone(), arguments);
        if let Mechanism::Library { set, .. } = self.mechanism {
            let buffer = builder.offset(own, self.header.context);
            let outcome = builder.call(Operand::Global(set), setjmp_signature(), vec![buffer]);
            let is_first = builder.compare(Predicate::Equal, outcome, Operand::Bits(Type::I32, 0));
            let (run, done) = (builder.new_block("run"), builder.new_block("return"));
            builder.branch_if(is_first, run, done, None);
            builder.block = run;
            call(builder);
            builder.terminate(Terminator::Branch(done));
            builder.block = done;
        } else {
            call(builder);
        }
        copy_block(builder, original, exit, [(Operand::Local(environment), own)].into_iter().collect());
        wrapper
    }

    /// Leaves a new entry block open, and gives the former one.
    fn make_body(&self, function: &mut Function, (local, exit): (LocalId, BlockId), handover: &Handover) -> BlockId {
        let environment = parameter(0);
        function.role = Role::Plain;
        function.blocks[exit].instructions.clear();
        function.blocks[exit].terminator = Terminator::Return(Vec::new());
        // The frame must outlast every call, so the last may not become a jump.
        Builder::at_end(function, exit).barrier();

        let types: Vec<Type> = handover.signature.parameters.iter().map(|parameter| parameter.ty).collect();
        prepend_parameters(function, &types);
        let start = function.entry();
        function.blocks[start].name = "start";
        let builder = &mut Builder::at_new_entry(function);
        let receive = |(former, route): (usize, &Route)| match *route {
            Route::Parameter(position) => parameter(position),
            Route::Environment(offset) => {
                builder.load(builder.function.type_of(parameter(former)), environment, offset, Align::WORD)
            }
        };
        let arguments: Vec<Operand> = (types.len()..).zip(&handover.routes).map(receive).collect();
        let list = handover.list.map(|offset| builder.offset(environment, offset));
        function.each_operand_mut(|operand| match *operand {
            Operand::Local(id) if id == local => *operand = environment,
            Operand::Value(value) => {
                let argument = value.index().checked_sub(types.len()).and_then(|index| arguments.get(index));
                *operand = *argument.unwrap_or(operand);
            }
            _ => {}
        });
        for instruction in function.blocks.values_mut().flat_map(|block| &mut block.instructions) {
            if let (&Op::StartVariadic(to), Some(from)) = (&instruction.op, list) {
                let (size, to_align, from_align) = (self.target.variadic_list.size(), Align::WORD, Align::WORD);
                instruction.op = Op::Copy { to, from, size, to_align, from_align, is_volatile: false };
            }
        }

        self.exit_after_chains(function, exit);
        start
    }

    /// After each chain, the body goes to its exit if that chain has left.
    fn exit_after_chains(&self, function: &mut Function, exit: BlockId) {
        for mut block in std::mem::take(&mut function.layout) {
            function.layout.push(block);
            let whole = &mut function.blocks[block];
            let (terminator, site) = (std::mem::replace(&mut whole.terminator, Terminator::Unreachable), whole.site);
            for instruction in std::mem::take(&mut whole.instructions) {
                let start = matches!(instruction.op, Op::StartChain(_)).then_some(instruction.site);
                function.blocks[block].instructions.push(instruction);
                let Some(site) = start else { continue };
                let builder = &mut Builder { function, block, site };
                let area = builder.load(Type::PTR, parameter(0), self.header.area, Align::WORD);
                let has_left = builder.compare(Predicate::Equal, area, Operand::NULL);
                block = builder.new_block("resumed");
                builder.branch_if(has_left, exit, block, None);
            }
            Builder { function, block, site }.terminate(terminator);
        }
    }

    fn open_header(&self, builder: &mut Builder, area: Operand, start: BlockId, exit: BlockId) {
        builder.store(area, parameter(0), self.header.area, Align::WORD);
        if let Mechanism::Direct(leave) = self.mechanism {
            let level = |level: u64| [Operand::Bits(Type::I32, level)];
            for (word, offset) in leave.words.iter().zip((self.header.context..).step_by(8)) {
                let value = match word {
                    EntryWord::FramePointer => builder.intrinsic("llvm.frameaddress", &level(0), &[Type::PTR]),
                    EntryWord::CallersFramePointer => builder.intrinsic("llvm.frameaddress", &level(1), &[Type::PTR]),
                    EntryWord::ReturnAddress => builder.intrinsic("llvm.returnaddress", &level(0), &[Type::PTR]),
                    EntryWord::StackArguments => builder.emit(Op::StackArguments),
                };
                builder.store(value, parameter(0), offset, Align::WORD);
            }
        }
        // A debugger takes the prologue to end with this block.
        let instructions = &mut builder.function.blocks[start].instructions;
        let received: Vec<Instruction> = instructions.drain(..reception(instructions).len()).collect();
        let mut locations = instructions.iter().map(|instruction| instruction.site.location);
        builder.site.location = locations.find(|&location| location != Location::NOWHERE).unwrap_or(Location::NOWHERE);
        builder.function.blocks[builder.block].instructions.extend(received);
        // A way to the exit that is never taken and costs no instruction. It stands for every `__return`, so that
        // LLVM concludes nothing about the call from the paths that it can see.
        let assembly = volatile_assembly("", "!i,~{memory}", &[]);
        let result = builder.function.values.next_key();
        let goto = AssemblyGoto { assembly, result, next: start, labels: vec![exit] };
        builder.terminate(Terminator::AssemblyGoto(Box::new(goto)));
    }
}

/// The first instructions of a function, as far as they put its arguments where a debugger is told to look.
fn reception(entry: &[Instruction]) -> &[Instruction] {
    let is_parameter =
        |at: &Instruction| matches!(&at.op, Op::Describe { variable, .. } if variable.parameter.is_some());
    &entry[..entry.iter().rposition(is_parameter).map_or(0, |last| last + 1)]
}

type Copies = FxHashMap<Operand, Operand>;

/// Saves every register that a call should preserve, and holds nothing in one while it calls `body`.
fn saver(body: GlobalId, signature: Signature, integer_call: Option<&IntegerCall>) -> Routine {
    let mut saver = generated(signature.clone(), |builder| {
        match integer_call {
            Some(call) => builder.emit(Op::Assembly(Box::new(volatile_assembly("", &clobbers(call.preserved), &[])))),
            None => builder.intrinsic("llvm.eh.unwind.init", &[], &[]),
        };
        let arguments = (0..signature.parameters.len()).map(parameter).collect();
        builder.call(Operand::Global(body), signature, arguments);
        builder.barrier();
    });
    saver.attributes.no_stack_protector = true;
    saver
}

/// Appends a block of `original`, which has the same parameters. Locals that are not in `copies` start afresh.
fn copy_block(builder: &mut Builder, original: &Function, block: BlockId, mut copies: Copies) {
    let block = &original.blocks[block];
    let is_marker = |op: &Op| matches!(op, Op::Begin(_) | Op::End(_) | Op::Describe { .. });
    copy_instructions(builder, original, block.instructions.iter().filter(|at| !is_marker(&at.op)), &mut copies);
    let mut terminator = block.terminator.clone();
    terminator.each_operand_mut(|operand| translate(operand, original, &mut copies, builder.function));
    builder.site.location = block.site.location;
    builder.terminate(terminator);
}

fn copy_instructions<'a>(
    builder: &mut Builder,
    original: &Function,
    instructions: impl Iterator<Item = &'a Instruction>,
    copies: &mut Copies,
) {
    for instruction in instructions {
        let mut op = instruction.op.clone();
        op.each_operand_mut(|operand| translate(operand, original, copies, builder.function));
        let count = op.result_types(builder.function).len();
        let first = builder.function.push(builder.block, op, Site { scope: ScopeId::FUNCTION, ..instruction.site });
        copies.extend((0..count).map(|n| (Operand::Value(instruction.result.nth(n)), first.nth(n).into())));
    }
}

fn translate(operand: &mut Operand, original: &Function, copies: &mut Copies, function: &mut Function) {
    *operand = *copies.entry(*operand).or_insert_with(|| match *operand {
        Operand::Local(local) => Operand::Local(function.locals.push(original.locals[local].clone())),
        other => other,
    });
}
