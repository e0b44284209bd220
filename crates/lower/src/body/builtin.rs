//! Built-in functions.

use cbcc_check::typed::{Bit, Builtin, Classify, ExprId, Math, Overflow};
use cbcc_ir::{self as ir, Align, BinaryOp, Cast, Op, Operand, Predicate, Terminator};
use cbcc_types::Type;
use smallvec::SmallVec;

use super::emit::{FALSE, TRUE, int, long};
use super::{Address, Builder, Value};
use crate::representation::{Form, form, value_type};

const PTR: ir::Type = ir::Type::PTR;

fn math_intrinsic(math: Math) -> &'static str {
    match math {
        Math::Absolute => "llvm.fabs",
        Math::CopySign => "llvm.copysign",
        Math::Floor => "llvm.floor",
        Math::Ceiling => "llvm.ceil",
        Math::Truncate => "llvm.trunc",
        Math::Round => "llvm.round",
        Math::RoundToCurrent => "llvm.rint",
        Math::RoundQuietly => "llvm.nearbyint",
        Math::Minimum => "llvm.minnum",
        Math::Maximum => "llvm.maxnum",
        Math::SquareRoot => "llvm.sqrt",
        Math::FusedMultiplyAdd => "llvm.fma",
    }
}

fn constant_of(operand: Option<&Operand>, default: u64) -> u64 {
    if let Some(&Operand::Bits(_, bits)) = operand { bits } else { default }
}

