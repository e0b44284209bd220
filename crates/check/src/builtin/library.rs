//! The functions of the C library that the compiler knows, under their own names and after `__builtin_`.

use cbcc_ir::Linkage;
use cbcc_source::{Span, Symbol};
use cbcc_types::{Format, Type};

use super::Call;
use super::signatures;
use super::table::floating_forms;
use crate::checker::Checker;
use crate::typed::{Bit, Builtin, ExprId, ExprKind, GlobalId, Math};

/// A function that gives a constant for constant strings.
#[derive(Clone, Copy)]
pub(crate) enum TextFunction {
    Length,
    Compare,
}

/// What is known of a function beyond its type.
#[derive(Clone, Copy)]
enum Knowledge {
    NeverReturns,
    Text(TextFunction),
    /// `Complex` stands for the functions that only take a complex number apart.
    Operation(Builtin),
}

fn knowledge(name: &str) -> Option<Knowledge> {
    Some(Knowledge::Operation(match name {
        "abort" | "exit" | "_exit" | "_Exit" | "quick_exit" | "longjmp" | "_longjmp" | "siglongjmp" => {
            return Some(Knowledge::NeverReturns);
        }
        "strlen" => return Some(Knowledge::Text(TextFunction::Length)),
        "strcmp" => return Some(Knowledge::Text(TextFunction::Compare)),
        "alloca" => Builtin::Alloca,
        "memcpy" => Builtin::MemoryCopy,
        "memmove" => Builtin::MemoryMove,
        "memset" => Builtin::MemorySet,
        "abs" | "labs" | "llabs" | "imaxabs" => Builtin::Bit(Bit::Absolute),
        _ => floating_forms(name).find_map(|(stem, ..)| floating_operation(stem))?,
    }))
}

fn floating_operation(stem: &str) -> Option<Builtin> {
    Some(Builtin::Math(match stem {
        "creal" | "cimag" | "conj" => return Some(Builtin::Complex),
        "fabs" => Math::Absolute,
        "copysign" => Math::CopySign,
        "floor" => Math::Floor,
        "ceil" => Math::Ceiling,
        "trunc" => Math::Truncate,
        "round" => Math::Round,
        "rint" => Math::RoundToCurrent,
        "nearbyint" => Math::RoundQuietly,
        "fmin" => Math::Minimum,
        "fmax" => Math::Maximum,
        "sqrt" => Math::SquareRoot,
        "fma" => Math::FusedMultiplyAdd,
        _ => return None,
    }))
}

