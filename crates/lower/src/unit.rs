//! Finds the globals that a file uses, and lowers each once.
//!
//! Until [`crate::link`] renumbers them, a global has its number in the typed tree, and generated ones follow.

use cbcc_check::typed::{Definition, Function, Global, GlobalId, LabelId, Program};
use cbcc_diagnostics::Diagnostics;
use cbcc_ir::{self as ir, Effects, Inline, Item, Keep, Linkage, Mode};
use cbcc_source::{Names, Span, Symbol};
use cbcc_types::Types;
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use crate::alias::Aliases;
use crate::debug::Descriptions;
use crate::link::Entry;
use crate::{Options, body};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    Unused,
    Used,
    Lowered,
}

pub struct Unit<'a> {
    pub program: &'a Program,
    pub types: &'a Types,
    pub names: &'a Names,
    pub options: &'a Options,
    pub module: &'a mut ir::Module,
    pub diagnostics: &'a mut Diagnostics,
    pub aliases: Aliases,
    pub descriptions: Descriptions,
    /// The blocks of the labels whose address is taken.
    pub label_blocks: FxHashMap<LabelId, ir::BlockId>,
    /// The function that starts a task of each segment, by its number of arguments.
    pub task_entries: FxHashMap<(ir::GlobalId, usize), ir::GlobalId>,
    pub resumers: body::Resumers,
    progress: SecondaryMap<GlobalId, Progress>,
    pending: Vec<GlobalId>,
    inline_copies: FxHashMap<GlobalId, ir::GlobalId>,
    library: FxHashMap<&'static str, ir::GlobalId>,
    next_generated: usize,
    entries: Vec<Entry>,
}

