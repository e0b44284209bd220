//! Finds, reads and writes the objects that expressions designate.

use cbcc_check::typed::{ExprId, ExprKind, GlobalId, LocalId};
use cbcc_ir::{self as ir, Access, Align, BinaryOp, Cast, Op, Operand};
use cbcc_source::Symbol;
use cbcc_types::{BitField, FieldId, Type};
use cranelift_entity::EntityRef;

use super::emit::{ones, plain_access};
use super::{Address, Builder, Home, Value};
use crate::alias::Path;
use crate::representation::{Form, form, is_signed, natural_align, object_align, stored_type, value_type};

#[derive(Clone, Copy)]
pub struct Place {
    pub address: Address,
    pub ty: Type,
    pub path: Path,
    /// The member that it is, or is an element of.
    pub field: Option<FieldId>,
    /// With these, the address is that of the unit.
    pub bits: Option<BitField>,
}

impl Place {
    /// Memory about which alias analysis is told nothing.
    pub fn untyped(address: Address, ty: Type) -> Self {
        Self { address, ty, path: Path::Untyped, field: None, bits: None }
    }
}

impl Builder<'_, '_> {
    pub(super) fn place(&mut self, id: ExprId) -> Place {
        let expression = &self.program[id];
        let ty = expression.ty;
        let alone = |address: Address| Place { path: Path::Alone, ..Place::untyped(address, ty) };
        let mut place = match expression.kind {
            ExprKind::Local(local) => self.variable(local),
            ExprKind::Global(global) => alone(self.global_address(global)),
            ExprKind::Literal { local, initializer } => {
                let place = self.variable(local);
                self.initialize(place, initializer);
                place
            }
            ExprKind::Dereference(pointer) => self.pointee(pointer),
            ExprKind::Member { record, field: id } => {
                let (record, field) = (self.place(record), &self.types.fields[id]);
                let path = self.unit.member_path(record.path, record.ty, field);
                Place { address: record.address.plus(field.offset), ty, path, field: Some(id), bits: field.bits }
            }
            ExprKind::Lane { vector, index } => {
                let (vector, index) = (self.place(vector), self.scalar(index));
                Place::untyped(self.element(vector.address, index, self.types.size(ty)), ty)
            }
            ExprKind::Half { complex, is_imaginary } => {
                let address = self.place(complex).address;
                Place::untyped(address.plus(u64::from(is_imaginary) * self.types.size(ty)), ty)
            }
            ExprKind::Temporary(value) => Place::untyped(self.evaluate_to_temporary(value), ty),
            _ => Place::untyped(self.evaluate_to_temporary(id), ty),
        };
        place.ty = ty;
        place.address.is_volatile |= ty.is_volatile();
        place
    }

    /// What a pointer points to. Where it is plainly part of an object, what is known of that object carries over.
    pub(super) fn pointee(&mut self, pointer: ExprId) -> Place {
        let expression = &self.program[pointer];
        let ty = self.types.pointee(expression.ty).unwrap_or(Type::VOID);
        match expression.kind {
            ExprKind::Address(object) => {
                let object = self.place(object);
                let is_whole = object.ty.unqualified() == ty.unqualified();
                let path = if is_whole { object.path } else { self.unit.element_path(object.path, object.ty) };
                Place { ty, path, ..object }
            }
            ExprKind::Advance { pointer, index } => {
                let (first, index) = (self.pointee(pointer), self.scalar(index));
                let mut address = self.element(first.address, index, self.stride(ty));
                if self.types.has_variable_size(ty) {
                    address.align = first.address.align.min(natural_align(self.types, ty));
                }
                Place { address, ty, path: self.unit.element_path(first.path, ty), ..first }
            }
            _ => {
                let address = Address::new(self.scalar(pointer), natural_align(self.types, ty));
                Place { path: Path::Alone, ..Place::untyped(address, ty) }
            }
        }
    }

    /// The bytes in one step of a pointer to `element`.
    pub(super) fn stride(&self, element: Type) -> u64 {
        if self.types.has_variable_size(element) { 1 } else { self.types.size(element) }
    }

    fn element(&mut self, first: Address, index: Operand, size: u64) -> Address {
        if let Operand::Bits(_, index) = index {
            return first.plus(index.wrapping_mul(size));
        }
        let base = self.pointer(first);
        Address { base: self.offset(base, index, size), offset: 0, align: first.align.at(size), ..first }
    }

