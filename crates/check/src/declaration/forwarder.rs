//! Inline functions that pass their variadic arguments on with `__builtin_va_arg_pack()`, as glibc's checked
//! `printf` does. Each list of argument types gets a copy that takes them as ordinary parameters.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_ir::{Inline, Linkage};
use cbcc_source::Symbol;
use cbcc_syntax as syntax;
use cbcc_types::{FunctionType, Type};
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::typed::{Definition, Global, GlobalId, LocalId};

/// A forwarder that calls itself with ever more arguments would never end.
const MOST_PARAMETERS: usize = 1024;

#[derive(Default)]
pub(crate) struct Forwarders {
    definitions: FxHashMap<GlobalId, syntax::FunctionId>,
    copies: FxHashMap<(GlobalId, Type), GlobalId>,
    unchecked: Vec<(GlobalId, syntax::FunctionId)>,
}

impl Checker<'_> {
    pub(super) fn make_forwarder(&mut self, global: GlobalId, definition: syntax::FunctionId) {
        if self.program[global].linkage != Linkage::Internal && !self.is_gnu_stand_in(global) {
            let place = "in a function that other files may call";
            self.report(says::misplaced(self.program[global].span, "`__builtin_va_arg_pack`", place));
        }
        self.program.globals[global].definition = Definition::Elsewhere;
        self.program.globals[global].linkage = Linkage::External;
        self.linker.forwarders.definitions.insert(global, definition);
    }

    /// If `global` is a forwarder, its copy for arguments of these types.
    pub fn forwarder_for(&mut self, global: GlobalId, parameters: impl FnOnce(&Self) -> Vec<Type>) -> Option<GlobalId> {
        let definition = *self.linker.forwarders.definitions.get(&global)?;
        let parameters = Some(parameters(self)).filter(|parameters| parameters.len() <= MOST_PARAMETERS)?;
        let Global { name, ty, span, .. } = self.program[global];
        let ty = FunctionType { parameters, is_variadic: false, ..*self.types().function(ty)? };
        let ty = self.program.types.intern_function(ty);
        if let Some(&copy) = self.linker.forwarders.copies.get(&(global, ty)) {
            return Some(copy);
        }
        let copy = self.new_global(name, ty, Linkage::Internal, span);
        self.program.globals[copy].link_name = Some(format!("{}.{}", self.spell(name), copy.as_u32()));
        self.function_attributes(copy).machine.inline = Inline::Always;
        self.linker.forwarders.copies.insert((global, ty), copy);
        self.linker.forwarders.unchecked.push((copy, definition));
        Some(copy)
    }

    pub fn instantiate_forwarders(&mut self) {
        while let Some((copy, definition)) = self.linker.forwarders.unchecked.pop() {
            let Some(mut head) = self.head(definition) else { continue };
            let all = self.types().function(self.program[copy].ty).map(|ty| ty.parameters.clone()).unwrap_or_default();
            let location = head.declared.name.span.start;
            let extra = all.into_iter().skip(head.parameters.len());
            let extra: Vec<(LocalId, Type)> =
                extra.map(|ty| (self.new_local(Symbol::EMPTY, ty, location), ty)).collect();
            let pack = extra.iter().map(|&(local, _)| local).collect();
            head.parameters.extend(extra);
            self.function_body(copy, definition, head, pack);
        }
    }
}