impl<'a> Unit<'a> {
    pub fn new(
        program: &'a Program,
        names: &'a Names,
        options: &'a Options,
        module: &'a mut ir::Module,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Self {
            program,
            types: &program.types,
            names,
            options,
            aliases: Aliases::new(module),
            module,
            diagnostics,
            descriptions: Descriptions::default(),
            label_blocks: FxHashMap::default(),
            task_entries: FxHashMap::default(),
            resumers: body::Resumers::default(),
            progress: SecondaryMap::new(),
            pending: Vec::new(),
            inline_copies: FxHashMap::default(),
            library: FxHashMap::default(),
            next_generated: program.globals.len(),
            entries: Vec::new(),
        }
    }

    pub fn lower(mut self) -> Vec<Entry> {
        self.begin_descriptions();
        for (id, global) in &self.program.globals {
            if self.is_root(global) {
                self.refer(id);
            }
        }
        while let Some(id) = self.pending.pop() {
            self.lower_global(id);
        }
        self.finish_descriptions();
        self.entries
    }

    fn is_root(&self, global: &Global) -> bool {
        let machine = global.attributes.as_ref().map(|attributes| &attributes.machine);
        match global.definition {
            Definition::Elsewhere => false,
            _ if self.options.only_segments => self.types.is_segment(global.ty),
            Definition::Alias(_) | Definition::Indirect(_) => true,
            _ if global.linkage == Linkage::Borrowed => false,
            _ if global.keep != Keep::IfUsed => true,
            _ if machine.is_some_and(|machine| machine.constructor.or(machine.destructor).is_some()) => true,
            _ if global.linkage == Linkage::Internal => {
                let is_inline = matches!(inlining(global), Inline::Hint | Inline::Always);
                !self.options.optimises && !is_inline && global.owner.is_none() && global.name != Symbol::EMPTY
            }
            _ => global.linkage != Linkage::Anonymous,
        }
    }

    /// Marks a global as used.
    #[inline]
    pub fn refer(&mut self, id: GlobalId) -> ir::GlobalId {
        if self.progress[id] == Progress::Unused {
            self.progress[id] = Progress::Used;
            self.pending.push(id);
        }
        ir::GlobalId::new(id.index())
    }

    /// The global that holds a function's body. A borrowed one that must be inlined goes in an internal copy,
    /// because it often wraps the very symbol that it stands for.
    pub fn refer_to_body(&mut self, id: GlobalId) -> ir::GlobalId {
        if !is_inline_only(&self.program[id]) || self.options.only_segments {
            return self.refer(id);
        }
        if let Some(&copy) = self.inline_copies.get(&id) {
            return copy;
        }
        let copy = self.reserve();
        self.inline_copies.insert(id, copy);
        self.pending.push(id);
        copy
    }

    /// A number for a generated global, which must then be given to [`Self::generate`].
    pub fn reserve(&mut self) -> ir::GlobalId {
        self.next_generated += 1;
        ir::GlobalId::new(self.next_generated - 1)
    }

    pub fn generate(&mut self, id: ir::GlobalId, global: ir::Global) {
        self.entries.push(Entry { id, global, order: (2, id.index()), span: Span::NOWHERE });
    }

    /// Declares a function of the compiler's support libraries.
    pub fn library_function(&mut self, name: &'static str, signature: &ir::Signature) -> ir::GlobalId {
        if let Some(&id) = self.library.get(name) {
            return id;
        }
        let id = self.reserve();
        let routine = ir::Routine { signature: signature.clone(), attributes: ir::Attributes::default(), body: None };
        self.generate(id, ir::Global::new(name.into(), Linkage::External, Item::Routine(Box::new(routine))));
        self.library.insert(name, id);
        id
    }

    pub fn lower_global(&mut self, id: GlobalId) {
        let global = &self.program[id];
        self.lower_inline_copy(id);
        if self.progress[id] != Progress::Used {
            return;
        }
        self.progress[id] = Progress::Lowered;
        cbcc_source::progress::reach(global.span.start);
        let own = ir::GlobalId::new(id.index());
        let mut order = (0, id.index());
        let item = match &global.definition {
            Definition::Alias(target) => Item::Alias(self.refer(*target)),
            Definition::Indirect(resolver) => Item::Indirect(self.refer(*resolver)),
            Definition::Function(function) if self.needs_body(global, function) => {
                order = (1, function.body.index());
                self.routine(id, Some((function, own)))
            }
            _ if self.types.function(global.ty).is_some() => self.routine(id, None),
            _ => Item::Data(Box::new(self.data(id))),
        };
        let mut lowered = ir::Global::new(self.symbol(global), global.linkage, item);
        (lowered.visibility, lowered.keep) = (global.visibility, global.keep);
        lowered.section.clone_from(&global.section);
        if !lowered.is_defined() {
            lowered.keep = Keep::IfUsed;
            if lowered.linkage != Linkage::Weak {
                lowered.linkage = Linkage::External;
            }
        }
        self.entries.push(Entry { id: own, global: lowered, order, span: global.span });
    }

    fn lower_inline_copy(&mut self, id: GlobalId) {
        let global = &self.program[id];
        let (Some(&copy), Definition::Function(function)) = (self.inline_copies.get(&id), &global.definition) else {
            return;
        };
        // A copy's progress is kept under its own number, which no global of the typed tree has.
        let progress = &mut self.progress[GlobalId::new(copy.index())];
        if std::mem::replace(progress, Progress::Lowered) != Progress::Lowered {
            let item = self.routine(id, Some((function, copy)));
            let name = format!("{}.inline", self.names.text(global.name));
            self.generate(copy, ir::Global::new(name, Linkage::Internal, item));
        }
    }

    fn needs_body(&self, global: &Global, function: &Function) -> bool {
        if self.options.only_segments {
            return self.types.is_segment(global.ty);
        }
        if global.linkage != Linkage::Borrowed {
            return true;
        }
        // Other globals point into such a body, so it could not give way to the real one.
        let is_pointed_into = function.has_environment
            || function.labels.clone().any(|label| self.program[LabelId::new(label)].is_addressed);
        self.options.optimises && !is_inline_only(global) && !is_pointed_into
    }

    fn symbol(&self, global: &Global) -> String {
        match (&global.link_name, global.owner) {
            (Some(name), _) => name.clone(),
            _ if global.name == Symbol::EMPTY => ".literal".into(),
            (_, Some(owner)) if matches!(global.linkage, Linkage::Internal | Linkage::Anonymous) => {
                format!("{}.{}", self.names.text(self.program[owner].name), self.names.text(global.name))
            }
            _ => self.names.text(global.name).into_owned(),
        }
    }

    fn routine(&mut self, id: GlobalId, definition: Option<(&'a Function, ir::GlobalId)>) -> Item {
        let global = &self.program[id];
        let mut attributes = global.attributes.as_ref().map(|given| given.machine.clone()).unwrap_or_default();
        let convention = self.convention_of(global);
        let signature = match &convention {
            None => ir::Signature { convention: ir::Convention::Jump, ..ir::Signature::default() },
            Some(convention) => {
                attributes.allocation_size = attributes.allocation_size.and_then(|(size, count)| match count {
                    None => Some((convention.position(size)?, None)),
                    Some(count) => Some((convention.position(size)?, Some(convention.position(count)?))),
                });
                convention.signature.clone()
            }
        };
        for parameter in &signature.parameters {
            attributes.effects = match (parameter.mode, attributes.effects) {
                (Mode::Result { .. } | Mode::Copied { .. }, _) => Effects::Any,
                (Mode::OnStack { .. }, Effects::Const) => Effects::Pure,
                (_, effects) => effects,
            };
        }
        if definition.is_none() {
            (attributes.constructor, attributes.destructor) = (None, None);
        }
        let body = definition.map(|(function, own)| body::lower(self, id, own, function, convention.as_ref()));
        Item::Routine(Box::new(ir::Routine { signature, attributes, body }))
    }
}

pub fn inlining(global: &Global) -> Inline {
    global.attributes.as_ref().map_or(Inline::Unsaid, |attributes| attributes.machine.inline)
}

fn is_inline_only(global: &Global) -> bool {
    global.linkage == Linkage::Borrowed
        && inlining(global) == Inline::Always
        && matches!(global.definition, Definition::Function(_))
}