    pub(super) fn global_address(&mut self, id: GlobalId) -> Address {
        let global = &self.program[id];
        let base = match self.is_reachable().then(|| self.unit.refer(id)) {
            None => Operand::Undefined(ir::Type::PTR),
            Some(id) if global.thread_local.is_some() => self.emit(Op::ThreadLocal(id)),
            Some(id) => Operand::Global(id),
        };
        Address::new(base, Align::new(global.align.max(1)))
    }

    #[inline]
    pub(super) fn home(&mut self, local: LocalId) -> &mut Option<Home> {
        &mut self.homes[local.index() - self.source.locals.start]
    }

    /// The slot of a variable, or of its address if its size is variable. It is made on first use.
    pub(super) fn new_home(&mut self, local: LocalId) -> ir::LocalId {
        let variable = &self.program[local];
        let name = if variable.name == Symbol::EMPTY { "hidden".into() } else { self.unit.names.text(variable.name) };
        let is_indirect = self.types.has_variable_size(variable.ty);
        let slot = match is_indirect {
            true => ir::Local::scalar(&name, ir::Type::PTR),
            false => self.slot_for(&name, variable.ty, object_align(self.types, variable.ty, variable.align)),
        };
        let slot = self.function.locals.push(ir::Local { location: variable.location, ..slot });
        *self.home(local) = Some(if is_indirect { Home::Indirect(slot) } else { Home::Slot(slot) });
        slot
    }

    pub(super) fn variable(&mut self, local: LocalId) -> Place {
        let variable = &self.program[local];
        let align = Align::new(variable.align.max(1));
        let address = match *self.home(local) {
            Some(Home::Slot(slot)) => self.slot_address(slot),
            Some(Home::Argument(pointer)) => Address::new(pointer.into(), align),
            Some(Home::Indirect(slot)) => Address::new(self.load(ir::Type::PTR, self.slot_address(slot)), align),
            None => {
                self.new_home(local);
                return self.variable(local);
            }
        };
        let address = Address { is_volatile: variable.ty.is_volatile(), ..address };
        // Nothing can alias a variable whose address is never taken.
        Place {
            path: if variable.is_addressed { Path::Alone } else { Path::Untyped },
            ..Place::untyped(address, variable.ty)
        }
    }

    pub(super) fn slot_for(&self, name: &str, ty: Type, align: Align) -> ir::Local {
        let scalar = (form(self.types, ty) == Form::Scalar).then(|| stored_type(self.types, ty));
        ir::Local { scalar, ..ir::Local::temporary(name, self.types.size(ty), align) }
    }

    pub(super) fn temporary(&mut self, name: &str, ty: Type) -> Address {
        let align = natural_align(self.types, ty).max(natural_align(self.types, self.types.bare(ty)));
        let slot = self.function.locals.push(self.slot_for(name, ty, align));
        self.slot_address(slot)
    }

    /// An address that holds `value`.
    pub(super) fn spill(&mut self, value: Value, ty: Type) -> Address {
        if let Value::Memory(address) = value { address } else { self.spill_copy(value, ty) }
    }

    /// An address that holds `value`, and that nothing else knows.
    pub(super) fn spill_copy(&mut self, value: Value, ty: Type) -> Address {
        let address = self.temporary("temporary", ty);
        self.write_at(address, ty, value);
        address
    }

    #[inline]
    fn access(&mut self, place: &Place, stored: ir::Type) -> Access {
        let mut access = plain_access(place.address);
        if self.options.optimises {
            access.tag = self.unit.alias_tag(place.path, place.ty).into();
            access.field = place.field.filter(|_| stored == ir::Type::PTR).map_or(0, |id| self.unit.field_hash(id));
        }
        access
    }

    #[inline]
    pub(super) fn widen_for_memory(&mut self, value: Operand, ty: Type) -> Operand {
        match stored_type(self.types, ty) {
            stored if stored == self.type_of(value) => value,
            stored => self.resize(value, stored, is_signed(self.types, ty)),
        }
    }

    #[inline]
    pub(super) fn narrow_from_memory(&mut self, value: Operand, ty: Type) -> Operand {
        self.cast(Cast::Truncate, value, value_type(self.types, ty))
    }

