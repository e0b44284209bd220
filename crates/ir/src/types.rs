//! The types of values. Aggregates live in memory and have none.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// An integer of this many bits, without a sign of its own.
    Int(u8),
    Ptr,
    Half,
    Float,
    Double,
    X87,
    Quad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub scalar: Scalar,
    /// Zero unless this is a vector.
    pub lanes: u16,
}

impl Type {
    pub const BOOL: Self = Self::int(1);
    pub const I8: Self = Self::int(8);
    pub const I16: Self = Self::int(16);
    pub const I32: Self = Self::int(32);
    pub const I64: Self = Self::int(64);
    pub const I128: Self = Self::int(128);
    pub const PTR: Self = Self::of(Scalar::Ptr);
    pub const FLOAT: Self = Self::of(Scalar::Float);
    pub const DOUBLE: Self = Self::of(Scalar::Double);

    pub const fn of(scalar: Scalar) -> Self {
        Self { scalar, lanes: 0 }
    }

    pub const fn int(bits: u8) -> Self {
        Self::of(Scalar::Int(bits))
    }

    pub const fn vector(self, lanes: u16) -> Self {
        Self { scalar: self.scalar, lanes }
    }

    pub fn is_float(self) -> bool {
        !matches!(self.scalar, Scalar::Int(_) | Scalar::Ptr)
    }

    pub fn bits(self) -> u32 {
        let lane = match self.scalar {
            Scalar::Int(bits) => bits.into(),
            Scalar::Half => 16,
            Scalar::Float => 32,
            Scalar::Ptr | Scalar::Double => 64,
            Scalar::X87 => 80,
            Scalar::Quad => 128,
        };
        lane * u32::from(self.lanes.max(1))
    }

    /// The bytes that a load or a store touches.
    pub fn bytes(self) -> u64 {
        self.bits().div_ceil(8).into()
    }
}

/// A power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    pub const BYTE: Self = Self::new(1);
    pub const WORD: Self = Self::new(8);

    pub const fn new(bytes: u64) -> Self {
        Self(bytes.trailing_zeros() as u8)
    }

    pub const fn bytes(self) -> u64 {
        1 << self.0
    }

    /// What is known of an address `offset` bytes further on.
    pub fn at(self, offset: u64) -> Self {
        Self::new(self.bytes() | offset)
    }
}
