//! DWARF's types.
//!
//! Invariant: a record is a placeholder until the very end. That breaks cycles, and since LLVM may free a node
//! whose operand is replaced, it keeps every cached node alive for as long as it is used.

use std::ptr::null_mut;

use cbcc_ir::debug::{Encoding, Member, Qualifier, Type, TypeId};
use llvm_sys::debuginfo::*;

use super::{Describer, Node, Place};
use crate::emit::UNNAMED;

fn record_tag(is_union: bool) -> u32 {
    const DW_TAG_STRUCTURE_TYPE: u32 = 0x13;
    const DW_TAG_UNION_TYPE: u32 = 0x17;
    if is_union { DW_TAG_UNION_TYPE } else { DW_TAG_STRUCTURE_TYPE }
}

/// The `DW_TAG_..._type` constants.
fn qualifier_tag(qualifier: Qualifier) -> u32 {
    match qualifier {
        Qualifier::Const => 0x26,
        Qualifier::Volatile => 0x35,
        Qualifier::Restrict => 0x37,
        Qualifier::Atomic => 0x47,
    }
}

/// The `DW_ATE_...` constants.
fn encoding_code(encoding: Encoding) -> u32 {
    match encoding {
        Encoding::Boolean => 2,
        Encoding::Complex => 3,
        Encoding::Float => 4,
        Encoding::Signed => 5,
        Encoding::SignedCharacter => 6,
        Encoding::Unsigned => 7,
        Encoding::UnsignedCharacter => 8,
    }
}

fn bits(bytes: u64) -> u64 {
    bytes.saturating_mul(8)
}

