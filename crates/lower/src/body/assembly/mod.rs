//! Inline assembly.
//!
//! LLVM numbers operands as gcc does: outputs, inputs, the inputs that `+` implies, and labels. It is given one
//! alternative of the constraints, and a register wherever one will do, as it would otherwise always pick memory.

mod constraint;
mod template;

use cbcc_check::typed::{Assembly, AssemblyOperand, ExprId, ExprKind};
use cbcc_diagnostics::{Diagnostic, catalogue::lower as report};
use cbcc_ir::{self as ir, BlockId, Cast, Inline, Op, Operand, Scalar, Terminator};
use cbcc_source::{Span, Symbol};
use cbcc_types::Type;

use super::place::Place;
use super::{Builder, Value};
use crate::representation::{Form, form, is_signed, stored_type};
use crate::unit::inlining;
use constraint::Alternative;
use template::Mention;

/// An operand as LLVM takes it, with its constraint.
struct Input {
    constraint: String,
    operand: Operand,
    /// The size of the object, if the operand is its address.
    pointee: Option<u64>,
}

/// An output that comes back in a register.
struct Output {
    number: usize,
    place: Place,
    /// The type that holds the place's bytes, and the one in the register, which a tied input may widen.
    word: ir::Type,
    register: ir::Type,
}

#[derive(Default)]
struct Operands {
    constraints: Vec<String>,
    arguments: Vec<(Operand, Option<u64>)>,
    outputs: Vec<Output>,
}

impl Operands {
    fn push(&mut self, input: Input) {
        self.constraints.push(input.constraint);
        self.arguments.push((input.operand, input.pointee));
    }
}

impl Builder<'_, '_> {
    #[inline(never)]
    pub(super) fn assembly(&mut self, assembly: &Assembly, span: Span) {
        if let Err(diagnostic) = self.try_assembly(assembly, span) {
            self.report(diagnostic);
        }
    }

    fn try_assembly(&mut self, source: &Assembly, span: Span) -> Result<(), Diagnostic> {
        let template = self.template(source).map_err(|problem| report::assembly_template(span, problem))?;
        let alternatives = self.choose_alternative(source)?;
        let (for_outputs, for_inputs) = alternatives.split_at(source.outputs.len());
        let mut operands = Operands::default();
        let mut implied = Vec::new();
        for (output, allowed) in source.outputs.iter().zip(for_outputs) {
            implied.extend(self.assembly_output(output, allowed, &mut operands)?);
        }
        for (input, allowed) in source.inputs.iter().zip(for_inputs) {
            let lowered = self.assembly_input(input, allowed, &mut operands.outputs)?;
            if allowed.tie.is_some()
                && operands
                    .constraints
                    .iter()
                    .chain(implied.iter().map(|it| &it.constraint))
                    .any(|it| *it == lowered.constraint)
            {
                return Err(self.invalid(input, "another input is tied to that output"));
            }
            operands.push(lowered);
        }
        implied.into_iter().for_each(|input| operands.push(input));
        let Operands { mut constraints, arguments, outputs } = operands;
        constraints.extend(source.labels.iter().map(|_| "!i".into()));
        let syntax = self.types.target.assembly;
        for (name, span) in &source.clobbers {
            let name = match name.as_str() {
                "cc" | "redzone" => continue,
                "memory" => name.clone(),
                _ => (syntax.register)(name).ok_or_else(|| report::assembly_register(*span, name))?,
            };
            constraints.push(format!("~{{{name}}}"));
        }
        constraints.extend(syntax.clobbered.iter().map(|name| format!("~{{{name}}}")));
        let assembly = ir::Assembly {
            template,
            constraints: constraints.join(","),
            arguments,
            results: outputs.iter().map(|output| output.register).collect(),
            is_volatile: source.is_volatile || source.outputs.is_empty() || !source.labels.is_empty(),
        };
        self.site.location = span.start;
        if source.labels.is_empty() {
            let results = self.emit_many(Op::Assembly(Box::new(assembly)));
            self.store_outputs(&outputs, &results);
        } else {
            self.assembly_goto(source, assembly, &outputs);
        }
        Ok(())
    }

    fn assembly_goto(&mut self, source: &Assembly, assembly: ir::Assembly, outputs: &[Output]) {
        let result = self.function.values.next_key();
        let results: Vec<Operand> = assembly.results.iter().map(|&ty| self.function.values.push(ty).into()).collect();
        let next = self.block("asm.next");
        let labels: Vec<BlockId> = source.labels.iter().map(|_| self.block("asm.label")).collect();
        let goto = ir::AssemblyGoto { assembly, result, next, labels: labels.clone() };
        self.terminate(Terminator::AssemblyGoto(Box::new(goto)));
        for (block, &(_, label)) in labels.into_iter().zip(&source.labels) {
            self.start(block);
            self.store_outputs(outputs, &results);
            self.goto(label);
        }
        self.start(next);
        self.store_outputs(outputs, &results);
    }

