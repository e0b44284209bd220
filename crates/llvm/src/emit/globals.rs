//! Symbols: declares each when it is first named, with the linkage that it has in this part.

use std::collections::BTreeMap;
use std::ffi::CStr;

use cbcc_ir::{Global, GlobalId, Inline, Item, Keep, Linkage, Part, Routine, Signature, TlsModel, Visibility};
use cbcc_source::Location;
use llvm_sys::core::*;
use llvm_sys::{LLVMLinkage, LLVMThreadLocalMode, LLVMUnnamedAddr, LLVMVisibility};

use super::attributes::{Holder, WHOLE};
use super::{Emitter, UNNAMED, Value, set_name};
use crate::Relocation;
use crate::machine::c_string;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Presence {
    /// Another part or another object defines it.
    #[default]
    Declared,
    /// The definition is here only for the optimiser to read.
    Copied,
    Defined,
}

#[derive(Clone, Copy, Default)]
pub struct Slot {
    value: Option<Value>,
    pub presence: Presence,
    is_shared: bool,
}

/// The priority of a constructor or destructor that states none.
const LAST: u16 = u16::MAX;

impl<'a> Emitter<'a> {
    pub(super) fn define_globals(&mut self, part: &Part) {
        let ir = self.ir;
        for &id in &part.definitions {
            self.globals[id].presence = Presence::Defined;
        }
        for &id in &part.shared {
            self.globals[id].is_shared = true;
        }
        let borrowed =
            ir.globals.iter().filter(|(_, global)| global.linkage == Linkage::Borrowed && global.is_defined());
        for id in borrowed.map(|(id, _)| id).chain(part.copies.iter().copied()) {
            let must_inline =
                ir.globals[id].routine().is_some_and(|routine| routine.attributes.inline == Inline::Always);
            self.globals[id].presence =
                if self.optimises() || must_inline { Presence::Copied } else { Presence::Declared };
        }

        let (mut in_object, mut in_program) = (Vec::new(), Vec::new());
        let mut arrays = BTreeMap::<_, Vec<Value>>::new();
        for &id in part.definitions.iter().filter(|&&id| ir.globals[id].linkage != Linkage::Borrowed) {
            let (global, value) = (&ir.globals[id], self.global(id));
            match global.keep {
                Keep::IfUsed => {}
                Keep::InObject => in_object.push(value),
                Keep::InProgram => in_program.push(value),
            }
            if let Some(Routine { attributes, .. }) = global.routine() {
                for (section, priority) in [("init", attributes.constructor), ("fini", attributes.destructor)] {
                    priority.inspect(|&priority| arrays.entry((section, priority)).or_default().push(value));
                }
            }
        }
        while let Some((id, fields)) = self.pending.pop_front() {
            let value = self.global(id);
            match &ir.globals[id].item {
                Item::Routine(routine) => self.define_function(id, value, routine),
                Item::Data(data) => self.define_data(id, value, data, fields),
                // SAFETY: handles. `declare` made it an alias.
                Item::Alias(target) => unsafe {
                    LLVMAliasSetAliasee(value, self.global(self.last_of_aliases(*target)))
                },
                // SAFETY: handles. `declare` made it an indirect function.
                Item::Indirect(resolver) => unsafe { LLVMSetGlobalIFuncResolver(value, self.global(*resolver)) },
            }
        }

        // Given `llvm.global_ctors`, the C interface's target machine would write the obsolete `.ctors`.
        for ((kind, priority), mut functions) in arrays {
            let suffix = if priority == LAST { String::new() } else { format!(".{priority:05}") };
            let section = c_string(&format!(".{kind}_array{suffix}"));
            in_object.push(self.pointer_array(&section, &section, LLVMLinkage::LLVMPrivateLinkage, &mut functions));
        }
        for (name, mut kept) in [(c"llvm.compiler.used", in_object), (c"llvm.used", in_program)] {
            if !kept.is_empty() {
                self.pointer_array(name, c"llvm.metadata", LLVMLinkage::LLVMAppendingLinkage, &mut kept);
            }
        }
    }

