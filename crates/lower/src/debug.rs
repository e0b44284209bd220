//! Describes types, functions and static variables for a debugger.

use cbcc_check::typed::{Definition, Global, GlobalId, LocalId};
use cbcc_ir::Linkage;
use cbcc_ir::debug::{self, Encoding, Member, Qualifier, StaticVariable, Subprogram, SubprogramId, TypeId};
use cbcc_source::{Location, Symbol};
use cbcc_types::{Kind, Length, Qualifiers, Rank, RecordId, Type};
use rustc_hash::FxHashMap;

use crate::DebugLevel;
use crate::unit::Unit;

const QUALIFIERS: [(Qualifiers, Qualifier); 4] = [
    (Qualifiers::CONST, Qualifier::Const),
    (Qualifiers::VOLATILE, Qualifier::Volatile),
    (Qualifiers::RESTRICT, Qualifier::Restrict),
    (Qualifiers::ATOMIC, Qualifier::Atomic),
];

#[derive(Default)]
pub struct Descriptions {
    /// The module's, while this file adds to it.
    debug: debug::Debug,
    types: FxHashMap<Type, TypeId>,
    subprograms: FxHashMap<GlobalId, SubprogramId>,
    /// Members are described last, so only `__rectype` leads back to a type that is under way.
    unfilled_records: Vec<(RecordId, TypeId)>,
    open_functions: Vec<Type>,
}

