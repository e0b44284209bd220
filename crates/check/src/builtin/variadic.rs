//! `va_list` and what is done with one.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::Span;
use cbcc_syntax as syntax;
use cbcc_target::{ListMember, VariadicList};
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
        let (state, is_in_array) = match self.options.target.variadic_list {
            VariadicList::Pointer => (Type::VOID_POINTER, false),
            VariadicList::Record { tag, members, is_in_array } => (self.list_record(tag, members), is_in_array),
        };
        let types = &mut self.program.types;
        self.builtins.list_state = Some(state);
        self.builtins.list_parameter = Some(if is_in_array { types.pointer(state) } else { state });
        if is_in_array { types.array(state, Length::Fixed(1)) } else { state }
    }

    fn list_record(&mut self, tag: &str, members: &[(&str, ListMember)]) -> Type {
        let span = Span::NOWHERE;
        let declare = |&(name, member): &(&str, ListMember)| {
            let ty = match member {
                ListMember::Unsigned => Type::UNSIGNED,
                ListMember::Int => Type::INT,
                ListMember::Pointer => Type::VOID_POINTER,
            };
            let name = Some(self.names.intern(name.as_bytes()));
            FieldDeclaration { name, ty, width: None, align: None, is_packed: false, span }
        };
        let members: Vec<FieldDeclaration> = members.iter().map(declare).collect();
        let types = &mut self.program.types;
        let record = types.new_record(Some(self.names.intern(tag.as_bytes())), false, span.start);
        if let Kind::Record(id) = types.kind(record) {
            types.define_record(id, &members, Packing::default());
        }
        record
    }

    /// The address of a list's state. A `va_list` that is an array decays to that, and any other must be a place.
    fn list_address(&mut self, written: syntax::ExprId) -> Option<ExprId> {
        let state = self.builtins.list_state;
        if self.builtins.list_parameter == state {
            let list = self.expression(written);
            if Some(self.types().bare(self.ty(list))) != state {
                return self.reject_type(list, "a `va_list`");
            }
            return Some(self.address_of(list, self.span(list))).filter(|&address| !self.is_error(address));
        }
        let list = self.value(written);
        let pointee = self.types().pointee(self.ty(list)).map(|record| self.types().bare(record));
        if pointee == state { Some(list) } else { self.reject_type(list, "a `va_list`") }
    }

    pub fn va_arg(&mut self, list: syntax::ExprId, ty: Type, span: Span) -> ExprId {
        let Some(list) = self.list_address(list) else { return self.error(span) };
        if self.types().is_error(ty) || !self.require_complete(ty, "this argument", span) {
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
        let (builtin, lists, most) = match rule {
            VariadicRule::Start if !self.body.as_ref().is_some_and(|body| body.is_variadic) => {
                return self.reject(says::misplaced(span, "`va_start`", "outside a variadic function"));
            }
            // What follows the list is never evaluated, and since C23 means nothing.
            VariadicRule::Start => {
                // Still, the parameter that it names is not unused.
                if let &[_, last] = call.arguments
                    && let syntax::ExprKind::Name(name) = self.tree[last].kind
                    && self.scopes.find(name).is_some()
                {
                    self.unevaluated(last);
                }
                (Builtin::VariadicStart, 1, usize::MAX)
            }
            VariadicRule::End => (Builtin::VariadicEnd, 1, 1),
            VariadicRule::Copy => (Builtin::VariadicCopy, 2, 2),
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
        self.count_arguments(call, lists, most)?;
        let lists: Vec<ExprId> =
            call.arguments[..lists].iter().map(|&list| self.list_address(list)).collect::<Option<_>>()?;
        Some(self.builtin_node(builtin, &lists, Type::VOID, span))
    }
}