    fn template(&self, source: &Assembly) -> Result<Vec<u8>, String> {
        if !source.is_extended {
            return Ok(template::basic(&source.template));
        }
        let mention =
            |name: Option<Symbol>, size: u64| Mention { name: name.map(|it| self.unit.names.bytes(it)), size };
        let updated = source.outputs.iter().filter(|output| output.constraint.starts_with('+'));
        let operands = source.outputs.iter().chain(&source.inputs).chain(updated);
        let mentions: Vec<Mention> = operands
            .map(|operand| mention(operand.name, self.types.size(self.program[operand.expression].ty)))
            .chain(source.labels.iter().map(|&(name, _)| mention(Some(name), 0)))
            .collect();
        template::extended(&source.template, &mentions, self.types.target.assembly)
    }

    fn invalid(&self, operand: &AssemblyOperand, problem: &str) -> Diagnostic {
        report::assembly_constraint(self.program[operand.expression].span, &operand.constraint, problem)
    }

    /// The first alternative that needs no constant where there is none, for each output and then each input.
    fn choose_alternative(&self, source: &Assembly) -> Result<Vec<Alternative>, Diagnostic> {
        let output_named = |name: &str| {
            source.outputs.iter().position(|output| output.name.is_some_and(|it| self.unit.names.text(it) == name))
        };
        let mut parsed: Vec<(Vec<Alternative>, ExprId)> = Vec::new();
        for (number, operand) in source.outputs.iter().chain(&source.inputs).enumerate() {
            let text = match number < source.outputs.len() {
                true => operand.constraint.strip_prefix(['=', '+']),
                false => Some(operand.constraint.as_str()),
            };
            let text = text.ok_or_else(|| self.invalid(operand, "an output's starts with `=` or `+`"))?;
            let alternatives = constraint::parse(text, self.types.target.assembly, output_named)
                .map_err(|problem| self.invalid(operand, &problem))?;
            if parsed.first().is_some_and(|(first, _)| first.len() != alternatives.len()) {
                return Err(self.invalid(operand, "every operand needs the same number of alternatives"));
            }
            parsed.push((alternatives, operand.expression));
        }
        let suits = |allowed: &Alternative, expression: ExprId| {
            allowed.memory.is_some()
                || allowed.tie.is_some()
                || !allowed.registers.is_empty()
                || self.program.constant_bits(expression).is_some()
        };
        let count = parsed.first().map_or(0, |(first, _)| first.len());
        let chosen = (0..count).find(|&index| parsed.iter().all(|(all, expression)| suits(&all[index], *expression)));
        Ok(parsed.into_iter().map(|(mut all, _)| all.swap_remove(chosen.unwrap_or(0))).collect())
    }

    /// The type in which a register holds a value of `ty`, if one can and memory would not serve better.
    fn register_word(&self, ty: Type, allowed: &Alternative) -> Option<ir::Type> {
        let word = match (form(self.types, ty), self.types.size(ty)) {
            (Form::Void, _) => return None,
            (Form::Scalar, _) => stored_type(self.types, ty),
            (_, size @ (1 | 2 | 4 | 8 | 16)) => ir::Type::int(8 * size as u8),
            _ => return None,
        };
        let prefers_memory =
            allowed.memory.is_some() && !allowed.has_special_registers && (word.bits() > 64 || word.lanes != 0);
        (!prefers_memory).then_some(word)
    }

    /// The registers that an operand may be in. A register variable narrows them to its own.
    fn registers(&self, expression: ExprId, allowed: &Alternative) -> Result<String, Diagnostic> {
        let place = match self.program[expression].kind {
            ExprKind::Load(place) => place,
            _ => expression,
        };
        if let ExprKind::Local(local) = self.program[place].kind
            && let Some(name) = self.program[local].register.filter(|_| !allowed.registers.is_empty())
        {
            let name = self.unit.names.text(name);
            let register = (self.types.target.assembly.register)(&name).map(|register| format!("{{{register}}}"));
            return register.ok_or_else(|| report::assembly_register(self.program[expression].span, name));
        }
        Ok(allowed.registers.clone())
    }

