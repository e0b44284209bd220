//! The built-in functions behind the macros of `<cbc/meta.h>`.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_types::Type;

use super::Call;
use crate::checker::Checker;
use crate::typed::{Builtin, ExprId, ExprKind};

#[derive(Clone, Copy)]
pub(super) enum MetaRule {
    Pending,
    DescribeType,
    ChainData,
}

impl Checker<'_> {
    pub(super) fn meta_builtin(&mut self, rule: MetaRule, call: Call) -> Option<ExprId> {
        match rule {
            MetaRule::Pending => {
                let [written] = self.exact_operands(call)?;
                let is_segment =
                    |callee| self.types().pointee(self.ty(callee)).is_some_and(|to| self.types().is_segment(to));
                if !matches!(self.program[written].kind, ExprKind::Call { callee, .. } if is_segment(callee)) {
                    return self.reject(says::not_a_segment_call(self.span(written)));
                }
                self.metas.has_pending = true;
                Some(self.builtin_node(Builtin::Pending, &[written], Type::VOID_POINTER, call.span))
            }
            MetaRule::DescribeType => {
                self.count_arguments(call, 1, 1)?;
                let operand = self.unevaluated(call.arguments[0]);
                let ty = self.ty(operand);
                if !self.types().is_complete(ty) || self.types().has_variable_size(ty) || self.is_error(operand) {
                    return self.reject_type(operand, "an object of constant size");
                }
                let object = self.describe_type(ty).object;
                let place = self.make(ExprKind::Global(object), self.program[object].ty, call.span);
                Some(self.decay(place))
            }
            MetaRule::ChainData => {
                self.count_arguments(call, 0, 0)?;
                if !self.body.as_ref().is_some_and(|body| body.is_segment) {
                    return self.reject(says::misplaced(call.span, "`cbc_chain_data`", "outside a segment"));
                }
                let (arguments, builtin) = (self.argument_list(&[]), Builtin::ChainData);
                Some(self.make(ExprKind::Builtin { builtin, arguments }, Type::VOID_POINTER, call.span))
            }
        }
    }
}