impl Unit<'_> {
    pub fn begin_descriptions(&mut self) {
        if self.options.debug != DebugLevel::None {
            self.descriptions.debug = self.module.debug.take().unwrap_or_default();
        }
    }

    pub fn finish_descriptions(&mut self) {
        if self.options.debug == DebugLevel::None {
            return;
        }
        while let Some((record, id)) = self.descriptions.unfilled_records.pop() {
            let described = self.describe_members(record);
            if let debug::Type::Record { members, .. } = &mut self.descriptions.debug.types[id] {
                *members = Some(described);
            }
        }
        if self.options.debug == DebugLevel::Full {
            // One with no tag is there for its constants, and no variable would bring it in.
            for (id, _) in self.types.enums.iter().filter(|(_, enumeration)| enumeration.tag.is_none()) {
                let described = self.describe_enumeration(id);
                let described = self.descriptions.debug.types.push(described);
                self.descriptions.debug.enumerations.push(described);
            }
        }
        self.module.debug = Some(std::mem::take(&mut self.descriptions.debug));
    }

    fn text(&self, name: Option<Symbol>) -> String {
        self.names.text(name.unwrap_or(Symbol::EMPTY)).into_owned()
    }

    pub fn subprogram(&mut self, id: GlobalId) -> SubprogramId {
        if let Some(&subprogram) = self.descriptions.subprograms.get(&id) {
            return subprogram;
        }
        let global = &self.program[id];
        let ty = match self.options.debug {
            DebugLevel::Full => self.describe_type(global.ty),
            _ => self.undescribed_function_type(),
        };
        let location = global.span.start;
        let body = match &global.definition {
            Definition::Function(function) => self.program[function.body].span.start,
            _ => location,
        };
        let (name, is_static) = (self.text(Some(global.name)), global.linkage == Linkage::Internal);
        let subprogram =
            Subprogram { name, ty, is_static, is_segment: self.types.is_segment(global.ty), location, body };
        let subprogram = self.descriptions.debug.subprograms.push(subprogram);
        self.descriptions.subprograms.insert(id, subprogram);
        subprogram
    }

    /// For code that is generated on behalf of `owner`.
    pub fn generated_subprogram(&mut self, name: String, owner: GlobalId) -> SubprogramId {
        let (ty, location) = (self.undescribed_function_type(), self.program[owner].span.start);
        self.descriptions.debug.subprograms.push(Subprogram::generated(name, ty, location))
    }

    fn undescribed_function_type(&mut self) -> TypeId {
        let result = self.describe_type(Type::VOID);
        let ty = debug::Type::Function { result, parameters: Vec::new(), is_variadic: false, has_prototype: false };
        self.descriptions.debug.types.push(ty)
    }

    pub fn describe_static(&mut self, global: &Global) -> Option<StaticVariable> {
        (self.options.debug == DebugLevel::Full).then(|| StaticVariable {
            name: self.text(Some(global.name)),
            ty: self.describe_type(global.ty),
            location: global.span.start,
            owner: global.owner.map(|owner| self.subprogram(owner)),
        })
    }

    pub fn describe_type(&mut self, ty: Type) -> TypeId {
        // LLVM crashes on `_Atomic void` in DWARF 4, which has no such qualifier.
        let untold = if self.types.is_void(ty) { Qualifiers::ACCESS | Qualifiers::ATOMIC } else { Qualifiers::ACCESS };
        let ty = ty.unqualified().with(ty.qualifiers().without(untold));
        if let Some(&id) = self.descriptions.types.get(&ty) {
            return id;
        }
        let alias = self.types.alias(ty);
        let inherited = alias.map_or(Qualifiers::NONE, |alias| alias.ty.qualifiers());
        let own = ty.qualifiers().without(inherited);
        let described = if let Some(&(bit, qualifier)) = QUALIFIERS.iter().find(|(bit, _)| own.contains(*bit)) {
            let inner = ty.unqualified().with(ty.qualifiers().without(bit));
            debug::Type::Qualified(qualifier, self.describe_type(inner))
        } else if let Some(alias) = alias {
            let inner = self.describe_type(alias.ty);
            let Some(name) = alias.name else { return inner };
            debug::Type::Typedef { name: self.text(Some(name)), ty: inner, location: alias.location }
        } else {
            self.describe_bare(ty)
        };
        let id = self.descriptions.debug.types.push(described);
        self.descriptions.types.insert(ty, id);
        if let Kind::Record(record) = self.types.kind(ty)
            && ty == self.types.bare(ty)
            && self.types.records[record].is_complete
        {
            self.descriptions.unfilled_records.push((record, id));
        }
        id
    }

    /// A variable's type. Each array in it whose length is in a hidden variable is described anew, and added to
    /// `lengths`.
    pub fn describe_local_type(&mut self, ty: Type, lengths: &mut Vec<(LocalId, TypeId)>) -> TypeId {
        let (described, holder) = match self.types.kind(ty) {
            _ if !self.types.is_variably_modified(ty) => return self.describe_type(ty),
            Kind::Pointer(to) => (debug::Type::Pointer(self.describe_local_type(to, lengths)), None),
            Kind::Array { element, length } => {
                let holder = if let Length::Variable(local) = length { Some(LocalId::from_u32(local)) } else { None };
                let length = if let Length::Fixed(length) = length { Some(length) } else { None };
                let element = self.describe_local_type(element, lengths);
                (debug::Type::Array { element, length, size: 0, is_vector: false }, holder)
            }
            _ => return self.describe_type(ty),
        };
        let id = self.descriptions.debug.types.push(described);
        lengths.extend(holder.map(|holder| (holder, id)));
        id
    }

    fn describe_bare(&mut self, ty: Type) -> debug::Type {
        let types = self.types;
        let size = types.size(ty);
        let encoding = match types.kind(ty) {
            Kind::Void | Kind::Error => return debug::Type::Void,
            Kind::NullPointer => return debug::Type::Pointer(self.describe_type(Type::VOID)),
            Kind::Pointer(to) => {
                let is_cycle = self.descriptions.open_functions.contains(&types.bare(to));
                return debug::Type::Pointer(self.describe_type(if is_cycle { Type::VOID } else { to }));
            }
            Kind::Array { element, length } => {
                let length = if let Length::Fixed(length) = length { Some(length) } else { None };
                return debug::Type::Array { element: self.describe_type(element), length, size, is_vector: false };
            }
            Kind::Vector { element, lanes } => {
                let (element, length) = (self.describe_type(element), Some(lanes.into()));
                return debug::Type::Array { element, length, size, is_vector: true };
            }
            Kind::Function(id) => {
                let function = &types.functions[id];
                self.descriptions.open_functions.push(ty);
                let mut result = self.describe_type(function.result);
                if function.is_segment {
                    let code = debug::Type::Typedef { name: "__code".into(), ty: result, location: Location::NOWHERE };
                    result = self.descriptions.debug.types.push(code);
                }
                let parameters = function.parameters.iter().map(|&parameter| self.describe_type(parameter)).collect();
                self.descriptions.open_functions.pop();
                let (is_variadic, has_prototype) = (function.is_variadic, function.has_prototype);
                return debug::Type::Function { result, parameters, is_variadic, has_prototype };
            }
            Kind::Record(id) => {
                let record = &types.records[id];
                let (name, is_union, location) = (self.text(record.tag), record.is_union, record.location);
                return debug::Type::Record { name, is_union, size, members: None, location };
            }
            Kind::Enum(id) => return self.describe_enumeration(id),
            Kind::Float(_) => Encoding::Float,
            Kind::Complex(_) => Encoding::Complex,
            Kind::Integer(integer) => match (integer.rank, integer.is_signed) {
                (Rank::Bool, _) => Encoding::Boolean,
                (Rank::Char | Rank::PlainChar, true) => Encoding::SignedCharacter,
                (Rank::Char | Rank::PlainChar, false) => Encoding::UnsignedCharacter,
                (_, true) => Encoding::Signed,
                (_, false) => Encoding::Unsigned,
            },
        };
        debug::Type::Base { name: types.display(ty, self.names), size, encoding }
    }

    fn describe_enumeration(&mut self, id: cbcc_types::EnumId) -> debug::Type {
        let enumeration = &self.types.enums[id];
        let underlying = enumeration.underlying.unwrap_or(Type::UNSIGNED);
        debug::Type::Enumeration {
            name: self.text(enumeration.tag),
            base: self.describe_type(underlying),
            size: self.types.size(underlying),
            constants: enumeration.constants.iter().map(|&(name, value)| (self.text(Some(name)), value)).collect(),
            location: enumeration.location,
        }
    }

    fn describe_members(&mut self, record: RecordId) -> Vec<Member> {
        let types = self.types;
        let fields = types.records[record].fields().map(|field| &types.fields[field]);
        let describe = |field: &cbcc_types::Field| Member {
            name: self.text(field.name),
            ty: self.describe_type(field.ty),
            bit_offset: field.offset.wrapping_mul(8) + field.bits.map_or(0, |bits| bits.shift.into()),
            bit_size: field.bits.map_or(types.size(field.ty).wrapping_mul(8), |bits| bits.width.into()),
            is_bit_field: field.bits.is_some(),
            location: field.location,
        };
        fields.filter(|field| !field.is_padding()).map(describe).collect()
    }
}
