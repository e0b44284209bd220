//! DWARF: the unit, its files, functions, scopes, variables and lines.

mod stepping;
mod types;

use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;

use cbcc_ir::debug::{Debug, Scope, ScopeId, StaticVariable, SubprogramId, TypeId, Variable};
use cbcc_ir::{Function, Site};
use cbcc_source::{Location, Sources, remap};
use cranelift_entity::{EntityRef, SecondaryMap};
use llvm_sys::core::LLVMGlobalSetMetadata;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::metadata::{self, PRODUCER};
use super::{UNNAMED, Value};
use crate::Options;
use crate::machine::Machine;

type Node = LLVMMetadataRef;

const DW_OP_DEREF: u64 = 6;

#[derive(Clone, Copy)]
struct Place {
    file: Node,
    line: u32,
    column: u32,
}

#[derive(Clone, Copy)]
struct OpenScope {
    node: Node,
    file: Node,
    /// Null in the function's own code.
    inlined_at: Node,
}

pub struct Describer<'a> {
    ir: &'a Debug,
    sources: &'a Sources,
    options: &'a Options,
    context: LLVMContextRef,
    builder: LLVMDIBuilderRef,
    unit: Node,
    main_file: Node,
    no_expression: Node,
    /// By the address of the path, which is quicker to hash than its text.
    files: FxHashMap<*const u8, Node>,
    types: SecondaryMap<TypeId, Option<Node>>,
    /// The variable that holds each variable length.
    lengths: FxHashMap<TypeId, Node>,
    /// Records that have only a placeholder so far.
    unfinished: Vec<(TypeId, Node)>,
    /// With whether a function has it as its own already.
    subprograms: SecondaryMap<SubprogramId, Option<(Node, bool)>>,
    /// The segments whose prologue has no line. See [`stepping`].
    unlined_entries: FxHashSet<SubprogramId>,
    /// By parent and location, so that copies of a segment share theirs.
    blocks: FxHashMap<(Node, Location), Node>,
    /// Those of the current function, by number.
    scopes: Vec<OpenScope>,
}

impl<'a> Describer<'a> {
    pub fn new(machine: &Machine, ir: &'a Debug, name: &str, sources: &'a Sources, options: &'a Options) -> Self {
        // SAFETY: handles. LLVM copies the texts.
        unsafe {
            let builder = LLVMCreateDIBuilder(machine.module);
            let main_file = create_file(
                builder,
                [Path::new(name), &options.compilation_folder].map(|path| remap(path, &options.prefix_map)),
            );
            let unit = LLVMDIBuilderCreateCompileUnit(
                builder,
                LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC11,
                main_file,
                PRODUCER.as_ptr().cast(),
                PRODUCER.len(),
                options.level.optimises().into(),
                UNNAMED,
                0,
                0,
                UNNAMED,
                0,
                LLVMDWARFEmissionKind::LLVMDWARFEmissionKindFull,
                0,
                0,
                0,
                UNNAMED,
                0,
                UNNAMED,
                0,
            );
            Self {
                ir,
                sources,
                options,
                context: machine.context,
                builder,
                unit,
                main_file,
                no_expression: LLVMDIBuilderCreateExpression(builder, ptr::null_mut(), 0),
                files: FxHashMap::default(),
                types: SecondaryMap::new(),
                lengths: FxHashMap::default(),
                unfinished: Vec::new(),
                subprograms: SecondaryMap::new(),
                unlined_entries: FxHashSet::default(),
                blocks: FxHashMap::default(),
                scopes: Vec::new(),
            }
        }
    }

    /// One part of a module describes the enumerations that no variable leads to.
    pub fn finish(mut self, with_enumerations: bool) {
        for &enumeration in self.ir.enumerations.iter().filter(|_| with_enumerations) {
            self.ty(enumeration);
        }
        self.finish_records();
        // SAFETY: handles. The builder is not used again.
        unsafe {
            LLVMDIBuilderFinalize(self.builder);
            LLVMDisposeDIBuilder(self.builder);
        }
    }

    fn find(&mut self, location: Location) -> Option<Place> {
        let position = self.sources.position(location)?;
        let create = || create_file(self.builder, name_and_folder(position.path, self.options));
        let file = *self.files.entry(position.path.as_os_str().as_bytes().as_ptr()).or_insert_with(create);
        Some(Place { file, line: position.line, column: position.column })
    }

    fn place(&mut self, location: Location) -> Place {
        self.find(location).unwrap_or(Place { file: self.main_file, line: 0, column: 0 })
    }

    fn create_subprogram(&mut self, id: SubprogramId) -> Node {
        let subprogram = &self.ir.subprograms[id];
        let (place, body) = (self.place(subprogram.location), self.place(subprogram.body));
        let (ty, flags) = self.function_type(subprogram.ty);
        // SAFETY: handles. LLVM copies the name.
        unsafe {
            LLVMDIBuilderCreateFunction(
                self.builder,
                place.file,
                subprogram.name.as_ptr().cast(),
                subprogram.name.len(),
                UNNAMED,
                0,
                place.file,
                place.line,
                ty,
                subprogram.is_static.into(),
                1,
                if self.unlined_entries.contains(&id) { 0 } else { body.line },
                flags,
                self.options.level.optimises().into(),
            )
        }
    }

