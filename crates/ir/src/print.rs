//! The IR as text, for people and for tests.
//!
//! Globals are `@name`, locals `$name` and values `%0`, numbered as they appear. Locations, scopes and alias tags are
//! left out, as is an alignment that is the type's own.

use std::collections::HashMap;
use std::fmt::{self, Debug, Display, Write};

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::*;

pub fn print(module: &Module) -> String {
    let mut text = String::new();
    for assembly in &module.assembly {
        line(&mut text, format_args!("asm {}", quoted(assembly)));
    }
    for global in module.globals.values() {
        let has_body = global.body().is_some();
        if !text.is_empty() && (has_body || text.ends_with("\n}\n")) {
            text.push('\n');
        }
        print_global(&mut text, module, global);
    }
    text
}

impl Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scalar {
            _ if self.lanes != 0 => write!(formatter, "<{} x {}>", self.lanes, self.vector(0)),
            Scalar::Int(bits) => write!(formatter, "i{bits}"),
            scalar => formatter.write_str(&word(scalar)),
        }
    }
}

fn line(text: &mut String, contents: fmt::Arguments) {
    writeln!(text, "{contents}").expect("a string takes any text");
}

/// The name of an enum's variant, in snake case.
fn word(variant: impl Debug) -> String {
    let mut word = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}

fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Each word that applies, with a space before it.
fn flags<const N: usize>(words: [(bool, &str); N]) -> String {
    words.iter().filter(|(applies, _)| *applies).map(|(_, word)| format!(" {word}")).collect()
}

/// A space and the variant's name, unless it is the usual one.
fn unless<T: Debug + PartialEq>(usual: T, prefix: &str, variant: T) -> String {
    if variant == usual { String::new() } else { format!(" {prefix}{}", word(variant)) }
}

fn optional<T: Display>(name: &str, value: Option<T>) -> String {
    value.map_or(String::new(), |value| format!(" {name}({value})"))
}

fn print_global(text: &mut String, module: &Module, global: &Global) {
    let name = &global.name;
    let symbol = [
        unless(Linkage::External, "", global.linkage),
        unless(Visibility::Default, "", global.visibility),
        unless(Keep::IfUsed, "keep_", global.keep),
        optional("section", global.section.as_ref().map(|section| quoted(section.as_bytes()))),
    ]
    .concat();
    match &global.item {
        Item::Alias(target) => line(text, format_args!("alias @{name}{symbol} = @{}", module.globals[*target].name)),
        Item::Indirect(resolver) => {
            line(text, format_args!("indirect @{name}{symbol} = @{}()", module.globals[*resolver].name));
        }
        Item::Data(data) => {
            let kind = if data.is_constant { "constant" } else { "data" };
            let (size, align) = (data.size, data.align.bytes());
            let thread = optional("thread_local", data.thread_local.map(word));
            let placed = |(offset, contents): &(u64, Piece)| format!("{offset}: {}", piece(module, contents));
            let contents = data.contents.as_ref().map(|pieces| format!(" = {{{}}}", list(pieces.iter().map(placed))));
            let contents = contents.unwrap_or_default();
            line(text, format_args!("{kind} @{name}: [{size}] align {align}{symbol}{thread}{contents}"));
        }
        Item::Routine(routine) => {
            let rest = format!("{}{symbol}{}", results(&routine.signature), attributes(&routine.attributes));
            match &routine.body {
                Some(function) => Printer::new(module, &routine.signature, function).function(text, name, &rest),
                None => {
                    let parameters = parameters(&routine.signature, None, |_, ty| ty.to_string());
                    line(text, format_args!("declare @{name}({parameters}){rest}"));
                }
            }
        }
    }
}

