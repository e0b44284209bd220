//! Rewrites the functions that have an environment, and the ways back to them.
//!
//! Such a function becomes a wrapper, which owns the environment, and a body, which the wrapper calls in the jump
//! convention. The wrapper thus saves every register, and leaving is only to return from the body. Where that
//! convention preserves registers, a function between the two saves them.
//!
//! Invariant: to LLVM, the call of a body returns once, and may have written any memory.

mod split;

use cbcc_ir::{
    Align, Anchor, Global, GlobalId, Item, Module, Op, Operand, Parameter, Piece, Predicate, Role, Signature,
    Terminator, Type,
};
use cbcc_target::LeaveFrame;
use rustc_hash::FxHashMap;

use crate::builder::{Builder, volatile_assembly};
use crate::jump::{Chains, running_area};
use crate::symbols::Symbols;
use crate::{Environment, Options};

/// The offsets of what is appended to an environment.
#[derive(Clone, Copy)]
struct Header {
    /// The argument area of the chains that the body starts. One that leaves by ending makes it null.
    area: u64,
    /// What the target needs to return from the body, or a `jmp_buf`.
    context: u64,
    end: u64,
}

#[derive(Clone, Copy)]
enum Mechanism {
    /// The assembly that returns from a frame.
    Direct(LeaveFrame),
    Library {
        set: GlobalId,
        jump: GlobalId,
    },
}

pub fn rewrite(module: &mut Module, options: &Options, chains: &Chains, symbols: &mut Symbols) {
    let context_size = match options.environment {
        Environment::Direct => 8 * options.target.leave_frame.words.len() as u64,
        Environment::Setjmp => options.target.jmp_buf_size,
    };
    let header = |(id, global): (GlobalId, &Global)| {
        let function = global.body()?;
        let Role::Resumable { environment, .. } = function.role else { return None };
        let area = function.locals[environment].size.next_multiple_of(8);
        Some((id, Header { area, context: area + 8, end: area + 8 + context_size }))
    };
    let resumable: Vec<_> = module.globals.iter().filter_map(header).collect();
    let mechanism = match options.environment {
        Environment::Setjmp if !resumable.is_empty() => declare_library(module, options, symbols),
        _ => Mechanism::Direct(options.target.leave_frame),
    };

    let headers: FxHashMap<_, _> = resumable.iter().copied().collect();
    for function in module.globals.values_mut().filter_map(|global| global.body_mut()) {
        for index in 0..function.layout.len() {
            let block = function.layout[index];
            if let Terminator::Leave { function: owner, environment } = function.blocks[block].terminator {
                let builder = &mut Builder::at_end(function, block);
                match headers.get(&owner) {
                    Some(&header) => leave(builder, environment, header, mechanism),
                    // Fusion has removed the environment, so nothing can get here with it.
                    None => builder.terminate(Terminator::Unreachable),
                }
            }
        }
    }

    let mut bodies = FxHashMap::default();
    for (id, header) in resumable {
        let splitter = split::Splitter { header, mechanism, chains, target: &options.target };
        bodies.extend(splitter.split(module, id, symbols).map(|body| (id, body)));
    }
    if !bodies.is_empty() {
        move_labels(module, &bodies);
    }
}

fn setjmp_signature() -> Signature {
    let (parameters, results) = (vec![Parameter::plain(Type::PTR)], vec![Parameter::plain(Type::I32)]);
    Signature { parameters, results, ..Signature::default() }
}

fn longjmp_signature() -> Signature {
    Signature { parameters: [Type::PTR, Type::I32].map(Parameter::plain).into(), ..Signature::default() }
}

fn declare_library(module: &mut Module, options: &Options, symbols: &mut Symbols) -> Mechanism {
    let set = symbols.library_function(module, "_setjmp", &setjmp_signature());
    if let Some(routine) = module.globals[set].routine_mut() {
        routine.attributes.returns_twice = true;
    }
    // The thread sanitizer follows only this spelling.
    let name = if options.sanitizer.is_some() { "longjmp" } else { "_longjmp" };
    Mechanism::Library { set, jump: symbols.library_function(module, name, &longjmp_signature()) }
}

fn leave(builder: &mut Builder, environment: Operand, header: Header, mechanism: Mechanism) {
    // A chain that the body itself started need only end, which keeps the return predictor in step.
    if matches!(builder.function.role, Role::Segment(_)) {
        let (running, own) = (running_area(builder), builder.load(Type::PTR, environment, header.area, Align::WORD));
        let is_own = builder.compare(Predicate::Equal, running, own);
        let (near, far) = (builder.new_block("near"), builder.new_block("far"));
        builder.branch_if(is_own, near, far, Some(true));
        builder.block = near;
        builder.store(Operand::NULL, environment, header.area, Align::WORD);
        builder.terminate(Terminator::Return(Vec::new()));
        builder.block = far;
    }
    match mechanism {
        Mechanism::Direct(LeaveFrame { words, template, constraints }) => {
            let offsets = (header.context..).step_by(8).take(words.len());
            let words: Vec<Operand> =
                offsets.map(|offset| builder.load(Type::PTR, environment, offset, Align::WORD)).collect();
            builder.emit(Op::Assembly(Box::new(volatile_assembly(template, constraints, &words))));
        }
        Mechanism::Library { jump, .. } => {
            let buffer = builder.offset(environment, header.context);
            builder.call(Operand::Global(jump), longjmp_signature(), vec![buffer, Operand::Bits(Type::I32, 1)]);
        }
    }
    builder.terminate(Terminator::Unreachable);
}

/// Makes the data that names a function's labels name its body's.
fn move_labels(module: &mut Module, bodies: &FxHashMap<GlobalId, GlobalId>) {
    let update = |anchor: &mut Anchor| {
        if let Anchor::Label(function, _) = anchor {
            *function = bodies.get(function).copied().unwrap_or(*function);
        }
    };
    for global in module.globals.values_mut() {
        let Item::Data(data) = &mut global.item else { continue };
        for (_, piece) in data.contents.iter_mut().flatten() {
            match piece {
                Piece::Bytes(_) => {}
                Piece::Address { base, .. } => update(base),
                Piece::Distance { left, right, .. } => [left, right].into_iter().for_each(update),
            }
        }
    }
}
