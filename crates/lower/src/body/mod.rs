//! Lowers the body of one function or segment.
//!
//! Invariants:
//! - No value of the IR outlives its statement, so a jump to a label never breaks dominance.
//! - Where no block is open, the code is unreachable: nothing is emitted, and every result is undefined.

mod arithmetic;
mod assembly;
mod atomic;
mod builtin;
mod call;
mod complex;
mod condition;
mod emit;
mod entry;
mod environment;
mod exit;
mod expression;
mod initializer;
mod label;
mod long_jump;
mod meta;
mod naked;
mod place;
mod scope;
mod segment;
mod statement;
mod task;
mod tidy;
mod variadic;
mod vector;

use cbcc_check::typed::{Function, GlobalId, LocalId, Program, StmtKind};
use cbcc_ir::debug::Scope;
use cbcc_ir::{self as ir, Align, BlockId, Operand, Site};
use cbcc_types::{Type, Types};
use cranelift_entity::{EntityRef, SecondaryMap};

use crate::convention::Convention;
use crate::unit::Unit;
use crate::{DebugLevel, Options};
use exit::{Exits, Strategy};
pub use meta::Resumers;

#[derive(Clone, Copy)]
enum Value {
    Void,
    Scalar(Operand),
    Complex([Operand; 2]),
    /// A record or an array. It may be the very object that was read, so use it before anything changes that.
    Memory(Address),
}

#[derive(Clone, Copy)]
struct Address {
    base: Operand,
    /// Not yet added, so that a chain of members costs one instruction.
    offset: i64,
    align: Align,
    is_volatile: bool,
}

impl Address {
    fn new(base: Operand, align: Align) -> Self {
        Self { base, offset: 0, align, is_volatile: false }
    }

    fn plus(self, bytes: u64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes as i64), align: self.align.at(bytes), ..self }
    }
}

/// Where a variable lives.
#[derive(Clone, Copy)]
enum Home {
    Slot(ir::LocalId),
    /// Where the caller put it.
    Argument(ir::ValueId),
    /// A variable-length array, whose address is in this slot.
    Indirect(ir::LocalId),
}

#[derive(Clone, Copy, Default)]
struct BlockState {
    is_targeted: bool,
    /// It must stay a block of its own.
    is_pinned: bool,
}

struct Builder<'a, 'u> {
    unit: &'u mut Unit<'a>,
    program: &'a Program,
    types: &'a Types,
    options: &'a Options,
    global: GlobalId,
    source: &'a Function,
    function: ir::Function,
    open: Option<BlockId>,
    site: Site,
    blocks: SecondaryMap<BlockId, BlockState>,
    /// By their distance from the function's first variable.
    homes: Vec<Option<Home>>,
    labels: label::Labels,
    scopes: scope::Scopes,
    exits: Exits,
    environment: Option<environment::Environment>,
    /// What `Current` and `Operand` stand for.
    update: [Value; 2],
    wraps_signed: bool,
}

/// `own` is the global that will hold the body. A segment has no `convention`.
pub fn lower<'a>(
    unit: &mut Unit<'a>,
    global: GlobalId,
    own: ir::GlobalId,
    source: &'a Function,
    convention: Option<&Convention>,
) -> ir::Function {
    let has_cleanups = source.locals.clone().any(|local| unit.program[LocalId::new(local)].cleanup.is_some());
    let mut strategy = if has_cleanups || source.has_environment { Strategy::Shared } else { Strategy::Deferred };
    loop {
        let mut builder = Builder::new(unit, global, source, convention, strategy);
        if builder.options.debug != DebugLevel::None {
            let subprogram = builder.unit.subprogram(global);
            builder.function.scopes.push(Scope::Subprogram { subprogram, entered_from: None });
        }
        builder.body(own, convention);
        // Only lowering shows how many ways out are reachable, and by then cleanups are shared.
        if strategy == Strategy::Shared && builder.exits.count == 1 && !source.has_environment {
            strategy = Strategy::Inline;
        } else {
            return builder.finish();
        }
    }
}

impl<'a, 'u> Builder<'a, 'u> {
    fn new(
        unit: &'u mut Unit<'a>,
        global: GlobalId,
        source: &'a Function,
        convention: Option<&Convention>,
        strategy: Strategy,
    ) -> Self {
        let (program, types, options) = (unit.program, unit.types, unit.options);
        let location = program[global].span.start;
        let result = types.function(program[global].ty).map_or(Type::VOID, |function| function.result);
        let function = match convention {
            Some(convention) => ir::Function::new(&convention.signature, ir::Role::Plain, location),
            None => ir::Function::new(&ir::Signature::default(), ir::Role::Segment(Vec::new()), location),
        };
        let mut builder = Self {
            unit,
            program,
            types,
            options,
            global,
            source,
            function,
            open: None,
            site: Site { location, ..Site::NOWHERE },
            blocks: SecondaryMap::new(),
            homes: vec![None; source.locals.len()],
            labels: label::Labels::new(source.labels.len()),
            scopes: scope::Scopes::default(),
            exits: Exits::new(strategy, result, convention),
            environment: None,
            update: [Value::Void; 2],
            wraps_signed: options.wraps_signed,
        };
        let entry = builder.block("entry");
        builder.start_anyway(entry);
        builder
    }

    fn body(&mut self, own: ir::GlobalId, convention: Option<&Convention>) {
        let body = &self.program[self.source.body];
        let is_naked = self.program[self.global].attributes.as_ref().is_some_and(|given| given.machine.naked);
        if is_naked && let Some(fault) = naked::fault(self.program, self.source) {
            self.report(fault);
            return self.terminate(ir::Terminator::Unreachable);
        }
        match convention {
            Some(_) if is_naked => {}
            Some(convention) => self.receive_arguments(convention),
            None => self.receive_jump(),
        }
        if self.source.has_environment {
            self.open_environment(own);
        }
        let mark = self.scopes.mark();
        match &body.kind {
            StmtKind::Block(statements) => {
                let rest = self.compute_parameter_lengths(statements);
                rest.iter().for_each(|&statement| self.statement(statement));
            }
            _ => self.statement(self.source.body),
        }
        self.site.location = closing_brace(body.span);
        if is_naked {
            self.terminate(ir::Terminator::Unreachable);
        }
        self.leave(Value::Void);
        self.unwind_to(mark);
    }

    fn finish(mut self) -> ir::Function {
        self.finish_labels();
        self.finish_exits();
        self.finish_cleanups();
        self.tidy();
        self.function
    }

    fn report(&mut self, diagnostic: cbcc_diagnostics::Diagnostic) {
        // That strategy is a second attempt, and the first has said everything.
        if self.exits.strategy != Strategy::Inline {
            self.unit.diagnostics.report(diagnostic);
        }
    }
}

fn closing_brace(block: cbcc_source::Span) -> cbcc_source::Location {
    if block.end == block.start { block.end } else { block.end.plus(u32::MAX) }
}