fn piece(module: &Module, piece: &Piece) -> String {
    let anchor = |anchor: &Anchor| match *anchor {
        Anchor::Global(global) => format!("@{}", module.globals[global].name),
        Anchor::Label(global, block) => {
            let global = &module.globals[global];
            format!("&&@{}:{}", global.name, global.body().map(block_names).unwrap_or_default()[block])
        }
    };
    let plus = |offset: &i64| if *offset == 0 { String::new() } else { format!("{offset:+}") };
    match piece {
        Piece::Bytes(bytes) => quoted(bytes),
        Piece::Address { base, offset } => format!("{}{}", anchor(base), plus(offset)),
        Piece::Distance { left, right, offset, size } => {
            format!("i{} {} - {}{}", size * 8, anchor(left), anchor(right), plus(offset))
        }
    }
}

fn attributes(attributes: &Attributes) -> String {
    [
        unless(Inline::Unsaid, "inline_", attributes.inline),
        unless(Effects::Any, "", attributes.effects),
        unless(Heat::Unsaid, "", attributes.heat),
        flags([
            (attributes.no_return, "no_return"),
            (attributes.returns_twice, "returns_twice"),
            (attributes.naked, "naked"),
            (attributes.no_builtin, "no_builtin"),
            (attributes.no_stack_protector, "no_stack_protector"),
            (attributes.flatten, "flatten"),
        ]),
        optional("align", attributes.align.map(Align::bytes)),
        optional("target", (!attributes.target.is_empty()).then(|| list(&attributes.target))),
        optional(
            "allocation_size",
            attributes.allocation_size.map(|(size, count)| list([size].into_iter().chain(count))),
        ),
        optional("constructor", attributes.constructor),
        optional("destructor", attributes.destructor),
        optional("forbidden", attributes.forbidden.as_ref().map(|reason| quoted(reason.as_bytes()))),
    ]
    .concat()
}

fn passing(parameter: &Parameter) -> String {
    let mode = match parameter.mode {
        Mode::OnStack { size, align } => format!(" on_stack([{size}] align {})", align.bytes()),
        Mode::Copied { size, align } => format!(" copied([{size}] align {})", align.bytes()),
        Mode::Result { size, align } => format!(" result([{size}] align {})", align.bytes()),
        mode => unless(Mode::Plain, "", mode),
    };
    mode + &flags([(parameter.is_restrict, "restrict"), (parameter.is_nonnull, "nonnull")])
}

/// In a variadic signature, `...` follows the `fixed` parameters, or else all of them.
fn parameters(signature: &Signature, fixed: Option<u32>, show: impl Fn(usize, Type) -> String) -> String {
    let parameters = signature.parameters.iter().enumerate();
    let mut items: Vec<_> = parameters.map(|(index, each)| show(index, each.ty) + &passing(each)).collect();
    if signature.is_variadic {
        items.insert(fixed.map_or(items.len(), |fixed| items.len().min(fixed as usize)), "...".into());
    }
    list(items)
}

fn results(signature: &Signature) -> String {
    let types = list(signature.results.iter().map(|result| format!("{}{}", result.ty, passing(result))));
    let arrow = if types.is_empty() { "" } else { " -> " };
    format!("{arrow}{types}{}", unless(Convention::C, "", signature.convention))
}

fn shape(shape: &Shape) -> String {
    format!("[{}: {}]", shape.size, list(shape.words.iter().map(word)))
}

/// The first of a name keeps it, and later ones are numbered from two.
fn distinct_names<'a, K: EntityRef>(names: impl Iterator<Item = (K, &'a str)>) -> SecondaryMap<K, String> {
    let (mut distinct, mut counts) = (SecondaryMap::with_default("?".to_owned()), HashMap::new());
    for (key, name) in names {
        let count = counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
        distinct[key] = if *count == 1 && !name.is_empty() { name.to_owned() } else { format!("{name}.{count}") };
    }
    distinct
}

pub(crate) fn block_names(function: &Function) -> SecondaryMap<BlockId, String> {
    distinct_names(function.layout.iter().map(|&block| (block, function.blocks[block].name)))
}