    pub(super) fn read_at(&mut self, address: Address, ty: Type) -> Value {
        self.read(&Place::untyped(address, ty))
    }

    pub(super) fn write_at(&mut self, address: Address, ty: Type, value: Value) {
        self.write(&Place::untyped(address, ty), value);
    }

    /// Reads without regard to `_Atomic`.
    pub(super) fn read(&mut self, place: &Place) -> Value {
        if let Some(bits) = place.bits {
            return Value::Scalar(self.read_bits(place, bits));
        }
        match form(self.types, place.ty) {
            Form::Void => Value::Void,
            Form::Memory => Value::Memory(place.address),
            Form::Scalar => {
                let ty = stored_type(self.types, place.ty);
                let (address, access) = (self.pointer(place.address), self.access(place, ty));
                let stored = self.emit(Op::Load { ty, address, access });
                Value::Scalar(self.narrow_from_memory(stored, place.ty))
            }
            Form::Complex(part) => Value::Complex([0, self.types.size(part)].map(|offset| {
                let stored = self.load(stored_type(self.types, part), place.address.plus(offset));
                self.narrow_from_memory(stored, part)
            })),
        }
    }

    /// Writes without regard to `_Atomic`.
    pub(super) fn write(&mut self, place: &Place, value: Value) {
        match (value, place.bits) {
            (Value::Void, _) => {}
            (Value::Scalar(value), Some(bits)) => self.write_bits(place, bits, value),
            (Value::Scalar(value), None) => {
                let value = self.widen_for_memory(value, place.ty);
                let (address, access) = (self.pointer(place.address), self.access(place, self.type_of(value)));
                self.effect(Op::Store { value, address, access });
            }
            (Value::Complex(parts), _) => {
                let part = self.types.real_part(place.ty);
                for (value, offset) in parts.into_iter().zip([0, self.types.size(part)]) {
                    self.write_at(place.address.plus(offset), part, Value::Scalar(value));
                }
            }
            (Value::Memory(from), _) => self.copy(place.address, from, self.types.size(place.ty)),
        }
    }

    fn read_bits(&mut self, place: &Place, bits: BitField) -> Operand {
        let unit = self.load(ir::Type::int(8 * bits.unit_size), place.address);
        let is_signed = is_signed(self.types, place.ty);
        let value = self.extract_bits(unit, bits.shift.into(), bits.width.into(), is_signed);
        self.resize(value, value_type(self.types, place.ty), is_signed)
    }

    fn extract_bits(&mut self, unit: Operand, shift: u32, width: u32, is_signed: bool) -> Operand {
        let above = self.type_of(unit).bits() - shift - width;
        if is_signed {
            let top = self.binary_with(BinaryOp::ShiftLeft, unit, above.into());
            return self.binary_with(BinaryOp::ArithmeticShiftRight, top, (above + shift).into());
        }
        let low = self.binary_with(BinaryOp::LogicalShiftRight, unit, shift.into());
        if above == 0 { low } else { self.binary_with(BinaryOp::And, low, ones(width)) }
    }

    fn write_bits(&mut self, place: &Place, bits: BitField, value: Operand) {
        let (ty, address) = (ir::Type::int(8 * bits.unit_size), self.settled(place.address));
        let mut unit = self.resize(value, ty, false);
        if u32::from(bits.width) != ty.bits() {
            let mask = self.constant(ty, ones(bits.width.into()));
            let value = self.binary(BinaryOp::And, unit, mask);
            let value = self.binary_with(BinaryOp::ShiftLeft, value, bits.shift.into());
            let mask = self.binary_with(BinaryOp::ShiftLeft, mask, bits.shift.into());
            let (old, others) = (self.load(ty, address), self.complement(mask));
            let kept = self.binary(BinaryOp::And, old, others);
            unit = self.binary(BinaryOp::Or, kept, value);
        }
        self.store(unit, address);
    }

    /// What a place holds once `value` is written to it.
    pub(super) fn held(&mut self, place: &Place, value: Value) -> Value {
        match (value, place.bits) {
            (Value::Scalar(value), Some(bits)) => {
                Value::Scalar(self.extract_bits(value, 0, bits.width.into(), is_signed(self.types, place.ty)))
            }
            (Value::Memory(_), _) if !place.address.is_volatile && !place.ty.is_atomic() => {
                Value::Memory(place.address)
            }
            _ => value,
        }
    }
}