    fn pointer_array(&self, name: &CStr, section: &CStr, linkage: LLVMLinkage, items: &mut [Value]) -> Value {
        // SAFETY: handles.
        unsafe {
            let contents = LLVMConstArray2(self.types.pointer, items.as_mut_ptr(), items.len() as u64);
            let array = LLVMAddGlobal(self.module, LLVMTypeOf(contents), name.as_ptr());
            LLVMSetInitializer(array, contents);
            LLVMSetLinkage(array, linkage);
            LLVMSetSection(array, section.as_ptr());
            LLVMSetAlignment(array, 8);
            array
        }
    }

    #[inline]
    pub(super) fn global(&mut self, id: GlobalId) -> Value {
        match self.globals[id].value {
            Some(value) => value,
            None => {
                let value = self.declare(id);
                *self.globals[id].value.insert(value)
            }
        }
    }

    /// Follows aliases, since LLVM refuses one that names a weak one. In a cycle it stops anywhere.
    fn last_of_aliases(&self, first: GlobalId) -> GlobalId {
        let next = |&id: &GlobalId| if let Item::Alias(id) = self.ir.globals[id].item { Some(id) } else { None };
        std::iter::successors(Some(first), next).take(self.ir.globals.len() + 1).last().unwrap_or(first)
    }