pub(crate) struct Printer<'a> {
    module: &'a Module,
    signature: &'a Signature,
    function: &'a Function,
    blocks: SecondaryMap<BlockId, String>,
    locals: SecondaryMap<LocalId, String>,
    numbers: SecondaryMap<ValueId, Option<usize>>,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, signature: &'a Signature, function: &'a Function) -> Self {
        let (mut numbers, mut next) = (SecondaryMap::new(), 0..);
        let mut number = |first: ValueId, count| (0..count).for_each(|n| numbers[first.nth(n)] = next.next());
        number(ValueId::new(0), signature.parameters.len());
        for block in function.layout.iter().map(|&block| &function.blocks[block]) {
            block.instructions.iter().for_each(|each| number(each.result, each.op.result_types(function).len()));
            if let Terminator::AssemblyGoto(goto) = &block.terminator {
                number(goto.result, goto.assembly.results.len());
            }
        }
        let locals = distinct_names(function.locals.iter().map(|(id, local)| (id, &*local.name)));
        Self { module, signature, function, blocks: block_names(function), locals, numbers }
    }

    fn function(&self, text: &mut String, name: &str, rest: &str) {
        let Self { function, blocks, locals, .. } = self;
        let plain = || parameters(self.signature, None, |index, ty| format!("{ty} %{index}"));
        let (kind, parameters, role) = match &function.role {
            Role::Plain => ("function", plain(), String::new()),
            Role::Resumable { environment, exit } => {
                ("function", plain(), format!(" resumable(${}, {})", locals[*environment], blocks[*exit]))
            }
            Role::Segment(parameters) => {
                let parameter = |parameter: &SegmentParameter| match &parameter.passing {
                    Passing::Scalar(ty) => format!("{ty} ${}", locals[parameter.local]),
                    Passing::Memory(memory) => format!("{} ${}", shape(memory), locals[parameter.local]),
                };
                ("segment", list(parameters.iter().map(parameter)), String::new())
            }
        };
        line(text, format_args!("{kind} @{name}({parameters}){rest}{role} {{"));
        for (id, local) in &function.locals {
            let contents = match local.scalar {
                Some(ty) => format!("{ty}{}", alignment(ty, local.align)),
                None => format!("[{}] align {}", local.size, local.align.bytes()),
            };
            line(text, format_args!("  local ${}: {contents}", locals[id]));
        }
        for &id in &function.layout {
            line(text, format_args!("{}:", blocks[id]));
            for instruction in &function.blocks[id].instructions {
                line(text, format_args!("  {}", self.instruction(instruction)));
            }
            line(text, format_args!("  {}", self.terminator(&function.blocks[id].terminator)));
        }
        text.push_str("}\n");
    }

    fn global(&self, global: GlobalId) -> String {
        format!("@{}", self.module.globals[global].name)
    }

    fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Value(value) => self.numbers[value].map_or("%?".into(), |number| format!("%{number}")),
            Operand::Bits(ty, _) if ty.lanes != 0 => format!("{ty} 0"),
            Operand::Bits(Type::PTR, 0) => "null".into(),
            Operand::Bits(Type::BOOL, bit) => (bit != 0).to_string(),
            Operand::Bits(Type::FLOAT, bits) => format!("float {:?}", f32::from_bits(bits as u32)),
            Operand::Bits(Type::DOUBLE, bits) => format!("double {:?}", f64::from_bits(bits)),
            Operand::Bits(ty @ Type { scalar: Scalar::Int(width @ 1..=64), .. }, bits) => {
                format!("{ty} {}", (bits << (64 - width)) as i64 >> (64 - width))
            }
            Operand::Bits(ty, bits) => format!("{ty} {bits:#x}"),
            Operand::Local(local) => format!("${}", self.locals[local]),
            Operand::Global(global) => self.global(global),
            Operand::Label(block) => format!("&&{}", self.blocks[block]),
            Operand::Undefined(_) => "_".into(),
        }
    }

    fn operands(&self, operands: &[Operand]) -> String {
        list(operands.iter().map(|&operand| self.operand(operand)))
    }

    fn labels(&self, blocks: &[BlockId]) -> String {
        list(blocks.iter().map(|&block| &self.blocks[block]))
    }

    fn defining(&self, first: ValueId, count: usize) -> String {
        if count == 0 { String::new() } else { list((0..count).map(|n| self.operand(first.nth(n).into()))) + " = " }
    }

    fn access(&self, through: Operand, access: &Access) -> String {
        access_words(self.function.type_of(through), access)
    }

    pub fn instruction(&self, instruction: &Instruction) -> String {
        let mut operands = Vec::new();
        instruction.op.each_operand(|operand| operands.push(operand));
        let all = self.operands(&operands);
        let volatile = |is_volatile: &bool| flags([(*is_volatile, "volatile")]);
        let text = match &instruction.op {
            Op::Load { ty, access, .. } => format!("load {ty} {all}{}", access_words(*ty, access)),
            Op::Store { value, access, .. } => format!("store {all}{}", self.access(*value, access)),
            Op::Copy { size, to_align, from_align, is_volatile, .. } => {
                format!(
                    "copy {all}, [{size}] align {}, {}{}",
                    to_align.bytes(),
                    from_align.bytes(),
                    volatile(is_volatile)
                )
            }
            Op::Zero { size, align, is_volatile, .. } => {
                format!("zero {all}, [{size}] align {}{}", align.bytes(), volatile(is_volatile))
            }
            Op::Offset { scale, in_bounds, .. } => {
                let scale = if *scale == 1 { String::new() } else { format!(" * {scale}") };
                format!("offset {all}{scale}{}", flags([(!in_bounds, "wrapping")]))
            }
            Op::Binary { op, .. } => format!("{} {all}", word(op)),
            Op::Compare { predicate, .. } => format!("{} {all}", word(predicate)),
            Op::FloatNegate(_) => format!("float_negate {all}"),
            Op::Cast { cast, ty, .. } => format!("{} {all} to {ty}", word(cast)),
            Op::Select(_) => format!("select {all}"),
            Op::ExtractLane { .. } => format!("extract_lane {all}"),
            Op::InsertLane(_) => format!("insert_lane {all}"),
            Op::Shuffle(shuffle) => format!("shuffle {all}, [{}]", list(&shuffle.1)),
            Op::Call(call) => {
                let argument =
                    |index: usize, _| call.arguments.get(index).map_or("?".into(), |&each| self.operand(each));
                let arguments = parameters(&call.signature, Some(call.fixed), argument);
                format!("call {}({arguments}){}", self.operand(call.callee), results(&call.signature))
            }
            Op::Intrinsic(intrinsic) => format!("{}({all}){}", intrinsic.name, yielding(&intrinsic.results)),
            Op::Assembly(assembly) => self.assembly(assembly),
            Op::AtomicUpdate { op, value, access, .. } => {
                format!("atomic_{} {all}{}", word(op), self.access(*value, access))
            }
            Op::CompareExchange(exchange) => {
                let (access, failure) = (self.access(exchange.expected, &exchange.access), word(exchange.on_failure));
                format!("compare_exchange {all}{access} else {failure}{}", flags([(exchange.is_weak, "weak")]))
            }
            Op::Fence { ordering, is_within_thread } => {
                format!("fence {}{}", word(ordering), flags([(*is_within_thread, "within_thread")]))
            }
            Op::Allocate { align, .. } => format!("allocate {all} align {}", align.bytes()),
            Op::SaveStack => "save_stack".into(),
            Op::RestoreStack(_) => format!("restore_stack {all}"),
            Op::Begin(local) => format!("begin ${}", self.locals[*local]),
            Op::End(local) => format!("end ${}", self.locals[*local]),
            Op::ThreadLocal(global) => format!("thread_local {}", self.global(*global)),
            Op::StartVariadic(_) => format!("start_variadic {all}"),
            Op::OnlyResumes(_) => format!("only_resumes {all}"),
            Op::JumpRoom { size, align } => format!("jump_room {size}, align {}", align.bytes()),
            Op::ChainData => "chain_data".into(),
            Op::StackArguments => "stack_arguments".into(),
            Op::Describe { variable, .. } => format!("describe {all} as {}", variable.name),
            Op::GiveToTask(jump) => format!("give_to_task {}", self.jump(jump)),
            Op::StartChain(jump) => format!("start_chain {}", self.jump(jump)),
        };
        self.defining(instruction.result, instruction.op.result_types(self.function).len()) + &text
    }

    fn assembly(&self, assembly: &Assembly) -> String {
        let argument = |&(operand, size): &(Operand, Option<u64>)| self.operand(operand) + &optional("indirect", size);
        format!(
            "asm{} {}, {:?}({}){}",
            flags([(assembly.is_volatile, "volatile")]),
            quoted(&assembly.template),
            assembly.constraints,
            list(assembly.arguments.iter().map(argument)),
            yielding(&assembly.results)
        )
    }

    fn jump(&self, jump: &Jump) -> String {
        let argument = |argument: &Argument| match &argument.memory {
            Some((memory, _)) => format!("{} {}", shape(memory), self.operand(argument.operand)),
            None => self.operand(argument.operand),
        };
        format!("{}({})", self.operand(jump.target), list(jump.arguments.iter().map(argument)))
    }

    pub fn terminator(&self, terminator: &Terminator) -> String {
        let blocks = &self.blocks;
        match terminator {
            Terminator::Branch(block) => format!("branch {}", blocks[*block]),
            Terminator::If { condition, then, otherwise, likely } => {
                let hint = flags([(*likely == Some(true), "likely"), (*likely == Some(false), "unlikely")]);
                format!("if {}{hint}, {}", self.operand(*condition), self.labels(&[*then, *otherwise]))
            }
            Terminator::Switch(switch) => {
                let cases = list(switch.cases.iter().map(|(value, block)| format!("{value}: {}", blocks[*block])));
                format!("switch {}, [{cases}], {}", self.operand(switch.value), blocks[switch.default])
            }
            Terminator::Computed { address, targets } => {
                format!("computed {}, [{}]", self.operand(*address), self.labels(targets))
            }
            Terminator::AssemblyGoto(goto) => {
                let results = self.defining(goto.result, goto.assembly.results.len());
                format!(
                    "{results}{}, [{}], {}",
                    self.assembly(&goto.assembly),
                    self.labels(&goto.labels),
                    blocks[goto.next]
                )
            }
            Terminator::Return(values) if values.is_empty() => "return".into(),
            Terminator::Return(values) => format!("return {}", self.operands(values)),
            Terminator::Unreachable => "unreachable".into(),
            Terminator::TailJump { target, arguments } => {
                format!("tail_jump {}({})", self.operand(*target), self.operands(arguments))
            }
            Terminator::Goto(jump) => format!("goto {}", self.jump(jump)),
            Terminator::Leave { function, environment } => {
                format!("leave {}, {}", self.global(*function), self.operand(*environment))
            }
        }
    }
}

fn yielding(results: &[Type]) -> String {
    if results.is_empty() { String::new() } else { format!(" -> {}", list(results)) }
}

fn alignment(ty: Type, align: Align) -> String {
    if align.bytes() == ty.bytes().next_power_of_two() { String::new() } else { format!(" align {}", align.bytes()) }
}

fn access_words(ty: Type, access: &Access) -> String {
    let ordering = access.ordering.map_or(String::new(), |ordering| format!(" {}", word(ordering)));
    alignment(ty, access.align) + &flags([(access.is_volatile, "volatile")]) + &ordering
}
