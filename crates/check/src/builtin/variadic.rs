//! `va_list` and what is done with one.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Location, Span};
use cbcc_types::{FieldDeclaration, Kind, Length, Packing, Type};

use super::Call;
use crate::checker::Checker;
use crate::typed::{Builtin, ExprId};

#[derive(Clone, Copy)]
pub(super) enum VariadicRule {
    Start,
    End,
    Copy,
    Pack,
    PackLength,
}

impl VariadicRule {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "va_start" | "c23_va_start" | "stdarg_start" => Self::Start,
            "va_end" => Self::End,
            "va_copy" => Self::Copy,
            "va_arg_pack" => Self::Pack,
            "va_arg_pack_len" => Self::PackLength,
            _ => return None,
        })
    }
}

impl Checker<'_> {
    pub fn declare_va_list(&mut self) -> Type {
        let span = Span { start: Location::NOWHERE, end: Location::NOWHERE };
        let members = [
            ("gp_offset", Type::UNSIGNED),
            ("fp_offset", Type::UNSIGNED),
            ("overflow_arg_area", Type::VOID_POINTER),
            ("reg_save_area", Type::VOID_POINTER),
        ]
        .map(|(name, ty)| {
            let name = Some(self.names.intern(name.as_bytes()));
            FieldDeclaration { name, ty, width: None, align: None, is_packed: false, span }
        });
        let types = &mut self.program.types;
        let record = types.new_record(Some(self.names.intern(b"__va_list_tag")), false, span.start);
        if let Kind::Record(id) = types.kind(record) {
            types.define_record(id, &members, Packing::default());
        }
        self.builtins.list_record = Some(record);
        types.array(record, Length::Fixed(1))
    }

    fn require_list(&mut self, list: ExprId) -> Option<ExprId> {
        let record = self.types().pointee(self.ty(list)).map(|record| self.types().bare(record));
        if record == self.builtins.list_record { Some(list) } else { self.reject_type(list, "a `va_list`") }
    }

    pub fn va_arg(&mut self, list: ExprId, ty: Type, span: Span) -> ExprId {
        if self.require_list(list).is_none()
            || self.types().is_error(ty)
            || !self.require_complete(ty, "this argument", span)
        {
            return self.error(span);
        }
        if self.types().is_array(ty) {
            return self.fail(says::wrong_type(span, "a type that an argument can have", self.show(ty)));
        }
        let passed = self.types().promoted_argument(ty.unqualified());
        let argument = self.builtin_node(Builtin::VariadicArgument, &[list], passed, span);
        self.convert(argument, ty)
    }

    pub(super) fn variadic_builtin(&mut self, rule: VariadicRule, call: Call) -> Option<ExprId> {
        let span = call.span;
        let (builtin, lists) = match rule {
            VariadicRule::Start if !self.body.as_ref().is_some_and(|body| body.is_variadic) => {
                return self.reject(says::misplaced(span, "`va_start`", "outside a variadic function"));
            }
            // What follows the list is never evaluated, and since C23 means nothing.
            VariadicRule::Start => {
                self.count_arguments(call, 1, usize::MAX)?;
                // Still, the parameter that it names is not unused.
                if let &[_, last] = call.arguments
                    && let cbcc_syntax::ExprKind::Name(name) = self.tree[last].kind
                    && self.scopes.find(name).is_some()
                {
                    self.unevaluated(last);
                }
                (Builtin::VariadicStart, vec![self.value(call.arguments[0])])
            }
            VariadicRule::End => (Builtin::VariadicEnd, self.builtin_operands(call, 1, 1)?),
            VariadicRule::Copy => (Builtin::VariadicCopy, self.builtin_operands(call, 2, 2)?),
            VariadicRule::Pack => {
                return self.reject(says::misplaced(
                    span,
                    "`__builtin_va_arg_pack()`",
                    "outside the arguments of a call",
                ));
            }
            VariadicRule::PackLength => {
                self.count_arguments(call, 0, 0)?;
                let Some(body) = &mut self.body else {
                    return self.reject(says::misplaced(span, "`__builtin_va_arg_pack_len()`", "outside a function"));
                };
                body.uses_pack = true;
                let length = body.pack.len() as i128;
                return Some(self.constant(Type::INT, length, span));
            }
        };
        for &list in &lists {
            self.require_list(list)?;
        }
        Some(self.builtin_node(builtin, &lists, Type::VOID, span))
    }
}
