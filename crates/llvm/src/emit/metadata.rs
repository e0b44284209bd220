//! Metadata other than debug information: module flags, alias tags, branch weights and source cookies.

use cbcc_ir::{AliasTagId, AliasType, AliasTypeId, Part, Type};
use cbcc_source::Location;
use cbcc_target::Architecture;
use cranelift_entity::{EntityRef, SecondaryMap};
use llvm_sys::core::*;
use llvm_sys::prelude::*;

use super::{Emitter, Value};
use crate::{CodeModel, FramePointers, Relocation, UnwindTables};

pub const PRODUCER: &str = concat!("cbcc ", env!("CARGO_PKG_VERSION"));

/// How a module flag combines with another module's, by LLVM's numbers.
#[derive(Clone, Copy)]
enum Combine {
    Equal = 1,
    Warn = 2,
    Most = 7,
    Least = 8,
}

pub struct Cache {
    alias_kind: u32,
    weights_kind: u32,
    cookie_kind: u32,
    alias_types: Vec<LLVMMetadataRef>,
    alias_tags: SecondaryMap<AliasTagId, Option<Value>>,
}

pub fn kind(context: LLVMContextRef, name: &str) -> u32 {
    // SAFETY: handles.
    unsafe { LLVMGetMDKindIDInContext(context, name.as_ptr().cast(), name.len() as u32) }
}

impl Cache {
    pub fn new(context: LLVMContextRef) -> Self {
        Self {
            alias_kind: kind(context, "tbaa"),
            weights_kind: kind(context, "prof"),
            cookie_kind: kind(context, "srcloc"),
            alias_types: Vec::new(),
            alias_tags: SecondaryMap::new(),
        }
    }
}

