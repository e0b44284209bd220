//! Calls of functions and segments.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::Span;
use cbcc_syntax::{self as syntax, List, Name};
use cbcc_types::{FunctionType, Kind, Type};
use smallvec::SmallVec;

use crate::checker::Checker;
use crate::typed::{ExprId, ExprKind, GlobalId};

/// LLVM places arguments with signed 32-bit offsets.
const LARGEST_ARGUMENT: u64 = 1 << 30;

type Values = SmallVec<[ExprId; 8]>;

impl Checker<'_> {
    pub fn written_call(
        &mut self,
        callee: syntax::ExprId,
        arguments: List<syntax::ExprId>,
        is_goto: bool,
        span: Span,
    ) -> ExprId {
        let tree = self.tree;
        let (arguments, bare) = (&tree[arguments], tree[tree.without_parentheses(callee)]);
        let callee = match bare.kind {
            syntax::ExprKind::Name(symbol) if self.scopes.find(symbol).is_none() => {
                if let Some(call) = self.builtin_call(symbol, bare.span, arguments, span) {
                    return call;
                }
                match self.predeclared(symbol, bare.span) {
                    Some(callee) => callee,
                    None if is_goto => self.unknown_name(says::unknown_segment(bare.span, self.spell(symbol)), symbol),
                    None if self.names.bytes(symbol).starts_with(b"__builtin_") => self.name(symbol, bare.span),
                    None => self.implicit_function(Name { symbol, span: bare.span }),
                }
            }
            _ => self.expression(callee),
        };
        let callee = self.decay(callee);
        self.call(callee, arguments, span)
    }

    pub fn call(&mut self, callee: ExprId, arguments: &[syntax::ExprId], span: Span) -> ExprId {
        let mut values = Values::new();
        for &argument in arguments {
            if !self.is_argument_pack(argument) {
                values.push(self.value(argument));
            } else if let Some(body) = &mut self.body {
                body.uses_pack = true;
                for local in body.pack.clone() {
                    let place = self.make(ExprKind::Local(local), self.program[local].ty, span);
                    values.push(self.decay(place));
                }
            }
        }
        self.apply(callee, &values, span)
    }

    fn is_argument_pack(&self, argument: syntax::ExprId) -> bool {
        let syntax::ExprKind::Call { callee, .. } = self.tree[argument].kind else { return false };
        matches!(self.tree[callee].kind, syntax::ExprKind::Name(name) if self.names.bytes(name) == b"__builtin_va_arg_pack")
    }

    /// The function that a pointer names outright.
    pub fn direct_callee(&self, callee: ExprId) -> Option<GlobalId> {
        let ExprKind::Address(place) = self.program[callee].kind else { return None };
        if let ExprKind::Global(global) = self.program[place].kind { Some(global) } else { None }
    }

    pub fn apply(&mut self, mut callee: ExprId, values: &[ExprId], span: Span) -> ExprId {
        let id = match self.types().pointee(self.ty(callee)).map(|to| self.types().kind(to)) {
            Some(Kind::Function(id)) => id,
            _ if self.is_error(callee) => return callee,
            _ => return self.fail(says::not_callable(self.span(callee), self.show(self.ty(callee)))),
        };
        let FunctionType { result, ref parameters, has_prototype, is_variadic, .. } = self.types().functions[id];
        let (wanted, direct) = (parameters.len(), self.direct_callee(callee));
        if values.len() < wanted || values.len() > wanted && has_prototype && !is_variadic {
            let wanted = format!(
                "{}{wanted} argument{}",
                if is_variadic { "at least " } else { "" },
                if wanted == 1 { "" } else { "s" }
            );
            let complaint = says::argument_count(span, wanted, values.len());
            let declared =
                direct.map(|global| self.program[global].span).filter(|&declared| declared != self.span(callee));
            return self.fail(
                declared.into_iter().fold(complaint, |complaint, declared| complaint.label(declared, "declared here")),
            );
        }
        let mut arguments = Values::new();
        for (index, &value) in values.iter().enumerate() {
            self.limit_passing(self.ty(value), self.span(value));
            arguments.push(match self.types().functions[id].parameters.get(index) {
                Some(&parameter) => self.argument(value, parameter),
                None => self.promote_argument(value),
            });
        }
        if !self.types().is_void(result) && !self.require_complete(result, "the result of this call", span) {
            return self.error(span);
        }
        if let Some(global) = direct {
            if self.linker.states[global].builtin.is_some()
                && !self.is_defined(global)
                && let Some(builtin) = self.library_call(global, &arguments, result, span)
            {
                return builtin;
            }
            if is_variadic
                && let Some(copy) =
                    self.forwarder_for(global, |checker| arguments.iter().map(|&a| checker.ty(a)).collect())
            {
                let copy = self.make(ExprKind::Global(copy), self.program[copy].ty, self.span(callee));
                callee = self.decay(copy);
            }
        }
        let arguments = self.argument_list(&arguments);
        self.make(ExprKind::Call { callee, arguments }, result, span)
    }

    #[inline]
    pub fn limit_passing(&mut self, ty: Type, span: Span) {
        if self.types().record(ty).is_some_and(|record| record.size > LARGEST_ARGUMENT) {
            self.report(says::argument_too_large(span, self.show(ty)));
        }
    }

    fn argument(&mut self, value: ExprId, parameter: Type) -> ExprId {
        let types = self.types();
        let members =
            types.record(parameter).filter(|_| types.is_transparent_union(parameter)).map(|union| union.fields());
        let Some(first) = members.and_then(|mut members| members.next()) else {
            let is_usable = self.require_complete(parameter, "this argument's parameter", self.span(value));
            return self.convert_implicitly(value, if is_usable { parameter } else { Type::ERROR });
        };
        let (ty, passed) = (self.ty(value), types.fields[first].ty);
        if types.compatible_unqualified(ty, parameter) {
            let union = self.as_place(value);
            let member = self.field_of(union, first, self.span(value));
            return self.decay(member);
        }
        let accepts = |member: Type| match (types.pointee(ty), types.pointee(member)) {
            (Some(from), Some(to)) => types.is_void(to) || types.compatible_unqualified(from, to),
            _ => types.compatible_unqualified(ty, member),
        };
        let mut members =
            types.record(parameter).into_iter().flat_map(|union| union.fields()).map(|field| types.fields[field].ty);
        let member = members.find(|&member| accepts(member) && types.is_scalar(member) && types.is_scalar(passed));
        let value = self.convert_implicitly(value, member.unwrap_or(passed));
        self.convert(value, passed)
    }
}
