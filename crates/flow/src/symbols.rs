//! Adds globals to a module, and keeps their names unique.

use cbcc_ir::debug::{self, Scope, Subprogram};
use cbcc_ir::{Align, Attributes, Data, Global, GlobalId, Item, Linkage, Module, Piece, Routine, Signature};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Symbols {
    /// Filled on demand, so that a module that needs no new global pays nothing.
    by_name: FxHashMap<String, GlobalId>,
    indexed: usize,
    /// How many names have been numbered.
    clashes: usize,
    /// What [`Self::add_beside`] has added, each with its owner.
    helpers: Vec<(GlobalId, GlobalId)>,
}

impl Symbols {
    fn find(&mut self, module: &Module, name: &str) -> Option<GlobalId> {
        let fresh = (self.indexed..module.globals.len()).map(GlobalId::new);
        self.by_name.extend(fresh.map(|id| (module.globals[id].name.clone(), id)));
        self.indexed = module.globals.len();
        self.by_name.get(name).copied()
    }

    fn unused_name(&mut self, module: &Module, stem: &str) -> String {
        let mut name = stem.to_owned();
        while self.find(module, &name).is_some() {
            self.clashes += 1;
            name = format!("{stem}.{}", self.clashes);
        }
        name
    }

    pub fn add_internal(&mut self, module: &mut Module, stem: &str, item: Item) -> GlobalId {
        let name = self.unused_name(module, stem);
        module.globals.push(Global::new(name, Linkage::Internal, item))
    }

    /// Adds constant bytes.
    pub fn add_text(&mut self, module: &mut Module, stem: &str, bytes: Vec<u8>) -> GlobalId {
        let (size, contents) = (bytes.len() as u64, Some(vec![(0, Piece::Bytes(bytes))]));
        let data = Data { size, align: Align::BYTE, is_constant: true, thread_local: None, contents, debug: None };
        self.add_internal(module, stem, Item::Data(Box::new(data)))
    }

    /// Adds an internal global that serves `owner`, is named after it, and lies in its section.
    pub fn add_beside(&mut self, module: &mut Module, owner: GlobalId, suffix: &str, item: Item) -> GlobalId {
        let name = self.unused_name(module, &format!("{}.{suffix}", module.globals[owner].name));
        let section = module.globals[owner].section.clone().filter(|_| matches!(item, Item::Routine(_)));
        let helper = module.globals.push(Global { section, ..Global::new(name, Linkage::Internal, item) });
        self.helpers.push((helper, owner));
        helper
    }

    /// Puts the code of each helper on its owner's first line. A debugger would else step over it, and over the whole
    /// chain that it starts.
    pub fn describe_helpers(&self, module: &mut Module) {
        let Module { globals, debug: Some(debug), .. } = module else { return };
        for &(helper, owner) in &self.helpers {
            let own = globals[owner].body().and_then(|function| function.scopes.values().next().copied());
            let Some(Scope::Subprogram { subprogram, .. }) = own else { continue };
            let name = globals[helper].name.clone();
            let Some(function) = globals[helper].body_mut().filter(|body| body.scopes.is_empty()) else { continue };
            let (location, ty) = (debug.subprograms[subprogram].location, debug.types.push(debug::Type::Void));
            let subprogram = debug.subprograms.push(Subprogram::generated(name, ty, location));
            function.scopes.push(Scope::Subprogram { subprogram, entered_from: None });
            for block in function.blocks.values_mut() {
                block.site.location = location;
                block.instructions.iter_mut().for_each(|instruction| instruction.site.location = location);
            }
        }
    }

    /// A function of the C library, which the program may have declared already.
    pub fn library_function(&mut self, module: &mut Module, name: &str, signature: &Signature) -> GlobalId {
        let routine = Routine { signature: signature.clone(), attributes: Attributes::default(), body: None };
        self.declare(module, name, Item::Routine(Box::new(routine)))
    }

    pub fn declare(&mut self, module: &mut Module, name: &str, item: Item) -> GlobalId {
        self.find(module, name)
            .unwrap_or_else(|| module.globals.push(Global::new(name.into(), Linkage::External, item)))
    }
}