impl Emitter<'_> {
    fn string(&self, text: &str) -> LLVMMetadataRef {
        // SAFETY: handles. LLVM copies the text.
        unsafe { LLVMMDStringInContext2(self.context, text.as_ptr().cast(), text.len()) }
    }

    fn number(&self, ty: Type, value: u64) -> LLVMMetadataRef {
        // SAFETY: handles.
        unsafe { LLVMValueAsMetadata(self.types.constant(ty, value)) }
    }

    fn node(&self, items: &mut [LLVMMetadataRef]) -> LLVMMetadataRef {
        // SAFETY: handles.
        unsafe { LLVMMDNodeInContext2(self.context, items.as_mut_ptr(), items.len()) }
    }

    fn node_value(&self, items: &mut [LLVMMetadataRef]) -> Value {
        // SAFETY: handles.
        unsafe { LLVMMetadataAsValue(self.context, self.node(items)) }
    }

    pub(super) fn module_header(&self, part: &Part) {
        let (options, has_debug) = (self.options, self.debug.is_some());
        let is_shared = options.relocation == Relocation::Pic;
        let code_model = match options.code_model {
            CodeModel::Tiny => 0,
            CodeModel::Small => 1,
            CodeModel::Kernel => 2,
            CodeModel::Medium => 3,
            CodeModel::Large => 4,
        };
        let is_arm = options.target.architecture == Architecture::AArch64;
        let flags = [
            (Combine::Equal, "wchar_size", 4, true),
            (Combine::Least, "PIC Level", 2, options.relocation != Relocation::Static),
            (Combine::Most, "PIE Level", 2, options.relocation == Relocation::Pie),
            (Combine::Equal, "Code Model", code_model, options.code_model != CodeModel::Small),
            (Combine::Equal, "SemanticInterposition", 1, is_shared && options.semantic_interposition == Some(true)),
            (Combine::Most, "RtLibUseGOT", 1, !options.plt),
            (Combine::Least, "cf-protection-branch", 1, options.protect_branches && !is_arm),
            (Combine::Least, "cf-protection-return", 1, options.protect_returns && !is_arm),
            (Combine::Least, "branch-target-enforcement", 1, options.protect_branches && is_arm),
            (Combine::Least, "sign-return-address", 1, options.protect_returns && is_arm),
            (Combine::Most, "uwtable", options.unwind_tables as u64, options.unwind_tables != UnwindTables::None),
            (Combine::Most, "frame-pointer", 2, options.frame_pointers == FramePointers::All),
            (Combine::Most, "Dwarf Version", options.dwarf_version.into(), has_debug),
            (Combine::Warn, "Debug Info Version", 3, has_debug),
        ];
        let name = &self.ir.source_name;
        // SAFETY: handles. LLVM copies the texts.
        unsafe {
            LLVMSetModuleIdentifier(self.module, name.as_ptr().cast(), name.len());
            LLVMSetSourceFileName(self.module, name.as_ptr().cast(), name.len());
            let numbers = flags.into_iter().filter(|flag| flag.3);
            let numbers = numbers.map(|(combine, key, value, _)| (combine, key, self.number(Type::I32, value)));
            let abi = Some(options.abi_name()).filter(|name| !name.is_empty());
            for (combine, key, value) in
                numbers.chain(abi.map(|name| (Combine::Equal, "target-abi", self.string(name))))
            {
                let mut flag = [self.number(Type::I32, combine as u64), self.string(key), value];
                LLVMAddNamedMetadataOperand(self.module, c"llvm.module.flags".as_ptr(), self.node_value(&mut flag));
            }
            if part.has_assembly {
                let producer = self.node_value(&mut [self.string(PRODUCER)]);
                LLVMAddNamedMetadataOperand(self.module, c"llvm.ident".as_ptr(), producer);
                for text in &self.ir.assembly {
                    LLVMAppendModuleInlineAsm(self.module, text.as_ptr().cast(), text.len());
                }
            }
        }
    }

    /// Types refer only to earlier ones, so they are made in order, as far as they are needed.
    fn alias_type(&mut self, id: AliasTypeId) -> LLVMMetadataRef {
        while self.metadata.alias_types.len() <= id.index() {
            let made = &self.metadata.alias_types;
            let zero = self.number(Type::I64, 0);
            let node = match &self.ir.alias_types[AliasTypeId::new(made.len())] {
                AliasType::Character => {
                    self.node(&mut [self.string("char"), self.node(&mut [self.string("cbcc aliasing")]), zero])
                }
                AliasType::Scalar { name, parent } => self.node(&mut [self.string(name), made[parent.index()], zero]),
                AliasType::Record { name, fields } => {
                    let fields = fields.iter().flat_map(|&(at, ty)| [made[ty.index()], self.number(Type::I64, at)]);
                    self.node(&mut [self.string(name)].into_iter().chain(fields).collect::<Vec<_>>())
                }
            };
            self.metadata.alias_types.push(node);
        }
        self.metadata.alias_types[id.index()]
    }

    pub(super) fn set_alias_tag(&mut self, instruction: Value, id: AliasTagId) {
        let node = self.metadata.alias_tags[id].unwrap_or_else(|| {
            let tag = self.ir.alias_tags[id];
            let mut items =
                [self.alias_type(tag.base), self.alias_type(tag.access), self.number(Type::I64, tag.offset)];
            let node = self.node_value(&mut items);
            *self.metadata.alias_tags[id].insert(node)
        });
        // SAFETY: handles.
        unsafe { LLVMSetMetadata(instruction, self.metadata.alias_kind, node) }
    }

    /// The weights are those that LLVM gives `llvm.expect`.
    pub(super) fn set_likely(&self, branch: Value, is_likely: bool) {
        let [then, otherwise] = if is_likely { [2000, 1] } else { [1, 2000] }.map(|n| self.number(Type::I32, n));
        let node = self.node_value(&mut [self.string("branch_weights"), self.string("expected"), then, otherwise]);
        // SAFETY: handles.
        unsafe { LLVMSetMetadata(branch, self.metadata.weights_kind, node) }
    }

    /// LLVM hands the location back with any error about this call.
    pub(super) fn set_cookie(&self, call: Value, location: Location) {
        let node = self.node_value(&mut [self.number(Type::I64, location.0.into())]);
        // SAFETY: handles.
        unsafe { LLVMSetMetadata(call, self.metadata.cookie_kind, node) }
    }
}
