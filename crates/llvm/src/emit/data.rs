//! The contents of variables, as a packed struct of byte runs, zeros and addresses.

use cbcc_ir::{Anchor, Data, GlobalId, Piece, Type};
use llvm_sys::core::*;
use llvm_sys::prelude::*;

use super::globals::Presence;
use super::{Emitter, Value};

/// A variable's type is fixed when it is declared, but the addresses in it may name what is not declared yet.
pub enum Field<'a> {
    Ready(Value),
    Address(Anchor, i64),
    Distance(&'a Anchor, &'a Anchor, i64, Type),
}

/// A shorter gap joins the bytes around it, so that a string with its final zero is one array.
const LEAST_GAP: u64 = 64;

impl<'a> Emitter<'a> {
    pub(super) fn fields(&self, data: &'a Data) -> Vec<Field<'a>> {
        let (mut fields, mut run, mut end) = (Vec::new(), Vec::new(), 0);
        for (offset, piece) in data.contents.iter().flatten() {
            self.pad(&mut fields, &mut run, offset - end);
            let (field, size) = match piece {
                Piece::Bytes(bytes) => {
                    run.extend_from_slice(bytes);
                    end = offset + bytes.len() as u64;
                    continue;
                }
                Piece::Address { base, offset } => (Field::Address(*base, *offset), 8),
                Piece::Distance { left, right, offset, size } => {
                    (Field::Distance(left, right, *offset, Type::int(size * 8)), *size)
                }
            };
            self.end_run(&mut fields, &mut run);
            fields.push(field);
            end = offset + u64::from(size);
        }
        self.pad(&mut fields, &mut run, data.size.saturating_sub(end));
        // The optimiser does more with a variable that has a scalar's type.
        if fields.is_empty() && !data.is_constant && data.size == data.align.bytes() && (1..=8).contains(&run.len()) {
            let bits = run.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            return vec![Field::Ready(self.types.constant(Type::int(run.len() as u8 * 8), bits))];
        }
        self.end_run(&mut fields, &mut run);
        fields
    }

    fn pad(&self, fields: &mut Vec<Field>, run: &mut Vec<u8>, gap: u64) {
        if gap < LEAST_GAP {
            return run.resize(run.len() + gap as usize, 0);
        }
        self.end_run(fields, run);
        // SAFETY: handles.
        fields.push(Field::Ready(unsafe { LLVMConstNull(self.types.bytes(gap)) }));
    }

    fn end_run(&self, fields: &mut Vec<Field>, run: &mut Vec<u8>) {
        if !run.is_empty() {
            // SAFETY: handles. LLVM copies the bytes.
            let bytes = unsafe { LLVMConstStringInContext2(self.context, run.as_ptr().cast(), run.len(), 1) };
            fields.push(Field::Ready(bytes));
            run.clear();
        }
    }

    pub(super) fn type_of_fields(&self, fields: &[Field]) -> LLVMTypeRef {
        // SAFETY: handles.
        unsafe {
            let type_of = |field: &Field| match *field {
                Field::Ready(value) => LLVMTypeOf(value),
                Field::Address(..) => self.types.pointer,
                Field::Distance(.., ty) => self.types.of(ty),
            };
            let mut types: Vec<_> = fields.iter().map(type_of).collect();
            match types[..] {
                [only] => only,
                _ if is_table(fields) => LLVMArrayType2(self.types.pointer, types.len() as u64),
                _ => LLVMStructTypeInContext(self.context, types.as_mut_ptr(), types.len() as u32, 1),
            }
        }
    }

    pub(super) fn define_data(&mut self, id: GlobalId, variable: Value, data: &Data, fields: Vec<Field>) {
        let mut values: Vec<_> = fields.iter().map(|field| self.field(field)).collect();
        // SAFETY: handles. The contents have the type that `type_of_fields` gave the variable.
        unsafe {
            let contents = match values[..] {
                [only] => only,
                _ if is_table(&fields) => LLVMConstArray2(self.types.pointer, values.as_mut_ptr(), values.len() as u64),
                _ => LLVMConstStructInContext(self.context, values.as_mut_ptr(), values.len() as u32, 1),
            };
            LLVMSetInitializer(variable, contents);
        }
        if let (Some(debug), Some(description)) = (&mut self.debug, &data.debug)
            && self.globals[id].presence == Presence::Defined
        {
            debug.static_variable(variable, description, self.ir.globals[id].is_local());
        }
    }

    fn field(&mut self, field: &Field) -> Value {
        // SAFETY: handles.
        unsafe {
            match *field {
                Field::Ready(value) => value,
                Field::Address(base, 0) => self.anchor(base),
                Field::Address(base, offset) => {
                    let mut offset = self.types.constant(Type::I64, offset as u64);
                    LLVMConstGEP2(self.types.byte, self.anchor(base), &mut offset, 1)
                }
                Field::Distance(left, right, offset, ty) => {
                    let [left, right] = [left, right].map(|&end| LLVMConstPtrToInt(self.anchor(end), self.types.i64));
                    let distance =
                        LLVMConstAdd(LLVMConstSub(left, right), self.types.constant(Type::I64, offset as u64));
                    LLVMConstTruncOrBitCast(distance, self.types.of(ty))
                }
            }
        }
    }

    fn anchor(&mut self, anchor: Anchor) -> Value {
        match anchor {
            Anchor::Global(global) => self.global(global),
            Anchor::Label(function, block) => self.label(function, block),
        }
    }
}

fn is_table(fields: &[Field]) -> bool {
    fields.iter().all(|field| matches!(field, Field::Address(..)))
}