impl Builder<'_, '_> {
    #[inline(never)]
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId], ty: Type) -> Value {
        let result = match builtin {
            Builtin::Atomic(atomic) => return self.atomic_builtin(atomic, arguments),
            Builtin::Complex => return Value::Complex([self.scalar(arguments[0]), self.scalar(arguments[1])]),
            Builtin::VariadicArgument => {
                let list = Address::new(self.scalar(arguments[0]), Align::WORD);
                return self.variadic_argument(list, ty);
            }
            Builtin::Overflow(op) => self.overflow(op, arguments),
            Builtin::ShuffleConstant => self.shuffle_constant(arguments),
            Builtin::Shuffle => self.shuffle(arguments),
            Builtin::ConvertVector => {
                let vector = self.scalar(arguments[0]);
                self.convert_real(vector, self.program[arguments[0]].ty, ty)
            }
            Builtin::Pending => self.pending_jump(arguments[0]),
            Builtin::ChainData => self.emit(Op::ChainData),
            Builtin::IsConstant => self.is_constant_to_optimiser(arguments[0]),
            _ => {
                let location = self.site.location;
                let operands: SmallVec<[Operand; 4]> =
                    arguments.iter().map(|&argument| self.scalar(argument)).collect();
                self.site.location = location;
                match self.scalar_builtin(builtin, &operands) {
                    Some(result) => result,
                    None => return self.undefined(ty),
                }
            }
        };
        match (form(self.types, ty), self.type_of(result)) {
            (Form::Void, _) => Value::Void,
            (_, ir::Type { scalar: ir::Scalar::Int(_), lanes: 0 }) => {
                Value::Scalar(self.resize(result, value_type(self.types, ty), false))
            }
            _ => Value::Scalar(result),
        }
    }

    /// Those that need no more than the values of their arguments. An integer result may have any width.
    fn scalar_builtin(&mut self, builtin: Builtin, operands: &[Operand]) -> Option<Operand> {
        Some(match builtin {
            Builtin::Math(math) => self.uniform_intrinsic(math_intrinsic(math), operands),
            Builtin::Bit(bit) => self.bit_builtin(bit, operands[0]),
            Builtin::Classify(class) => self.classify(class, operands[0]),
            Builtin::IsUnordered => self.compare(Predicate::FloatUnordered, operands[0], operands[1]),
            Builtin::IsLessOrGreater => self.compare(Predicate::FloatLessOrGreater, operands[0], operands[1]),
            Builtin::Expect => match operands[..] {
                [value @ Operand::Value(_), expected @ Operand::Bits(..), ..] if self.options.optimises => {
                    self.uniform_intrinsic("llvm.expect", &[value, expected])
                }
                _ => operands[0],
            },
            Builtin::ObjectSize { is_dynamic } => match constant_of(operands.get(1), 0) {
                // LLVM knows no subobjects, so it has no lower bound for one.
                3 => long(0),
                kind => {
                    let flag = |is_set: bool| if is_set { TRUE } else { FALSE };
                    let arguments = [operands[0], flag(kind == 2), TRUE, flag(is_dynamic)];
                    self.intrinsic("llvm.objectsize", &[ir::Type::I64, PTR], &arguments, &[ir::Type::I64])[0]
                }
            },
            Builtin::AssumeAligned => self.assume_aligned(operands),
            Builtin::Alloca => {
                self.scopes.keep_stack();
                let align = Align::new(constant_of(operands.get(1), 1).max(self.types.target.largest_align));
                self.emit(Op::Allocate { size: operands[0], align })
            }
            Builtin::MemoryCopy | Builtin::MemoryMove => {
                let name = if builtin == Builtin::MemoryCopy { "llvm.memcpy" } else { "llvm.memmove" };
                self.intrinsic(name, &[PTR, PTR, ir::Type::I64], &[operands[0], operands[1], operands[2], FALSE], &[]);
                operands[0]
            }
            Builtin::MemorySet => {
                let byte = self.resize(operands[1], ir::Type::I8, false);
                self.intrinsic("llvm.memset", &[PTR, ir::Type::I64], &[operands[0], byte, operands[2], FALSE], &[]);
                operands[0]
            }
            Builtin::FrameAddress => self.frame_address(constant_of(operands.first(), 0)),
            Builtin::ReturnAddress => {
                self.intrinsic("llvm.returnaddress", &[], &[int(constant_of(operands.first(), 0))], &[PTR])[0]
            }
            Builtin::SetJump => self.set_jump(operands[0]),
            _ => {
                self.void_builtin(builtin, operands);
                return None;
            }
        })
    }

    fn void_builtin(&mut self, builtin: Builtin, operands: &[Operand]) {
        match builtin {
            Builtin::Prefetch => {
                let (writes, locality) = (constant_of(operands.get(1), 0) & 1, constant_of(operands.get(2), 3).min(3));
                self.intrinsic("llvm.prefetch", &[PTR], &[operands[0], int(writes), int(locality), int(1)], &[]);
            }
            Builtin::Unreachable => self.terminate(Terminator::Unreachable),
            Builtin::Trap => self.trap(),
            Builtin::DebugTrap => _ = self.intrinsic("llvm.debugtrap", &[], &[], &[]),
            Builtin::LongJump => self.long_jump(operands[0]),
            Builtin::VariadicStart => self.effect(Op::StartVariadic(operands[0])),
            Builtin::VariadicCopy => {
                let size = self.types.target.variadic_list.size();
                self.copy(Address::new(operands[0], Align::WORD), Address::new(operands[1], Align::WORD), size);
            }
            Builtin::VariadicEnd => {}
            _ => unreachable!("{builtin:?} has a result"),
        }
    }

    pub(super) fn frame_address(&mut self, depth: u64) -> Operand {
        self.intrinsic("llvm.frameaddress", &[PTR], &[int(depth)], &[PTR])[0]
    }

    fn is_constant_to_optimiser(&mut self, argument: ExprId) -> Operand {
        if self.program.constant_bits(argument).is_some() {
            return TRUE;
        }
        if !self.options.optimises {
            return FALSE;
        }
        match self.value(argument) {
            Value::Scalar(value) => {
                self.intrinsic("llvm.is.constant", &[self.type_of(value)], &[value], &[ir::Type::BOOL])[0]
            }
            _ => FALSE,
        }
    }

    fn assume_aligned(&mut self, operands: &[Operand]) -> Operand {
        let align = constant_of(operands.get(1), 1);
        if self.options.optimises && align.is_power_of_two() {
            let mut address = self.cast(Cast::PointerToInteger, operands[0], ir::Type::I64);
            if let Some(&offset) = operands.get(2) {
                let offset = self.resize(offset, ir::Type::I64, true);
                address = self.binary(BinaryOp::Subtract, address, offset);
            }
            let excess = self.binary(BinaryOp::And, address, long(align - 1));
            let is_aligned = self.compare(Predicate::Equal, excess, long(0));
            self.intrinsic("llvm.assume", &[], &[is_aligned], &[]);
        }
        operands[0]
    }

    fn bit_builtin(&mut self, bit: Bit, value: Operand) -> Operand {
        let ty = self.type_of(value);
        match bit {
            Bit::LeadingZeros => self.uniform_intrinsic("llvm.ctlz", &[value, TRUE]),
            Bit::TrailingZeros => self.uniform_intrinsic("llvm.cttz", &[value, TRUE]),
            Bit::Population => self.uniform_intrinsic("llvm.ctpop", &[value]),
            Bit::ByteSwap if ty.bits() <= 8 => value,
            Bit::ByteSwap => self.uniform_intrinsic("llvm.bswap", &[value]),
            Bit::Absolute => self.uniform_intrinsic("llvm.abs", &[value, if self.wraps_signed { FALSE } else { TRUE }]),
            Bit::Parity => {
                let count = self.uniform_intrinsic("llvm.ctpop", &[value]);
                self.binary_with(BinaryOp::And, count, 1)
            }
            Bit::FirstSet => {
                let zeros = self.uniform_intrinsic("llvm.cttz", &[value, TRUE]);
                let position = self.binary_with(BinaryOp::Add, zeros, 1);
                let is_zero = self.truth_of(Value::Scalar(value), false);
                self.select(is_zero, Operand::Bits(ty, 0), position)
            }
            Bit::RedundantSignBits => {
                let sign = self.binary_with(BinaryOp::ArithmeticShiftRight, value, (ty.bits() - 1).into());
                let magnitude = self.binary(BinaryOp::Xor, value, sign);
                let zeros = self.uniform_intrinsic("llvm.ctlz", &[magnitude, FALSE]);
                self.binary_with(BinaryOp::Subtract, zeros, 1)
            }
        }
    }

    fn classify(&mut self, class: Classify, value: Operand) -> Operand {
        let ty = self.type_of(value);
        // From the lowest bit: the two NaNs, then the classes in order from negative to positive infinity.
        let mask = match class {
            Classify::IsSignalingNan => 0b00_0000_0001,
            Classify::IsNan => 0b00_0000_0011,
            Classify::IsInfinite => 0b10_0000_0100,
            Classify::IsFinite => 0b01_1111_1000,
            Classify::IsNormal => 0b01_0000_1000,
            Classify::IsZero => 0b00_0110_0000,
            Classify::SignBit => {
                let integer = ir::Type::int(ty.bits() as u8);
                let bits = self.cast(Cast::Bits, value, integer);
                return self.compare(Predicate::SignedLess, bits, Operand::Bits(integer, 0));
            }
        };
        self.intrinsic("llvm.is.fpclass", &[ty], &[value, int(mask)], &[ir::Type::BOOL])[0]
    }

    /// Works in the narrowest type that holds every value of all three.
    fn overflow(&mut self, op: Overflow, arguments: &[ExprId]) -> Operand {
        let operands = [self.scalar(arguments[0]), self.scalar(arguments[1])];
        let mut place = self.pointee(arguments[2]);
        place.address.is_volatile |= place.ty.is_volatile();
        let integers = [self.program[arguments[0]].ty, self.program[arguments[1]].ty, place.ty]
            .map(|ty| self.types.integer(ty).map_or((64, false), |integer| (integer.bits, integer.is_signed)));
        let is_signed = integers.iter().any(|&(_, is_signed)| is_signed);
        let width = integers.iter().map(|&(bits, has_sign)| bits + u8::from(is_signed && !has_sign)).fold(8, u8::max);
        let wide = ir::Type::int(width);
        let operands = [0, 1].map(|index| self.resize(operands[index], wide, integers[index].1));
        let names = match op {
            Overflow::Add => ["llvm.uadd.with.overflow", "llvm.sadd.with.overflow"],
            Overflow::Subtract => ["llvm.usub.with.overflow", "llvm.ssub.with.overflow"],
            Overflow::Multiply => ["llvm.umul.with.overflow", "llvm.smul.with.overflow"],
        };
        let results = self.intrinsic(names[usize::from(is_signed)], &[wide], &operands, &[wide, ir::Type::BOOL]);
        let (bits, has_sign) = integers[2];
        let narrow = self.resize(results[0], ir::Type::int(bits), false);
        self.write(&place, Value::Scalar(narrow));
        if bits == width {
            return results[1];
        }
        let back = self.resize(narrow, wide, has_sign);
        let is_cut = self.compare(Predicate::NotEqual, back, results[0]);
        self.binary(BinaryOp::Or, results[1], is_cut)
    }
}