impl Describer<'_> {
    /// Null for void.
    pub(super) fn ty(&mut self, id: TypeId) -> Node {
        self.types[id].unwrap_or_else(|| {
            let node = self.create_type(id);
            *self.types[id].insert(node)
        })
    }

    fn create_type(&mut self, id: TypeId) -> Node {
        let builder = self.builder;
        // SAFETY: handles. LLVM copies the names and the lists.
        unsafe {
            match &self.ir.types[id] {
                Type::Void => null_mut(),
                Type::Base { name, size, encoding } => {
                    let encoding = encoding_code(*encoding);
                    LLVMDIBuilderCreateBasicType(builder, name.as_ptr().cast(), name.len(), bits(*size), encoding, 0)
                }
                Type::Pointer(pointee) => {
                    LLVMDIBuilderCreatePointerType(builder, self.ty(*pointee), 64, 0, 0, UNNAMED, 0)
                }
                Type::Qualified(qualifier, ty) => {
                    LLVMDIBuilderCreateQualifiedType(builder, qualifier_tag(*qualifier), self.ty(*ty))
                }
                Type::Typedef { name, ty, location } => {
                    let (Place { file, line, .. }, ty) = (self.place(*location), self.ty(*ty));
                    LLVMDIBuilderCreateTypedef(builder, ty, name.as_ptr().cast(), name.len(), file, line, null_mut(), 0)
                }
                Type::Array { element, length, size, is_vector } => {
                    let mut range = match self.lengths.get(&id) {
                        Some(&variable) => crate::cxx::variable_subrange(builder, variable),
                        None => LLVMDIBuilderGetOrCreateSubrange(builder, 0, length.map_or(-1, |n| n as i64)),
                    };
                    let create = if *is_vector { LLVMDIBuilderCreateVectorType } else { LLVMDIBuilderCreateArrayType };
                    create(builder, bits(*size), 0, self.ty(*element), &mut range, 1)
                }
                Type::Record { name, is_union, size, members, location } => {
                    let Place { file, line, .. } = self.place(*location);
                    let (tag, text, length) = (record_tag(*is_union), name.as_ptr().cast(), name.len());
                    let Some(members) = members else {
                        return LLVMDIBuilderCreateForwardDecl(
                            builder,
                            tag,
                            text,
                            length,
                            null_mut(),
                            file,
                            line,
                            0,
                            0,
                            0,
                            UNNAMED,
                            0,
                        );
                    };
                    if members.is_empty() {
                        return self.record(id, null_mut());
                    }
                    let size = bits(*size);
                    let placeholder = LLVMDIBuilderCreateReplaceableCompositeType(
                        builder,
                        tag,
                        text,
                        length,
                        null_mut(),
                        file,
                        line,
                        0,
                        size,
                        0,
                        0,
                        UNNAMED,
                        0,
                    );
                    self.unfinished.push((id, placeholder));
                    placeholder
                }
                Type::Enumeration { name, base, size, constants, location } => {
                    let is_unsigned = constants.iter().all(|(_, value)| *value >= 0).into();
                    let constant = |(name, value): &(String, i128)| {
                        LLVMDIBuilderCreateEnumerator(
                            builder,
                            name.as_ptr().cast(),
                            name.len(),
                            *value as i64,
                            is_unsigned,
                        )
                    };
                    let mut nodes: Vec<_> = constants.iter().map(constant).collect();
                    let (Place { file, line, .. }, base) = (self.place(*location), self.ty(*base));
                    let (text, size, count) = (name.as_ptr().cast(), bits(*size), nodes.len() as u32);
                    LLVMDIBuilderCreateEnumerationType(
                        builder,
                        null_mut(),
                        text,
                        name.len(),
                        file,
                        line,
                        size,
                        0,
                        nodes.as_mut_ptr(),
                        count,
                        base,
                    )
                }
                Type::Function { .. } => self.function_type(id).0,
            }
        }
    }

    /// The function type that `id` names, and the flags of a function of that type.
    pub(super) fn function_type(&mut self, id: TypeId) -> (Node, LLVMDIFlags) {
        let (mut nodes, flags) = match &self.ir.types[id] {
            Type::Typedef { ty, .. } | Type::Qualified(_, ty) => return self.function_type(*ty),
            Type::Function { result, parameters, is_variadic, has_prototype } => {
                let mut nodes: Vec<_> = [result].into_iter().chain(parameters).map(|&ty| self.ty(ty)).collect();
                nodes.extend(is_variadic.then(null_mut));
                (nodes, if *has_prototype { LLVMDIFlagPrototyped } else { LLVMDIFlagZero })
            }
            _ => (vec![null_mut()], LLVMDIFlagZero),
        };
        let count = nodes.len() as u32;
        // SAFETY: handles. LLVM copies the list.
        (
            unsafe { LLVMDIBuilderCreateSubroutineType(self.builder, null_mut(), nodes.as_mut_ptr(), count, flags) },
            flags,
        )
    }

    pub(super) fn finish_records(&mut self) {
        let mut finished = Vec::new();
        while let Some((id, placeholder)) = self.unfinished.pop() {
            finished.push((placeholder, self.record(id, placeholder)));
        }
        for (placeholder, record) in finished {
            // SAFETY: each placeholder is freed once. A record's members name its own placeholder, so it never comes
            // to equal another node, which is when LLVM would free it.
            unsafe { LLVMMetadataReplaceAllUsesWith(placeholder, record) }
        }
    }

    fn record(&mut self, id: TypeId, placeholder: Node) -> Node {
        let Type::Record { name, is_union, size, members, location } = &self.ir.types[id] else {
            unreachable!("only records have placeholders")
        };
        let mut nodes: Vec<_> = members.iter().flatten().map(|member| self.member(member, placeholder)).collect();
        let Place { file, line, .. } = self.place(*location);
        let (builder, text, length, size) = (self.builder, name.as_ptr().cast(), name.len(), bits(*size));
        let (list, count, none) = (nodes.as_mut_ptr(), nodes.len() as u32, null_mut());
        // SAFETY: handles. LLVM copies the name and the list.
        unsafe {
            if *is_union {
                LLVMDIBuilderCreateUnionType(
                    builder, none, text, length, file, line, size, 0, 0, list, count, 0, UNNAMED, 0,
                )
            } else {
                LLVMDIBuilderCreateStructType(
                    builder, none, text, length, file, line, size, 0, 0, none, list, count, 0, none, UNNAMED, 0,
                )
            }
        }
    }

    fn member(&mut self, member: &Member, record: Node) -> Node {
        let (Place { file, line, .. }, ty) = (self.place(member.location), self.ty(member.ty));
        let (builder, name, length) = (self.builder, member.name.as_ptr().cast(), member.name.len());
        let (size, offset) = (member.bit_size, member.bit_offset);
        // SAFETY: handles. LLVM copies the name.
        unsafe {
            if member.is_bit_field {
                let storage = offset & !7;
                LLVMDIBuilderCreateBitFieldMemberType(
                    builder, record, name, length, file, line, size, offset, storage, 0, ty,
                )
            } else {
                LLVMDIBuilderCreateMemberType(builder, record, name, length, file, line, size, 0, offset, 0, ty)
            }
        }
    }
}
