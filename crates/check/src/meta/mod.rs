//! Meta segments and `-ftrace`: which gotos become values, and where those go. See `docs/meta.md`.
//!
//! Invariant: a goto from or to a meta segment is never intercepted, so a chain has one pending jump at most.

mod constants;
mod sites;
mod types;

use std::path::PathBuf;

use cbcc_diagnostics::catalogue::check as says;
use cbcc_ir::Linkage;
use cbcc_source::{Location, Span, Symbol};
use cbcc_syntax::{self as syntax, Name};
use cbcc_types::{FunctionType, Type};
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::typed::{Arguments, Builtin, Definition, ExprId, ExprKind, GlobalId, Node, StmtKind};

const JUMP_TAG: &[u8] = b"cbc_jump";

#[derive(Clone, Debug, Default)]
pub struct MetaOptions {
    /// `-fmeta=`.
    pub segment: Option<String>,
    /// `-ftrace`.
    pub traces: bool,
    /// The starts of paths to replace, as in `__FILE__`.
    pub prefix_map: Vec<(PathBuf, PathBuf)>,
}

#[derive(Default)]
pub(crate) struct Metas {
    /// What attributes say of a segment. `None` is `no_meta`.
    chosen: FxHashMap<GlobalId, Option<GlobalId>>,
    pub has_pending: bool,
    texts: FxHashMap<Vec<u8>, GlobalId>,
    types: FxHashMap<Type, types::Description>,
    signatures: FxHashMap<(Option<GlobalId>, Vec<Type>), sites::Signature>,
    parameter_names: FxHashMap<Symbol, Vec<Option<Symbol>>>,
}

impl Checker<'_> {
    fn is_jump_pointer(&self, ty: Type) -> bool {
        let tag = self.types().pointee(ty).and_then(|to| self.types().record(to)?.tag);
        tag.is_some_and(|tag| self.names.bytes(tag) == JUMP_TAG)
    }

    fn is_meta_segment(&self, ty: Type) -> bool {
        self.types().function(ty).is_some_and(|function| function.parameters.iter().any(|&ty| self.is_jump_pointer(ty)))
    }

    fn takes_only_a_jump(&self, segment: GlobalId) -> bool {
        let function = self.types().function(self.program[segment].ty).filter(|function| function.is_segment);
        function.is_some_and(|function| matches!(function.parameters[..], [only] if self.is_jump_pointer(only)))
    }

    /// The argument of `meta(...)`. It gives `None` for one that has had its error.
    pub fn meta_argument(&mut self, argument: syntax::ExprId) -> Result<Option<GlobalId>, &'static str> {
        let named = self.expression(argument);
        match self.program[named].kind {
            ExprKind::Error => Ok(None),
            ExprKind::Global(segment) if self.takes_only_a_jump(segment) => Ok(Some(segment)),
            _ => Err("the name of a segment whose only parameter is a `struct cbc_jump *`"),
        }
    }

    /// Obeys `meta(...)`, or with `None` obeys `no_meta`.
    pub fn choose_meta(&mut self, segment: GlobalId, meta: Option<GlobalId>, span: Span) {
        let ty = self.program[segment].ty;
        if !self.types().is_segment(ty) {
            self.report(says::misplaced(span, "this attribute", "on a C function, whose gotos start chains"));
        } else if meta.is_some() && self.is_meta_segment(ty) {
            self.report(says::meta_of_meta(span));
        } else if self.metas.chosen.insert(segment, meta).is_some_and(|earlier| earlier != meta) {
            self.report(says::conflicting_meta(span, self.spell(self.program[segment].name)));
        } else {
            self.function_attributes(segment).machine.no_meta = meta.is_none();
        }
    }

    /// The segment that `-fmeta=` names, which the file need not declare.
    fn meta_of_file(&mut self) -> Option<GlobalId> {
        let symbol = self.names.intern(self.options.meta.segment.as_ref()?.as_bytes());
        if let Some(&segment) = self.linker.by_name.get(&symbol) {
            if !self.takes_only_a_jump(segment) {
                self.report(says::unfit_meta(self.program[segment].span, self.spell(symbol)));
            }
            self.linker.states[segment].is_used = true;
            return Some(segment);
        }
        let jump = self.program.types.new_record(Some(self.names.intern(JUMP_TAG)), false, Location::NOWHERE);
        let parameters = vec![self.program.types.pointer(jump)];
        let ty =
            FunctionType { result: Type::VOID, parameters, has_prototype: true, is_variadic: false, is_segment: true };
        let ty = self.program.types.intern_function(ty);
        let segment = self.new_linked(Name { symbol, span: Span::NOWHERE }, ty, Linkage::External);
        self.linker.states[segment].visibility = None;
        Some(segment)
    }

    /// Gives a site to each goto that needs one. That waits for the end, when every parameter has its name.
    pub fn settle_jumps(&mut self) {
        let (of_file, traces) = (self.meta_of_file(), self.options.meta.traces);
        let is_elsewhere = of_file.is_some_and(|meta| !self.is_defined(meta));
        self.program.jumps.names_segments = traces || self.metas.has_pending || is_elsewhere;
        if !traces && !self.metas.has_pending && of_file.is_none() && self.metas.chosen.is_empty() {
            return;
        }
        self.collect_parameter_names();
        for owner in self.program.globals.keys() {
            let Definition::Function(function) = &self.program[owner].definition else { continue };
            let meta = self.metas.chosen.get(&owner).copied().unwrap_or(of_file);
            let meta = meta.filter(|_| !self.is_meta_segment(self.program[owner].ty));
            let nodes = self.program.walk(Node::Statement(function.body));
            let transfers: Vec<Transfer> = nodes.filter_map(|node| self.transfer(node)).collect();
            for transfer in transfers {
                let (meta, is_pending) = (meta.filter(|_| transfer.how == How::Jump), transfer.how == How::Pending);
                // A call is met first as a part of what holds it.
                if (meta.is_some() || traces || is_pending) && !self.program.jumps.sites.contains_key(&transfer.callee)
                {
                    self.add_site(owner, transfer, meta, traces && !is_pending);
                }
            }
        }
    }

    /// What `node` hands to a segment, unless it is a goto to a meta segment.
    fn transfer(&self, node: Node) -> Option<Transfer> {
        let of_call = |call: ExprId, how: How| match self.program[call].kind {
            ExprKind::Call { callee, arguments } => Some(Transfer { callee, arguments, span: self.span(call), how }),
            _ => None,
        };
        let transfer = match node {
            Node::Statement(id) => match &self.program[id].kind {
                &StmtKind::Jump(call) => of_call(call, How::Jump)?,
                StmtKind::Spawn(spawn) => {
                    let span = self.program[id].span;
                    Transfer { callee: spawn.callee, arguments: spawn.arguments, span, how: How::Start }
                }
                _ => return None,
            },
            Node::Expression(id) => match self.program[id].kind {
                ExprKind::Builtin { builtin: Builtin::Pending, arguments } => {
                    return of_call(self.program[arguments][0], How::Pending);
                }
                _ => of_call(id, How::Start)?,
            },
        };
        let ty = self.types().pointee(self.ty(transfer.callee))?;
        (self.types().is_segment(ty) && !self.is_meta_segment(ty)).then_some(transfer)
    }
}

struct Transfer {
    callee: ExprId,
    arguments: Arguments,
    span: Span,
    how: How,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum How {
    Jump,
    /// Of a chain or a task.
    Start,
    Pending,
}