impl Checker<'_> {
    /// The function that a built-in name calls, where that is all that it does.
    pub fn builtin_function(&mut self, name: Symbol, span: Span) -> Option<GlobalId> {
        if let Some(&global) = self.builtins.functions.get(&name) {
            return Some(global);
        }
        let (symbol, signature) =
            signatures::of_builtin(std::str::from_utf8(self.names.bytes(name)).ok()?, &self.options.target)?;
        let declared = self.names.find(symbol.as_bytes()).and_then(|own| self.linker.by_name.get(&own));
        let link_name =
            declared.and_then(|&own| self.program[own].link_name.clone()).unwrap_or_else(|| symbol.to_owned());
        let known = knowledge(symbol);
        let function = self.signature_type(signature);
        let ty = self.program.types.intern_function(function);
        let global = self.new_global(name, ty, Linkage::External, span);
        self.program.globals[global].link_name = Some(link_name);
        self.builtins.functions.insert(name, global);
        if let Some(known) = known {
            self.record_knowledge(global, known);
        }
        Some(global)
    }

    fn library_callee(&mut self, name: Symbol, span: Span) -> Option<ExprId> {
        let global = self.builtin_function(name, span)?;
        self.linker.states[global].is_used = true;
        let function = self.make(ExprKind::Global(global), self.program[global].ty, span);
        Some(self.decay(function))
    }

    /// `None` if no library function goes by this built-in name.
    pub(super) fn call_library(&mut self, call: Call, callee_span: Span) -> Option<ExprId> {
        let callee = self.library_callee(call.name, callee_span)?;
        let result = self.call(callee, call.arguments, call.span);
        Some(if matches!(self.program[result].kind, ExprKind::Call { .. }) { self.simplified(result) } else { result })
    }

    /// Leaves to the library a call whose arguments have been checked.
    pub(super) fn defer_to_library(&mut self, call: Call, values: &[ExprId]) -> Option<ExprId> {
        let callee = self.library_callee(call.name, call.span)?;
        Some(self.apply(callee, values, call.span))
    }

    fn may_assume_library(&self, name: Symbol) -> bool {
        self.options.builtins && !self.options.no_builtin.iter().any(|other| other.as_bytes() == self.names.bytes(name))
    }

    /// The type that an implicit declaration gives a function of the library.
    pub fn library_type(&mut self, name: Symbol) -> Option<Type> {
        let signature = signatures::of_library(&self.names.text(name)).filter(|_| self.may_assume_library(name))?;
        let function = self.signature_type(signature);
        Some(self.program.types.intern_function(function))
    }

    pub fn recognise_library_function(&mut self, global: GlobalId) {
        let (name, ty) = (self.program[global].name, self.program[global].ty);
        if matches!(
            self.names.bytes(name),
            b"setjmp"
                | b"_setjmp"
                | b"__setjmp"
                | b"sigsetjmp"
                | b"__sigsetjmp"
                | b"savectx"
                | b"vfork"
                | b"getcontext"
        ) {
            self.function_attributes(global).machine.returns_twice = true;
        }
        if !self.may_assume_library(name) {
            if self.options.builtins {
                self.function_attributes(global).machine.no_builtin = true;
            }
            return;
        }
        let known = knowledge(&self.names.text(name));
        let (Some(known), Some(function)) = (known, self.types().function(ty)) else { return };
        let (result, has_prototype) = (function.result, function.has_prototype);
        let suits = match known {
            Knowledge::NeverReturns => self.types().is_void(result),
            // There is no function to fall back on, however an old program declares it.
            Knowledge::Operation(Builtin::Alloca) => self.types().pointee(result).is_some(),
            _ => has_prototype && self.library_type(name).is_some_and(|own| self.types().compatible(own, ty)),
        };
        if suits {
            self.record_knowledge(global, known);
        }
    }

    fn record_knowledge(&mut self, global: GlobalId, known: Knowledge) {
        match known {
            Knowledge::NeverReturns => self.function_attributes(global).machine.no_return = true,
            Knowledge::Text(function) => _ = self.builtins.text_functions.insert(global, function),
            Knowledge::Operation(builtin) => self.linker.states[global].builtin = Some(builtin),
        }
    }

    pub fn text_function(&self, global: GlobalId) -> Option<TextFunction> {
        let function = *self.builtins.text_functions.get(&global)?;
        (self.program[global].linkage == Linkage::External && !self.is_defined(global)).then_some(function)
    }

    /// What replaces a call of a known function, if anything does.
    pub fn library_call(&mut self, global: GlobalId, arguments: &[ExprId], result: Type, span: Span) -> Option<ExprId> {
        let builtin = self.linker.states[global].builtin?;
        match (builtin, arguments) {
            (Builtin::Alloca, &[size]) if self.types().integer(self.ty(size)).is_some() => {
                let size = self.convert(size, Type::SIZE);
                let align = self.constant(Type::SIZE, self.options.target.largest_align.into(), span);
                Some(self.builtin_node(builtin, &[size, align], result, span))
            }
            (Builtin::Complex, &[number]) => {
                let name = self.spell(self.program[global].name);
                if name.contains("conj") {
                    return Some(self.make(ExprKind::Complement(number), result, span));
                }
                let half = self.half(number, name.contains("cimag"), span);
                Some(self.decay(half))
            }
            (Builtin::Alloca | Builtin::Complex, _) => None,
            (Builtin::Math(math), _) => {
                let needs_library = match math {
                    Math::Absolute | Math::CopySign => false,
                    _ if self.types().format(result) == Some(Format::Quad) => true,
                    Math::SquareRoot | Math::FusedMultiplyAdd => self.options.math_errno,
                    _ => false,
                };
                let node = self.builtin_node(builtin, arguments, result, span);
                (!needs_library || self.program.constant_bits(node).is_some()).then_some(node)
            }
            _ => Some(self.builtin_node(builtin, arguments, result, span)),
        }
    }
}
