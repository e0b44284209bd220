//! Adds globals to a module, and keeps their names unique.

use cbcc_ir::{Attributes, Global, GlobalId, Item, Linkage, Module, Routine, Signature};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Symbols {
    /// Filled on demand, so that a module that needs no new global pays nothing.
    by_name: FxHashMap<String, GlobalId>,
    indexed: usize,
    /// How many names have been numbered.
    clashes: usize,
}

impl Symbols {
    fn find(&mut self, module: &Module, name: &str) -> Option<GlobalId> {
        let fresh = (self.indexed..module.globals.len()).map(GlobalId::new);
        self.by_name.extend(fresh.map(|id| (module.globals[id].name.clone(), id)));
        self.indexed = module.globals.len();
        self.by_name.get(name).copied()
    }

    /// Adds an internal global that serves `owner`, is named after it, and lies in its section.
    pub fn add_beside(&mut self, module: &mut Module, owner: GlobalId, suffix: &str, item: Item) -> GlobalId {
        let stem = format!("{}.{suffix}", module.globals[owner].name);
        let mut name = stem.clone();
        while self.find(module, &name).is_some() {
            self.clashes += 1;
            name = format!("{stem}.{}", self.clashes);
        }
        let section = module.globals[owner].section.clone().filter(|_| matches!(item, Item::Routine(_)));
        module.globals.push(Global { section, ..Global::new(name, Linkage::Internal, item) })
    }

    /// A function of the C library, which the program may have declared already.
    pub fn library_function(&mut self, module: &mut Module, name: &str, signature: &Signature) -> GlobalId {
        self.find(module, name).unwrap_or_else(|| {
            let routine = Routine { signature: signature.clone(), attributes: Attributes::default(), body: None };
            module.globals.push(Global::new(name.into(), Linkage::External, Item::Routine(Box::new(routine))))
        })
    }
}
