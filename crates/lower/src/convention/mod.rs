//! Spells out the C calling convention for one list of arguments.

mod aarch64;
mod riscv64;
pub mod x86_64;

use cbcc_check::typed::{Definition, Global};
use cbcc_ir::{self as ir, Align, Mode, Parameter, Scalar, Signature, Word};
use cbcc_target::Architecture;
use cbcc_types::{Qualifiers, Type};
use smallvec::{SmallVec, smallvec};

use crate::representation::{Form, form, is_signed, natural_align, passed_type, stored_type, words};
use crate::unit::Unit;

/// The offset and the type of what each register holds. It may reach past the object's end.
pub type Pieces = SmallVec<[(u64, ir::Type); 2]>;

#[derive(Clone)]
pub enum Transport {
    /// A scalar as itself.
    Direct,
    Pieces(Pieces),
    /// On the stack or by reference, or for a result through a hidden first parameter.
    Memory,
}

/// What a target's rules choose for a value.
enum Carrier {
    /// A scalar that LLVM itself puts where the ABI wants it.
    Itself,
    Pieces(Pieces),
    Stack,
    Reference,
}

/// How many registers of each kind the arguments so far have used up. It may count past the last.
#[derive(Default)]
struct Taken {
    integers: u32,
    floats: u32,
}

pub struct Convention {
    pub signature: Signature,
    pub result: Transport,
    /// Each argument, with the position of its first parameter in the signature. Parameters between are padding.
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
        let architecture = self.types.target.architecture;
        let mut fixed = signature.parameters.len() as u32;
        // AArch64 has a register apart for the result's address.
        let mut taken = Taken { integers: if architecture == Architecture::AArch64 { 0 } else { fixed }, floats: 0 };
        let mut transports = SmallVec::new();
        for (index, ty) in arguments.enumerate() {
            let (ty, parameters) = (passed_type(self.types, ty), &mut signature.parameters);
            let carrier = match architecture {
                Architecture::X86_64 => self.x86_64_argument(ty, index < named, &mut taken),
                Architecture::AArch64 => self.aarch64_argument(ty, &mut taken, parameters),
                Architecture::RiscV64 => self.riscv64_argument(ty, index < named, &mut taken),
            };
            let position = parameters.len();
            let transport = self.carry(carrier, ty, parameters);
            if let Transport::Direct = transport {
                parameters[position].is_defined = self.options.optimises;
            }
            transports.push((transport, position as u32));
            if index < named {
                fixed = parameters.len() as u32;
            }
        }
        Convention { signature, result, arguments: transports, fixed }
    }

    fn result_transport(&self, ty: Type, signature: &mut Signature) -> Transport {
        if form(self.types, ty) == Form::Void {
            return Transport::Pieces(Pieces::new());
        }
        let in_registers = match self.types.target.architecture {
            Architecture::X86_64 => self.x86_64_result(ty),
            Architecture::AArch64 => self.aarch64_result(ty),
            Architecture::RiscV64 => self.riscv64_result(ty),
        };
        match in_registers {
            Some(carrier) => self.carry(carrier, ty, &mut signature.results),
            None => {
                let (size, align) = self.extent(ty);
                let mode = Mode::Result { size, align };
                signature.parameters.push(Parameter { mode, is_restrict: true, ..Parameter::plain(ir::Type::PTR) });
                Transport::Memory
            }
        }
    }

    fn extent(&self, ty: Type) -> (u64, Align) {
        (self.types.size(ty), natural_align(self.types, self.types.bare(ty)))
    }

    /// Appends the parameters that carry a value.
    #[inline]
    fn carry(&self, carrier: Carrier, ty: Type, parameters: &mut Vec<Parameter>) -> Transport {
        match carrier {
            Carrier::Itself => {
                parameters.push(self.scalar_parameter(stored_type(self.types, ty), is_signed(self.types, ty)));
                Transport::Direct
            }
            Carrier::Pieces(pieces) => {
                parameters.extend(pieces.iter().map(|&(_, ty)| Parameter::plain(ty)));
                Transport::Pieces(pieces)
            }
            Carrier::Stack | Carrier::Reference => {
                let (size, align) = self.extent(ty);
                let is_copied = matches!(carrier, Carrier::Reference);
                let mode = if is_copied { Mode::Copied { size, align } } else { Mode::OnStack { size, align } };
                parameters.push(Parameter { mode, is_restrict: is_copied, ..Parameter::plain(ir::Type::PTR) });
                Transport::Memory
            }
        }
    }

    /// Where 32-bit integers are extended, it is with their top bit, whatever their type.
    #[inline]
    pub fn scalar_parameter(&self, ty: ir::Type, is_signed: bool) -> Parameter {
        let mode = match ty {
            ir::Type { scalar: Scalar::Int(bits), lanes: 0 } if bits < self.types.target.extends_below => {
                if is_signed || bits == 32 { Mode::SignExtend } else { Mode::ZeroExtend }
            }
            _ => Mode::Plain,
        };
        Parameter { mode, ..Parameter::plain(ty) }
    }

    /// Up to 16 bytes, as integer registers hold them. LLVM starts a pair at an even register where it must.
    fn integer_words(&self, ty: Type, is_pair: bool) -> Carrier {
        let size = self.types.size(ty);
        if is_pair && size > 8 {
            return Carrier::Pieces(smallvec![(0, ir::Type::I128)]);
        }
        let piece = |(offset, word): (u64, Word)| match (word, size - offset) {
            (Word::Pointer, 8..) => (offset, ir::Type::PTR),
            (_, left) => (offset, ir::Type::int(8 * left.min(8).next_power_of_two() as u8)),
        };
        Carrier::Pieces((0..).step_by(8).zip(words(self.types, ty)).map(piece).collect())
    }
}