    /// Gives the input that a `+` implies.
    fn assembly_output(
        &mut self,
        output: &AssemblyOperand,
        allowed: &Alternative,
        operands: &mut Operands,
    ) -> Result<Option<Input>, Diagnostic> {
        let (is_updated, number) = (output.constraint.starts_with('+'), operands.constraints.len());
        let registers = self.registers(output.expression, allowed)?;
        let mut place = self.place(output.expression);
        place.address = self.settled(place.address);
        if registers.contains('@') && (is_updated || self.types.integer(place.ty).is_none()) {
            return Err(self.invalid(output, "a condition code is only written, and only to an integer"));
        }
        if let Some(word) = self.register_word(place.ty, allowed).filter(|_| !registers.is_empty()) {
            operands.constraints.push(format!("={}{registers}", if allowed.is_early_clobber { "&" } else { "" }));
            operands.outputs.push(Output { number, place, word, register: word });
            return Ok(is_updated.then(|| {
                let value = self.read(&place);
                Input { constraint: number.to_string(), operand: self.pack(value, place.ty, word), pointee: None }
            }));
        }
        let Some(memory) = allowed.memory.filter(|_| place.bits.is_none()) else {
            return Err(self.invalid(output, "it allows no register or memory that can hold this output"));
        };
        let pointee = Some(self.types.size(place.ty));
        let in_memory =
            |mark: &str| Input { constraint: format!("{mark}{memory}"), operand: place.address.base, pointee };
        operands.push(in_memory("=*"));
        Ok(is_updated.then(|| in_memory("*")))
    }

    fn assembly_input(
        &mut self,
        input: &AssemblyOperand,
        allowed: &Alternative,
        outputs: &mut [Output],
    ) -> Result<Input, Diagnostic> {
        let expression = &self.program[input.expression];
        let ty = expression.ty;
        if allowed.is_early_clobber || allowed.registers.contains('@') {
            return Err(self.invalid(input, "it suits only an output"));
        }
        let word = self.register_word(ty, allowed);
        if let Some(number) = allowed.tie {
            let output = outputs.iter_mut().find(|output| output.number == number);
            let output = output.ok_or_else(|| self.invalid(input, "it names no output that is in a register"))?;
            let word = word.ok_or_else(|| self.invalid(input, "no register can hold this input"))?;
            let value = self.value(input.expression);
            let packed = self.pack(value, ty, word);
            if word.bits() > output.register.bits() && word.is_float() == output.register.is_float() {
                output.register = word;
            }
            let operand = self.refit(packed, output.register, is_signed(self.types, ty));
            let operand = operand.ok_or_else(|| self.invalid(input, "its type does not match the output's"))?;
            return Ok(Input { constraint: number.to_string(), operand, pointee: None });
        }
        let registers = self.registers(input.expression, allowed)?;
        let is_constant = self.program.constant_bits(input.expression).is_some();
        let is_immediate = !allowed.immediates.is_empty() && (is_constant || allowed.memory.is_none());
        if let Some(word) = word.filter(|_| is_immediate || !registers.is_empty()) {
            let may_fold = self.options.optimises || inlining(&self.program[self.global]) == Inline::Always;
            if registers.is_empty() && !may_fold && matches!(expression.kind, ExprKind::Load(_) | ExprKind::Call { .. })
            {
                return Err(self.invalid(input, "it needs a constant"));
            }
            let value = self.value(input.expression);
            let fallback = allowed.memory.filter(|_| registers.is_empty()).unwrap_or_default();
            let constraint = format!("{}{registers}{fallback}", allowed.immediates);
            return Ok(Input { constraint, operand: self.pack(value, ty, word), pointee: None });
        }
        let Some(memory) = allowed.memory else {
            return Err(self.invalid(input, "it allows no register or memory that can hold this input"));
        };
        let mut place = self.place(input.expression);
        if place.bits.is_some() {
            let value = self.read(&place);
            place.address = self.spill(value, ty);
        }
        Ok(Input {
            constraint: format!("*{memory}"),
            operand: self.pointer(place.address),
            pointee: Some(self.types.size(ty)),
        })
    }

    /// The contents of a register as another type.
    fn refit(&mut self, value: Operand, to: ir::Type, is_signed: bool) -> Option<Operand> {
        let from = self.type_of(value);
        let is_scalar = from.lanes == 0 && to.lanes == 0;
        Some(match (from.scalar, to.scalar) {
            _ if from == to => value,
            (Scalar::Ptr, _) => {
                let integer = self.cast(Cast::PointerToInteger, value, ir::Type::I64);
                self.refit(integer, to, false)?
            }
            (_, Scalar::Ptr) => {
                let integer = self.refit(value, ir::Type::I64, is_signed)?;
                self.cast(Cast::IntegerToPointer, integer, to)
            }
            _ if from.bits() == to.bits() => self.cast(Cast::Bits, value, to),
            (Scalar::Int(_), Scalar::Int(_)) if is_scalar => self.resize(value, to, is_signed),
            _ if is_scalar && from.is_float() && to.is_float() => {
                self.cast(if from.bits() < to.bits() { Cast::FloatExtend } else { Cast::FloatTruncate }, value, to)
            }
            _ => return None,
        })
    }

    fn store_outputs(&mut self, outputs: &[Output], results: &[Operand]) {
        for (output, &result) in outputs.iter().zip(results) {
            let word = self.refit(result, output.word, false);
            let value = word.map_or(Value::Void, |word| self.unpack(word, output.place.ty));
            self.write(&output.place, value);
        }
    }
}
