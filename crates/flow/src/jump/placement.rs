//! Which register, or which bytes of the argument area, each argument of a jump takes.
//!
//! Invariant: an argument's place depends only on it and on those before it.

use cbcc_ir::{Function, Jump, Passing, SegmentParameter, Shape, Type, Word};
use cbcc_target::JumpConvention;
use smallvec::{SmallVec, smallvec};

/// A scalar argument, or one word of an argument in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub register: Register,
    /// Where it lies in its argument.
    pub offset: u64,
    /// Covers its bytes and no more.
    pub ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    Integer(usize),
    Float(usize),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Place {
    Registers(SmallVec<[Piece; 2]>),
    /// At this offset.
    Area(u64),
}

pub struct Placement {
    /// One for each argument.
    pub places: Vec<Place>,
    /// How many bytes of the area they take.
    pub area: u64,
    convention: JumpConvention,
    integers: usize,
    floats: usize,
}

impl Placement {
    fn new(convention: JumpConvention) -> Self {
        Self { places: Vec::new(), area: 0, convention, integers: 0, floats: 0 }
    }

    pub fn of_parameters(parameters: &[SegmentParameter], convention: JumpConvention) -> Self {
        let mut placement = Self::new(convention);
        for parameter in parameters {
            match &parameter.passing {
                Passing::Scalar(ty) => placement.add_scalar(*ty),
                Passing::Memory(shape) => placement.add_memory(shape),
            }
        }
        placement
    }

    pub fn of_jump(jump: &Jump, function: &Function, convention: JumpConvention) -> Self {
        let mut placement = Self::new(convention);
        for argument in &jump.arguments {
            match &argument.memory {
                None => placement.add_scalar(function.type_of(argument.operand)),
                Some((shape, _)) => placement.add_memory(shape),
            }
        }
        placement
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.places.iter().flat_map(|place| if let Place::Registers(pieces) = place { &pieces[..] } else { &[] })
    }

    fn add_scalar(&mut self, ty: Type) {
        if !self.has_room(usize::from(!ty.is_float()), usize::from(ty.is_float())) {
            return self.add_to_area(ty.bytes());
        }
        let piece = Piece { register: self.take(ty.is_float()), offset: 0, ty };
        self.places.push(Place::Registers(smallvec![piece]));
    }

    fn add_memory(&mut self, shape: &Shape) {
        let floats = shape.words.iter().filter(|&&word| word == Word::Float).count();
        if shape.size > 8 * shape.words.len() as u64 || !self.has_room(shape.words.len() - floats, floats) {
            return self.add_to_area(shape.size);
        }
        let piece = |(offset, &word): (u64, &Word)| {
            let ty = match (word, shape.size - offset) {
                (Word::Pointer, 8..) => Type::PTR,
                (Word::Float, 8..) => Type::DOUBLE,
                (Word::Float, 4) => Type::FLOAT,
                (_, left) => Type::int(8 * left.min(8) as u8),
            };
            Piece { register: self.take(word == Word::Float), offset, ty }
        };
        let pieces = (0..).step_by(8).zip(&shape.words).map(piece).collect();
        self.places.push(Place::Registers(pieces));
    }

    fn has_room(&self, integers: usize, floats: usize) -> bool {
        self.integers + integers <= self.convention.integer_registers as usize
            && self.floats + floats <= self.convention.float_registers as usize
    }

    fn take(&mut self, is_float: bool) -> Register {
        let taken = if is_float { &mut self.floats } else { &mut self.integers };
        *taken += 1;
        if is_float { Register::Float(*taken - 1) } else { Register::Integer(*taken - 1) }
    }

    fn add_to_area(&mut self, size: u64) {
        self.places.push(Place::Area(self.area));
        self.area = self.area.saturating_add(size.next_multiple_of(8));
    }
}
