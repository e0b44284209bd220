//! Makes a value of a goto, for a meta segment, for `-ftrace` or for `cbc_pending`, and the segments that resume one.
//!
//! Invariant: an intercepted goto is also there as it was written, so that analyses see it. `flow` keeps one of the two.

use cbcc_check::typed::{ExprId, ExprKind, JumpLayout, JumpSite};
use cbcc_ir::{self as ir, Align, Argument, Cast, Jump, Op, Operand, Passing, Predicate, Terminator};
use cbcc_types::Type;
use rustc_hash::FxHashMap;

use super::emit::{long, plain_access};
use super::{Address, Builder};
use crate::alias::member_hash;
use crate::representation::{is_signed, jump_passing, passed_type};

pub const TRACE: &str = "__cbc_trace";
pub const TRACE_TASK: &str = "__cbc_trace_task";

/// By the target, if that is known, and the types of the arguments.
pub type Resumers = FxHashMap<(Option<Operand>, Vec<Type>), ir::GlobalId>;

impl Builder<'_, '_> {
    /// Ends a segment with a goto to `callee`.
    pub(super) fn take_jump(&mut self, callee: ExprId, jump: Jump) {
        self.trace(callee, &jump, TRACE);
        if let Some(site @ &JumpSite { meta: Some(meta), .. }) = self.program.jumps.sites.get(&callee) {
            let (direct, watched, target) = (self.block("direct"), self.block("meta"), self.called_global(meta));
            let only_resumes = self.emit(Op::OnlyResumes(target));
            self.branch_if(only_resumes, direct, watched, None);
            self.start(watched);
            let (steady, align) = (self.apart_from_room(&jump), Align::new(site.layout.align));
            let room = self.emit(Op::JumpRoom { size: site.layout.size, align });
            self.store_jump(site, &steady, Address::new(room, align));
            let arguments = vec![Argument { operand: room, memory: None, span: jump.span }];
            self.terminate(Terminator::Goto(Box::new(Jump { target, arguments, span: jump.span })));
            self.start(direct);
        }
        self.terminate(Terminator::Goto(Box::new(jump)));
    }

    pub(super) fn trace(&mut self, callee: ExprId, jump: &Jump, printer: &'static str) {
        if let Some(site) = self.program.jumps.sites.get(&callee).filter(|site| site.is_traced && self.is_reachable()) {
            let slot = self.function.locals.push(jump_local(&site.layout));
            self.effect(Op::Begin(slot));
            self.store_description(site, jump, self.slot_address(slot));
            self.library_call(printer, &[Operand::Local(slot)], &[]);
            self.effect(Op::End(slot));
        }
    }

    /// The address of a jump that is not taken, which lasts as long as the frame.
    pub(super) fn pending_jump(&mut self, call: ExprId) -> Operand {
        let expression = &self.program[call];
        let ExprKind::Call { callee, arguments } = expression.kind else { return Operand::NULL };
        let Some(site) = self.program.jumps.sites.get(&callee) else { return Operand::NULL };
        let jump = self.jump(callee, &self.program[arguments], expression.span, false);
        let slot = self.function.locals.push(jump_local(&site.layout));
        self.store_jump(site, &jump, self.slot_address(slot));
        Operand::Local(slot)
    }

    /// An argument in memory may lie in the chain's last jump, which this one overwrites.
    fn apart_from_room(&mut self, jump: &Jump) -> Jump {
        let mut steady = jump.clone();
        for Argument { operand, memory, .. } in &mut steady.arguments {
            if let (Operand::Value(_), Some((shape, align))) = (*operand, memory) {
                let copy = self.bytes_slot("argument", shape.size, *align);
                self.copy(copy, Address::new(*operand, *align), shape.size);
                *operand = copy.base;
            }
        }
        steady
    }

    fn argument_types(&self, site: &JumpSite) -> Vec<Type> {
        self.program[site.arguments]
            .iter()
            .map(|&argument| passed_type(self.types, self.program[argument].ty))
            .collect()
    }

    fn store_jump(&mut self, site: &JumpSite, jump: &Jump, to: Address) {
        if !self.is_reachable() {
            return;
        }
        self.store_description(site, jump, to);
        let (resumer, slot) = (self.resumer(site, jump), to.plus(JumpLayout::RESUMER));
        // Under its name in the header, so that fusion sees where it flows.
        let access = ir::Access { field: member_hash(b"cbc_jump", b"__resume"), ..plain_access(slot) };
        let address = self.pointer(slot);
        self.effect(Op::Store { value: Operand::Global(resumer), address, access });
    }