    /// What an alias stands for in the end, if that is defined. Anything else stands for itself.
    fn resolve(&self, global: &'a Global) -> Option<&'a Global> {
        let Item::Alias(target) = global.item else { return Some(global) };
        Some(&self.ir.globals[self.last_of_aliases(target)]).filter(|last| {
            let is_own = last.is_defined() && !matches!(last.linkage, Linkage::Borrowed | Linkage::Common);
            is_own && !matches!(last.item, Item::Alias(_))
        })
    }

    fn declare(&mut self, id: GlobalId) -> Value {
        let global = &self.ir.globals[id];
        let has_definition = self.globals[id].presence != Presence::Declared;
        let name = &global.name;
        let resolved = match self.resolve(global) {
            _ if name.starts_with("llvm.") => Err(format!("the intrinsic `{name}` can only be declared and called")),
            resolved => resolved.ok_or_else(|| format!("the alias `{name}` leads to nothing that this file defines")),
        };
        let null = self.types.constant(cbcc_ir::Type::PTR, 0);
        let Ok(resolved) = resolved.map_err(|text| self.error(Location::NOWHERE, text)) else { return null };
        let mut fields = Vec::new();
        let ty = match &resolved.item {
            Item::Routine(routine) => self.types.function(&routine.signature, &routine.signature.parameters),
            Item::Data(data) if has_definition => {
                fields = self.fields(data);
                self.type_of_fields(&fields)
            }
            Item::Data(data) => self.types.bytes(data.size),
            Item::Alias(_) | Item::Indirect(_) => self.types.function(&Signature::default(), &[]),
        };
        // SAFETY: handles. Each setter is given the kind of global that it takes.
        let value = unsafe {
            match (&global.item, &resolved.item) {
                (Item::Alias(_), _) if has_definition => LLVMAddAlias2(self.module, ty, 0, null, UNNAMED),
                (Item::Indirect(_), _) if has_definition => LLVMAddGlobalIFunc(self.module, UNNAMED, 0, ty, 0, null),
                (_, Item::Data(data)) => {
                    let variable = LLVMAddGlobal(self.module, ty, UNNAMED);
                    LLVMSetAlignment(variable, data.align.bytes() as u32);
                    LLVMSetGlobalConstant(variable, (data.is_constant && global.linkage != Linkage::Common).into());
                    variable
                }
                (_, item) => {
                    let function = LLVMAddFunction(self.module, UNNAMED, ty);
                    if let Item::Routine(routine) = item {
                        LLVMSetFunctionCallConv(function, self.convention(&routine.signature));
                        self.declaration_attributes(function, routine);
                        routine.attributes.align.inspect(|align| LLVMSetAlignment(function, align.bytes() as u32));
                    }
                    if !self.options.plt && !self.is_in_this_object(global) {
                        self.add_flag(Holder::Function(function), WHOLE, "nonlazybind");
                    }
                    function
                }
            }
        };
        set_name(value, name);
        self.set_linkage(value, id, resolved);
        if has_definition {
            self.pending.push_back((id, fields));
        }
        value
    }

    fn is_in_this_object(&self, global: &Global) -> bool {
        global.is_defined() && global.linkage != Linkage::Borrowed
    }

    /// Whether the symbol is sure to be in the program or library that this object goes into.
    fn is_near(&self, id: GlobalId, resolved: &Global) -> bool {
        let global = &self.ir.globals[id];
        let is_here = self.is_in_this_object(global);
        match (self.options.relocation, &resolved.item) {
            (_, Item::Indirect(_)) => false,
            (Relocation::Pic, Item::Data(_)) => false,
            // LLVM reaches it through a local alias, which only the defining part has.
            (Relocation::Pic, _) => {
                self.options.semantic_interposition == Some(false)
                    && global.linkage == Linkage::External
                    && global.routine().is_some()
                    && self.globals[id].presence == Presence::Defined
                    && !self.options.function_sections
            }
            (Relocation::Pie, _) => is_here,
            (Relocation::Static, Item::Data(data)) => is_here || data.thread_local.is_none(),
            (Relocation::Static, _) => is_here || self.options.plt,
        }
    }

    fn set_linkage(&self, value: Value, id: GlobalId, resolved: &Global) {
        use LLVMLinkage::*;
        let (global, slot) = (&self.ir.globals[id], self.globals[id]);
        let crosses_parts =
            global.is_local() && global.is_defined() && (slot.is_shared || slot.presence != Presence::Defined);
        let linkage = match (slot.presence, global.linkage) {
            (Presence::Copied, _) => LLVMAvailableExternallyLinkage,
            (Presence::Declared, Linkage::Weak) if !global.is_defined() => LLVMExternalWeakLinkage,
            (Presence::Declared, _) | (_, Linkage::External | Linkage::Borrowed) => LLVMExternalLinkage,
            _ if crosses_parts => LLVMExternalLinkage,
            (_, Linkage::Internal) => LLVMInternalLinkage,
            (_, Linkage::Anonymous) => LLVMPrivateLinkage,
            (_, Linkage::Weak) => LLVMWeakAnyLinkage,
            (_, Linkage::Common) => LLVMCommonLinkage,
        };
        let visibility = match global.visibility {
            _ if crosses_parts => LLVMVisibility::LLVMHiddenVisibility,
            _ if global.is_local() => LLVMVisibility::LLVMDefaultVisibility,
            Visibility::Default => LLVMVisibility::LLVMDefaultVisibility,
            Visibility::Protected => LLVMVisibility::LLVMProtectedVisibility,
            Visibility::Hidden => LLVMVisibility::LLVMHiddenVisibility,
        };
        // SAFETY: handles. Each setter is given the kind of global that it takes.
        unsafe {
            // The C interface cannot set `dso_local`, but hiding a symbol does, and showing it again leaves that.
            if self.is_near(id, resolved) {
                LLVMSetVisibility(value, LLVMVisibility::LLVMHiddenVisibility);
            }
            LLVMSetVisibility(value, LLVMVisibility::LLVMDefaultVisibility);
            LLVMSetLinkage(value, linkage);
            LLVMSetVisibility(value, visibility);
            if global.linkage == Linkage::Anonymous {
                LLVMSetUnnamedAddress(value, LLVMUnnamedAddr::LLVMGlobalUnnamedAddr);
            }
            if let (Some(section), Item::Routine(_) | Item::Data(_)) = (&global.section, &global.item) {
                LLVMSetSection(value, c_string(section).as_ptr());
            }
            if let Item::Data(data) = &resolved.item
                && let Some(model) = data.thread_local
            {
                // The setter touches only what every global has, so it serves for aliases too.
                let mode = match if model == TlsModel::General { self.options.tls_model } else { model } {
                    TlsModel::General => LLVMThreadLocalMode::LLVMGeneralDynamicTLSModel,
                    TlsModel::LocalDynamic => LLVMThreadLocalMode::LLVMLocalDynamicTLSModel,
                    TlsModel::InitialExec => LLVMThreadLocalMode::LLVMInitialExecTLSModel,
                    TlsModel::LocalExec => LLVMThreadLocalMode::LLVMLocalExecTLSModel,
                };
                LLVMSetThreadLocalMode(value, mode);
            }
        }
    }
}
