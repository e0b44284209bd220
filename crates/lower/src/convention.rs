//! Spells out the C calling convention for one list of arguments.

use cbcc_check::typed::{Definition, Global};
use cbcc_ir::{self as ir, Mode, Parameter, Scalar, Signature};
use cbcc_types::abi::{Class, INTEGER_REGISTERS, Piece, Placement, VECTOR_REGISTERS};
use cbcc_types::{Kind, Qualifiers, Type};
use smallvec::SmallVec;

use crate::representation::{Form, form, is_signed, natural_align, passed_type, stored_type};
use crate::unit::Unit;

/// The offset and the type of what each register holds. The last may reach past the object's end.
pub type Pieces = SmallVec<[(u64, ir::Type); 2]>;

#[derive(Clone)]
pub enum Transport {
    /// A scalar as itself.
    Direct,
    Pieces(Pieces),
    /// On the stack, or for a result through a hidden first parameter.
    Memory,
}

pub struct Convention {
    pub signature: Signature,
    pub result: Transport,
    /// Each argument, with the position of its first parameter in the signature.
    pub arguments: SmallVec<[(Transport, u32); 6]>,
    /// How many of the signature's parameters are for named arguments.
    pub fixed: u32,
}

impl Convention {
    /// The position in the signature of an argument that is passed as itself.
    pub fn position(&self, argument: u32) -> Option<u32> {
        match self.arguments.get(argument as usize)? {
            &(Transport::Direct, position) => Some(position),
            _ => None,
        }
    }

    fn pointer_parameter(&mut self, argument: u32) -> Option<&mut Parameter> {
        let position = self.position(argument)?;
        Some(&mut self.signature.parameters[position as usize]).filter(|parameter| parameter.ty == ir::Type::PTR)
    }
}

/// How many integer and vector registers an argument takes, unless it goes in memory whatever is free.
pub fn registers_needed(pieces: &[Piece]) -> Option<(u32, u32)> {
    let integers = pieces.iter().filter(|piece| piece.class.is_integer()).count() as u32;
    pieces.iter().all(|piece| piece.class != Class::X87).then_some((integers, pieces.len() as u32 - integers))
}

