//! Operations that move the lanes of vectors.

use cbcc_check::typed::{ExprId, ExprKind};
use cbcc_ir::{BinaryOp, Cast, Op, Operand, Scalar};
use cbcc_types::Type;

use super::emit::long;
use super::{Builder, Value};
use crate::representation::{Form, form, value_type};

impl Builder<'_, '_> {
    pub(super) fn splat(&mut self, lane: Operand, lanes: u16) -> Operand {
        let ty = self.type_of(lane).vector(lanes);
        if let Operand::Bits(_, 0) = lane {
            return Operand::Bits(ty, 0);
        }
        let first = self.emit(Op::InsertLane(Box::new([Operand::Undefined(ty), lane, long(0)])));
        self.emit(Op::Shuffle(Box::new(([first, Operand::Undefined(ty)], vec![0; lanes.into()]))))
    }

    /// Reads a lane of a vector that is not an object, without putting it in memory.
    pub(super) fn lane_of_value(&mut self, place: ExprId) -> Option<Operand> {
        let ExprKind::Lane { vector, index } = self.program[place].kind else { return None };
        let ExprKind::Temporary(vector) = self.program[vector].kind else { return None };
        let (vector, lane) = (self.scalar(vector), self.scalar(index));
        Some(self.emit(Op::ExtractLane { vector, lane }))
    }

    pub(super) fn reinterpret(&mut self, value: Value, from: Type, to: Type) -> Value {
        if let (Value::Scalar(value), Form::Scalar) = (value, form(self.types, to)) {
            let (source, target) = (self.type_of(value), value_type(self.types, to));
            if source.bits() == target.bits() && source.scalar != Scalar::Ptr && target.scalar != Scalar::Ptr {
                return Value::Scalar(self.cast(Cast::Bits, value, target));
            }
        }
        let address = self.spill(value, from);
        self.read_at(address, to)
    }

    pub(super) fn shuffle_constant(&mut self, arguments: &[ExprId]) -> Operand {
        let vectors = [self.scalar(arguments[0]), self.scalar(arguments[1])];
        let lanes = arguments[2..].iter().map(|&lane| self.program.constant_bits(lane).unwrap_or(-1) as i32).collect();
        self.emit(Op::Shuffle(Box::new((vectors, lanes))))
    }

    pub(super) fn shuffle(&mut self, arguments: &[ExprId]) -> Operand {
        let operands: Vec<Operand> = arguments.iter().map(|&argument| self.scalar(argument)).collect();
        let (mut vector, ty) = (operands[0], self.type_of(operands[0]));
        if let [first, second, _] = operands[..] {
            vector = self.emit(Op::Shuffle(Box::new(([first, second], (0..2 * i32::from(ty.lanes)).collect()))));
        }
        let (numbers, last) = (operands[operands.len() - 1], self.type_of(vector).lanes - 1);
        (0..u64::from(ty.lanes)).fold(Operand::Undefined(ty), |result, index| {
            let number = self.emit(Op::ExtractLane { vector: numbers, lane: long(index) });
            let lane = self.binary_with(BinaryOp::And, number, last.into());
            let value = self.emit(Op::ExtractLane { vector, lane });
            self.emit(Op::InsertLane(Box::new([result, value, long(index)])))
        })
    }
}