    /// Stores all of a jump but the means to resume it.
    fn store_description(&mut self, site: &JumpSite, jump: &Jump, to: Address) {
        let description = Operand::Global(self.unit.refer(site.description));
        self.store(jump.target, to.plus(JumpLayout::TARGET));
        self.store(description, to.plus(JumpLayout::SITE));
        let mut filled = JumpLayout::ARGUMENTS;
        for ((argument, &offset), ty) in jump.arguments.iter().zip(&site.layout.offsets).zip(self.argument_types(site))
        {
            let size = self.types.size(ty);
            self.zero(to.plus(filled), offset - filled);
            filled = offset + size.next_multiple_of(8);
            match argument.memory {
                None => {
                    let word = self.whole_word(argument.operand, size);
                    self.store(word, to.plus(offset));
                }
                Some((_, align)) => {
                    if !size.is_multiple_of(8) {
                        self.store(long(0), to.plus(filled - 8));
                    }
                    self.copy(to.plus(offset), Address::new(argument.operand, align), size);
                }
            }
        }
    }

    /// The `size` bytes of a scalar, and then zeros.
    fn whole_word(&mut self, scalar: Operand, size: u64) -> Operand {
        if size == 8 {
            return scalar;
        }
        let bits = self.cast(Cast::Bits, scalar, ir::Type::I32);
        let bits = self.resize(bits, ir::Type::int(8 * size as u8), false);
        self.resize(bits, ir::Type::I64, false)
    }

    fn resumer(&mut self, site: &JumpSite, jump: &Jump) -> ir::GlobalId {
        let key = (Some(jump.target).filter(|target| matches!(target, Operand::Global(_))), self.argument_types(site));
        if let Some(&known) = self.unit.resumers.get(&key) {
            return known;
        }
        let (id, name) =
            (self.unit.reserve(), format!("{}.resume", self.unit.names.text(self.program[self.global].name)));
        self.generate_segment(id, name, |builder| builder.resumer_body(key.0, &key.1, &site.layout, jump.span));
        self.unit.resumers.insert(key, id);
        id
    }

    /// Takes a jump, and a function to call with it once it has been read, or null.
    fn resumer_body(&mut self, target: Option<Operand>, types: &[Type], layout: &JumpLayout, span: cbcc_source::Span) {
        let [jump, release] = ["jump", "release"].map(|name| {
            let parameter = self.unnamed_segment_parameter(name, Type::VOID_POINTER);
            self.load(ir::Type::PTR, parameter)
        });
        let from = Address::new(jump, Align::WORD);
        let target = target.unwrap_or_else(|| self.load(ir::Type::PTR, from.plus(JumpLayout::TARGET)));
        let read = |(&ty, &offset): (&Type, &u64)| match jump_passing(self.types, ty) {
            Passing::Scalar(stored) => {
                let value = self.load(stored, from.plus(offset));
                let wide = if stored.bits() < 32 { ir::Type::I32 } else { stored };
                Argument { operand: self.resize(value, wide, is_signed(self.types, ty)), memory: None, span }
            }
            Passing::Memory(shape) => {
                let copy = self.bytes_slot("argument", shape.size, Align::WORD);
                self.copy(copy, from.plus(offset), shape.size);
                Argument { operand: copy.base, memory: Some((shape, Align::WORD)), span }
            }
        };
        let arguments = types.iter().zip(&layout.offsets).map(read).collect();
        let releases = self.compare(Predicate::NotEqual, release, Operand::NULL);
        self.when(releases, Some(false), |this| {
            let parameters = vec![ir::Parameter::plain(ir::Type::PTR)];
            let signature = ir::Signature { parameters, ..ir::Signature::default() };
            this.effect(Op::Call(Box::new(ir::Call { callee: release, signature, fixed: 1, arguments: vec![jump] })));
        });
        self.terminate(Terminator::Goto(Box::new(Jump { target, arguments, span })));
    }
}

fn jump_local(layout: &JumpLayout) -> ir::Local {
    ir::Local::temporary("jump", layout.size, Align::new(layout.align))
}