impl Unit<'_> {
    /// How a function is entered, with what its attributes promise. A segment has none.
    pub fn convention_of(&self, global: &Global) -> Option<Convention> {
        let function = self.types.function(global.ty).filter(|function| !function.is_segment)?;
        let mut convention;
        if let Definition::Function(definition) = &global.definition {
            let parameters = &definition.parameters;
            convention = self.convention(function.result, parameters.iter().map(|&(_, ty)| ty), parameters.len());
            convention.signature.is_variadic = function.is_variadic;
            for (index, &(local, _)) in (0..).zip(parameters) {
                if let Some(parameter) = convention.pointer_parameter(index) {
                    parameter.is_restrict = self.program[local].ty.qualifiers().contains(Qualifiers::RESTRICT);
                }
            }
        } else {
            convention = self.convention(function.result, function.parameters.iter().copied(), usize::MAX);
            convention.signature.is_variadic = function.is_variadic || !function.has_prototype;
        }
        if let Some(attributes) = &global.attributes {
            for &index in &attributes.nonnull {
                if let Some(parameter) = convention.pointer_parameter(index) {
                    parameter.is_nonnull = true;
                }
            }
            if self.types.pointee(function.result).is_some() {
                let result = &mut convention.signature.results[0];
                (result.is_restrict, result.is_nonnull) = (attributes.returns_fresh_memory, attributes.returns_nonnull);
            }
        }
        Some(convention)
    }

    /// The first `named` arguments are those that a prototype names.
    pub fn convention(&self, result: Type, arguments: impl ExactSizeIterator<Item = Type>, named: usize) -> Convention {
        let mut signature = Signature { parameters: Vec::with_capacity(arguments.len()), ..Signature::default() };
        let result = self.result_transport(result, &mut signature);
        let mut free = (INTEGER_REGISTERS - signature.parameters.len() as u32, VECTOR_REGISTERS);
        let mut fixed = signature.parameters.len() as u32;
        let mut transports = SmallVec::new();
        for (index, ty) in arguments.enumerate() {
            let position = signature.parameters.len() as u32;
            let ty = passed_type(self.types, ty);
            transports.push((self.argument_transport(ty, index < named, &mut free, &mut signature), position));
            if index < named {
                fixed = signature.parameters.len() as u32;
            }
        }
        Convention { signature, result, arguments: transports, fixed }
    }

    fn result_transport(&self, ty: Type, signature: &mut Signature) -> Transport {
        if form(self.types, ty) == Form::Void {
            return Transport::Pieces(Pieces::new());
        }
        if let Some(parameter) = self.direct(ty, self.widest_vector()) {
            signature.results.push(parameter);
            return Transport::Direct;
        }
        match self.types.placement(ty, self.widest_vector()) {
            Placement::Registers(pieces) => self.split(&pieces, &mut signature.results),
            Placement::Memory => {
                let (size, align) = (self.types.size(ty), natural_align(self.types, self.types.bare(ty)));
                let mode = Mode::Result { size, align };
                signature.parameters.push(Parameter { mode, is_restrict: true, ..Parameter::plain(ir::Type::PTR) });
                Transport::Memory
            }
        }
    }

    fn argument_transport(&self, ty: Type, is_named: bool, free: &mut (u32, u32), to: &mut Signature) -> Transport {
        let widest_vector = if is_named { self.widest_vector() } else { 16 };
        if let Some(parameter) = self.direct(ty, widest_vector) {
            match parameter.ty {
                ir::Type { scalar: Scalar::X87, .. } => {}
                ir::Type { scalar: Scalar::Int(_) | Scalar::Ptr, lanes: 0 } => free.0 = free.0.saturating_sub(1),
                _ => free.1 = free.1.saturating_sub(1),
            }
            to.parameters.push(Parameter { is_defined: self.options.optimises, ..parameter });
            return Transport::Direct;
        }
        if let Placement::Registers(pieces) = self.types.placement(ty, widest_vector)
            && let Some((integers, vectors)) = registers_needed(&pieces)
            && integers <= free.0
            && vectors <= free.1
        {
            *free = (free.0 - integers, free.1 - vectors);
            return self.split(&pieces, &mut to.parameters);
        }
        let mode = Mode::OnStack { size: self.types.size(ty), align: natural_align(self.types, self.types.bare(ty)) };
        to.parameters.push(Parameter { mode, ..Parameter::plain(ir::Type::PTR) });
        Transport::Memory
    }

    fn widest_vector(&self) -> u64 {
        match (self.options.has_avx512, self.options.has_avx) {
            (true, _) => 64,
            (_, true) => 32,
            _ => 16,
        }
    }

    /// The parameter for a scalar that LLVM itself puts where the ABI wants it.
    #[inline]
    fn direct(&self, ty: Type, widest_vector: u64) -> Option<Parameter> {
        if form(self.types, ty) != Form::Scalar {
            return None;
        }
        let stored = stored_type(self.types, ty);
        let mode = match (self.types.kind(ty), stored.scalar) {
            (Kind::Vector { element, .. }, _) => {
                let fits = (16..=widest_vector).contains(&stored.bytes()) && self.types.size(element) <= 8;
                fits.then_some(Mode::Plain)?
            }
            (_, Scalar::Int(65..)) => return None,
            (_, Scalar::Int(..32)) if is_signed(self.types, ty) => Mode::SignExtend,
            (_, Scalar::Int(..32)) => Mode::ZeroExtend,
            _ => Mode::Plain,
        };
        Some(Parameter { mode, ..Parameter::plain(stored) })
    }

    fn split(&self, pieces: &[Piece], parameters: &mut Vec<Parameter>) -> Transport {
        let ty = |piece: &Piece| match (piece.class, piece.size.next_power_of_two()) {
            (Class::Pointer, _) => ir::Type::PTR,
            (Class::Integer, size) => ir::Type::int(8 * size as u8),
            (Class::X87, _) => ir::Type::of(Scalar::X87),
            (_, ..=2) => ir::Type::of(Scalar::Half),
            (_, 4) => ir::Type::FLOAT,
            // The optimiser sees through a pair of floats, but the fast instruction selector gives up on one.
            (Class::Singles, _) if self.options.optimises => ir::Type::FLOAT.vector(2),
            (_, 8) => ir::Type::DOUBLE,
            (_, size) => ir::Type::DOUBLE.vector(size as u16 / 8),
        };
        parameters.extend(pieces.iter().map(|piece| Parameter::plain(ty(piece))));
        Transport::Pieces(pieces.iter().map(|piece| (piece.offset, ty(piece))).collect())
    }
}
