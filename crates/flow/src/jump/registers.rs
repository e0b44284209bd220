//! The type under which LLVM sees each register of a jump.
//!
//! A jump must have the signature of the function that it leaves, so a segment has one that serves both its
//! parameters and all its gotos. The registers are the same whatever their types.

use cbcc_ir::{BinaryOp, Convention, Op, Operand, Parameter, Signature, Type};
use cbcc_target::JumpConvention;

use super::placement::{Piece, Placement, Register};
use crate::builder::{Builder, long, parameter};

pub struct Registers {
    /// The integer registers, and then the floating-point ones.
    pub types: Vec<Type>,
    pub integers: usize,
    boxes_floats: bool,
}

impl Registers {
    pub fn serving<'p>(
        incoming: Option<&Placement>,
        outgoing: impl IntoIterator<Item = &'p Placement>,
        convention: JumpConvention,
    ) -> Self {
        let (mut integers, mut floats) = (Vec::new(), Vec::new());
        let mut widen = |piece: &Piece, is_incoming: bool| {
            let (types, index) = match piece.register {
                Register::Integer(index) => (&mut integers, index),
                Register::Float(index) => (&mut floats, index),
            };
            let ty = carrier(piece);
            match types.get_mut(index) {
                None => types.push(ty),
                // A pointer that came from an integer would blind alias analysis.
                Some(known) if *known == ty || (is_incoming && ty == Type::PTR) => *known = ty,
                Some(known) => *known = if ty.is_float() { Type::DOUBLE } else { Type::I64 },
            }
        };
        outgoing.into_iter().flat_map(Placement::pieces).for_each(|piece| widen(piece, false));
        incoming.into_iter().flat_map(Placement::pieces).for_each(|piece| widen(piece, true));
        Self { integers: integers.len(), types: [integers, floats].concat(), boxes_floats: convention.boxes_floats }
    }

    /// The contents of the register at `position` when it holds `value`.
    pub fn fill(&self, builder: &mut Builder, position: usize, value: Operand) -> Operand {
        let ty = self.types[position];
        if !(self.boxes_floats && ty == Type::DOUBLE && builder.function.type_of(value).bits() <= 32) {
            return builder.reinterpret(value, ty);
        }
        // The target may know this register as a `float`.
        let left = builder.reinterpret(value, Type::I64);
        let boxed = builder.emit(Op::Binary { op: BinaryOp::Or, left, right: long(u64::MAX << 32) });
        builder.reinterpret(boxed, ty)
    }

    /// What they hold on entry to a function that has them as its first parameters.
    pub fn parameters(&self) -> Vec<Operand> {
        (0..self.types.len()).map(parameter).collect()
    }

    /// A register's place in the signature.
    pub fn position(&self, register: Register) -> usize {
        match register {
            Register::Integer(index) => index,
            Register::Float(index) => self.integers + index,
        }
    }
}

/// Never narrower than 32 bits: LLVM would put such an integer in a register of the C convention.
fn carrier(piece: &Piece) -> Type {
    match (piece.register, piece.ty.bits()) {
        _ if piece.ty == Type::PTR => Type::PTR,
        (Register::Integer(_), ..=32) => Type::I32,
        (Register::Integer(_), _) => Type::I64,
        (Register::Float(_), ..=32) => Type::FLOAT,
        (Register::Float(_), _) => Type::DOUBLE,
    }
}

pub fn signature(types: impl IntoIterator<Item = Type>) -> Signature {
    let parameters = types.into_iter().map(Parameter::plain).collect();
    Signature { convention: Convention::Jump, parameters, ..Signature::default() }
}