    /// LLVM lets only one function own a node, so a second owner gets a new one.
    fn subprogram(&mut self, id: SubprogramId, to_own: bool) -> Node {
        let (node, is_owned) = self.subprograms[id].unwrap_or_else(|| (self.create_subprogram(id), false));
        self.subprograms[id] = Some((node, is_owned || to_own));
        if is_owned && to_own { self.create_subprogram(id) } else { node }
    }

    pub fn enter(&mut self, value: Value, function: &Function) {
        self.scopes.clear();
        for (id, &scope) in &function.scopes {
            let open = match scope {
                Scope::Subprogram { subprogram, entered_from } => {
                    let is_own = id == ScopeId::FUNCTION;
                    OpenScope {
                        node: self.subprogram(subprogram, is_own),
                        file: self.place(self.ir.subprograms[subprogram].location).file,
                        inlined_at: if is_own {
                            ptr::null_mut()
                        } else {
                            self.location(entered_from.unwrap_or(Site::NOWHERE))
                        },
                    }
                }
                Scope::Block { parent, location } => {
                    let (parent, Place { file, line, column }) = (self.scopes[parent.index()], self.place(location));
                    // SAFETY: handles.
                    let create =
                        || unsafe { LLVMDIBuilderCreateLexicalBlock(self.builder, parent.node, file, line, column) };
                    OpenScope {
                        node: *self.blocks.entry((parent.node, location)).or_insert_with(create),
                        file,
                        ..parent
                    }
                }
            };
            self.scopes.push(open);
        }
        if let Some(own) = self.scopes.first() {
            // SAFETY: handles.
            unsafe { LLVMSetSubprogram(value, own.node) }
        }
    }

    /// Null in a function that has no scopes.
    pub fn location(&mut self, site: Site) -> Node {
        let Some(&scope) = self.scopes.get(site.scope.index()) else { return ptr::null_mut() };
        let place = self.find(site.location).unwrap_or(Place { file: scope.file, line: 0, column: 0 });
        // SAFETY: handles.
        unsafe {
            let node = if place.file == scope.file {
                scope.node
            } else {
                LLVMDIBuilderCreateLexicalBlockFile(self.builder, scope.node, place.file, 0)
            };
            LLVMDIBuilderCreateDebugLocation(self.context, place.line, place.column, node, scope.inlined_at)
        }
    }

    pub fn variable(&mut self, variable: &Variable, address: Value, site: Site, block: LLVMBasicBlockRef) {
        let Some(&OpenScope { node: scope, .. }) = self.scopes.get(site.scope.index()) else { return };
        let (Place { file, line, .. }, ty) = (self.place(variable.location), self.ty(variable.ty));
        let location = self.location(Site { location: variable.location, ..site });
        let (builder, name, length) = (self.builder, variable.name.as_ptr().cast(), variable.name.len());
        // A variable that is optimised away should be shown as that.
        let keep = self.options.level.optimises().into();
        // SAFETY: handles. LLVM copies the name.
        unsafe {
            let node = match (variable.parameter, variable.length_of) {
                // LLVM would take two nameless variables of one line for the same, so the type's number is the line.
                (_, Some(array)) => {
                    let (line, flags) = (array.as_u32(), LLVMDIFlagArtificial);
                    let node = LLVMDIBuilderCreateAutoVariable(builder, scope, name, 0, file, line, ty, keep, flags, 0);
                    self.lengths.insert(array, node);
                    node
                }
                (Some(n), _) => {
                    LLVMDIBuilderCreateParameterVariable(builder, scope, name, length, n, file, line, ty, keep, 0)
                }
                _ => LLVMDIBuilderCreateAutoVariable(builder, scope, name, length, file, line, ty, keep, 0, 0),
            };
            let mut dereference = DW_OP_DEREF;
            let expression = match variable.is_indirect {
                true => LLVMDIBuilderCreateExpression(builder, &mut dereference, 1),
                false => self.no_expression,
            };
            LLVMDIBuilderInsertDeclareRecordAtEnd(builder, address, node, expression, location, block);
        }
    }

    pub fn static_variable(&mut self, value: Value, variable: &StaticVariable, is_local: bool) {
        let scope = variable.owner.map_or(self.unit, |owner| self.subprogram(owner, false));
        let (place, ty) = (self.place(variable.location), self.ty(variable.ty));
        // SAFETY: handles. LLVM copies the name.
        unsafe {
            let node = LLVMDIBuilderCreateGlobalVariableExpression(
                self.builder,
                scope,
                variable.name.as_ptr().cast(),
                variable.name.len(),
                UNNAMED,
                0,
                place.file,
                place.line,
                ty,
                is_local.into(),
                self.no_expression,
                ptr::null_mut(),
                0,
            );
            LLVMGlobalSetMetadata(value, metadata::kind(self.context, "dbg"), node);
        }
    }
}

/// The sanitizers' libraries put the folder before any name, even an absolute one.
fn name_and_folder(path: &Path, options: &Options) -> [Vec<u8>; 2] {
    let [name, folder] = [path, &options.compilation_folder].map(|path| remap(path, &options.prefix_map));
    match name.iter().rposition(|&byte| byte == b'/') {
        Some(slash) if name[0] == b'/' => [name[slash + 1..].to_vec(), name[..slash.max(1)].to_vec()],
        _ => [name, folder],
    }
}

fn create_file(builder: LLVMDIBuilderRef, [name, folder]: [Vec<u8>; 2]) -> Node {
    // SAFETY: handles. LLVM copies the texts.
    unsafe { LLVMDIBuilderCreateFile(builder, name.as_ptr().cast(), name.len(), folder.as_ptr().cast(), folder.len()) }
}
