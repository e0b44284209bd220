//! Built-in functions: from a name to its rule, and what the rules share.
//!
//! Invariant: a rule that gives `None` has reported why, or was given an operand with an error.

mod atomic;
mod floating;
mod integer;
mod library;
mod memory;
mod meta;
mod processor;
mod query;
mod signatures;
mod table;
mod variadic;
mod vector;

use cbcc_diagnostics::{Diagnostic, catalogue::check as says};
use cbcc_source::{Span, Symbol};
use cbcc_syntax as syntax;
use cbcc_target::Target;
use cbcc_types::Type;
use rustc_hash::FxHashMap;

use crate::checker::{Checker, Context};
use crate::typed::{Builtin, ExprId, ExprKind, GlobalId};
use table::Rule;

pub(crate) use library::TextFunction;

#[derive(Default)]
pub(crate) struct Builtins {
    /// A `va_list`, or the record of which it is an array.
    list_state: Option<Type>,
    /// What a parameter that is declared as a `va_list` is.
    list_parameter: Option<Type>,
    /// The function that each built-in name has been found to call.
    functions: FxHashMap<Symbol, GlobalId>,
    text_functions: FxHashMap<GlobalId, TextFunction>,
    /// In order, each constant that an implicit conversion gave where `constexpr` may ask, and its operand.
    pub folded_conversions: Vec<(ExprId, ExprId)>,
}

/// A call of a built-in function, as it is written.
#[derive(Clone, Copy)]
struct Call<'a> {
    name: Symbol,
    arguments: &'a [syntax::ExprId],
    span: Span,
}

pub fn has_builtin(name: &str, target: &Target) -> bool {
    match table::rule(name, target) {
        Some(rule) => !matches!(rule, Rule::Unsupported),
        None => table::KEYWORDS.contains(&name) || signatures::of_builtin(name, target).is_some(),
    }
}

impl Checker<'_> {
    /// `None` if `name` is not built in.
    pub fn builtin_call(
        &mut self,
        name: Symbol,
        callee_span: Span,
        arguments: &[syntax::ExprId],
        span: Span,
    ) -> Option<ExprId> {
        let rule = table::rule(&self.names.text(name), &self.options.target);
        let call = Call { name, arguments, span };
        let result = match rule {
            Some(rule) => self.follow_rule(rule, call),
            None => Some(self.call_library(call, callee_span)?),
        };
        Some(result.unwrap_or_else(|| self.error(span)))
    }

    fn follow_rule(&mut self, rule: Rule, call: Call) -> Option<ExprId> {
        match rule {
            Rule::Plain(builtin, signature) => self.plain_builtin(builtin, signature, call),
            Rule::Query(rule) => self.query_builtin(rule, call),
            Rule::Memory(rule) => self.memory_builtin(rule, call),
            Rule::Meta(rule) => self.meta_builtin(rule, call),
            Rule::Variadic(rule) => self.variadic_builtin(rule, call),
            Rule::Integer(rule) => self.integer_builtin(rule, call),
            Rule::Floating(rule) => self.floating_builtin(rule, call),
            Rule::Atomic(rule, ty) => self.atomic_builtin(rule, ty, call),
            Rule::Processor(rule) => self.processor_builtin(rule, call),
            Rule::Shuffle => self.shuffle_by_vector(call),
            Rule::ShuffleConstant => self.shuffle_by_constants(call),
            Rule::Unsupported => self.reject(says::unsupported(call.span, format_args!("`{}`", self.spell(call.name)))),
        }
    }

    fn plain_builtin(&mut self, builtin: Builtin, signature: &'static str, call: Call) -> Option<ExprId> {
        let function = self.signature_type(signatures::Signature::new(signature));
        let count = function.parameters.len();
        let mut values = self.builtin_operands(call, count, count)?;
        for (value, ty) in values.iter_mut().zip(function.parameters) {
            *value = self.convert_implicitly(*value, ty);
        }
        Some(self.builtin_node(builtin, &values, function.result, call.span))
    }

    fn reject<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.report(diagnostic);
        None
    }

    fn reject_type<T>(&mut self, value: ExprId, wanted: &str) -> Option<T> {
        if self.is_error(value) {
            return None;
        }
        self.reject(says::wrong_type(self.span(value), wanted, self.show(self.ty(value))))
    }

    fn count_arguments(&mut self, call: Call, least: usize, most: usize) -> Option<()> {
        let wanted = match most {
            _ if (least..=most).contains(&call.arguments.len()) => return Some(()),
            usize::MAX => format!("at least {least}"),
            _ if least == most => least.to_string(),
            _ => format!("{least} to {most}"),
        };
        let plural = if least == 1 && matches!(most, 1 | usize::MAX) { "" } else { "s" };
        self.reject(says::argument_count(call.span, format_args!("{wanted} argument{plural}"), call.arguments.len()))
    }

    fn builtin_operands(&mut self, call: Call, least: usize, most: usize) -> Option<Vec<ExprId>> {
        self.count_arguments(call, least, most)?;
        let values: Vec<ExprId> = call.arguments.iter().map(|&argument| self.value(argument)).collect();
        values.iter().all(|&value| !self.is_error(value)).then_some(values)
    }

    fn exact_operands<const COUNT: usize>(&mut self, call: Call) -> Option<[ExprId; COUNT]> {
        self.builtin_operands(call, COUNT, COUNT)?.try_into().ok()
    }

    /// An integer constant from `least` to `most`.
    fn bounded_operand(&mut self, value: ExprId, least: i128, most: i128) -> Option<i128> {
        let number = self.required_integer(value)?;
        if (least..=most).contains(&number) {
            return Some(number);
        }
        self.reject(says::not_constant(self.span(value), format_args!("a constant from {least} to {most}")))
    }

    /// Folded, if the arguments are constant nodes.
    fn builtin_node(&mut self, builtin: Builtin, values: &[ExprId], ty: Type, span: Span) -> ExprId {
        let arguments = self.argument_list(values);
        let node = self.make(ExprKind::Builtin { builtin, arguments }, ty, span);
        if values.iter().all(|&value| self.program.constant_bits(value).is_some()) {
            self.simplified(node)
        } else {
            node
        }
    }

    /// Builds an expression that may use `value` many times, and evaluates it once.
    fn reusing(&mut self, value: ExprId, build: impl FnOnce(&mut Self, ExprId) -> ExprId) -> ExprId {
        if self.evaluate(value, self.context == Context::Static).is_some() {
            return build(self, value);
        }
        let (store, load) = self.hold(value);
        let result = build(self, load);
        self.sequence(store, result)
    }

    /// Evaluates `unused` before `result`, if that could be noticed.
    fn after_effects(&mut self, unused: ExprId, result: ExprId) -> ExprId {
        if self.has_side_effects(unused) { self.sequence(unused, result) } else { result }
    }

    /// A variable that no statement declares.
    fn scratch_place(&mut self, ty: Type, span: Span) -> ExprId {
        let local = self.new_local(Symbol::EMPTY, ty, span.start);
        self.make(ExprKind::Local(local), ty, span)
    }
}
