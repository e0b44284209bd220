//! A share of a module, which is compiled on its own.
//!
//! Invariant: of the parts of one module, exactly one has the file-scope assembly, and one has each definition. The
//! exception is a local function whose address is never taken, which each part that calls it may define for itself.

use crate::{GlobalId, Module};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// What it defines, in the module's order.
    pub definitions: Vec<GlobalId>,
    /// What other parts define, and this one may inline or fold.
    pub copies: Vec<GlobalId>,
    /// Those of its local definitions that other parts name. They stay hidden symbols until the objects are merged.
    pub shared: Vec<GlobalId>,
    pub has_assembly: bool,
}

impl Part {
    pub fn whole(module: &Module) -> Self {
        let definitions = module.globals.iter().filter(|(_, global)| global.is_defined()).map(|(id, _)| id).collect();
        Self { definitions, has_assembly: true, ..Self::default() }
    }

    /// The symbols that merging the objects of `parts` must make local again.
    pub fn shared_symbols<'m>(parts: &[Self], module: &'m Module) -> Vec<&'m str> {
        parts.iter().flat_map(|part| &part.shared).map(|&id| module.globals[id].name.as_str()).collect()
    }
}
