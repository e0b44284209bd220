//! `__builtin_setjmp` and `__builtin_longjmp`.

use cbcc_ir::{self as ir, Align, Op, Operand, Terminator};

use super::{Address, Builder};

impl Builder<'_, '_> {
    pub(super) fn set_jump(&mut self, buffer: Operand) -> Operand {
        let Some(code) = self.types.target.long_jump else {
            // LLVM fills in the second word, with the address to resume at.
            let (frame, stack) = (self.frame_address(0), self.emit(Op::SaveStack));
            let words = Address::new(buffer, Align::WORD);
            self.store(frame, words);
            self.store(stack, words.plus(16));
            return self.intrinsic("llvm.eh.sjlj.setjmp", &[], &[buffer], &[ir::Type::I32])[0];
        };
        let syntax = self.types.target.assembly;
        let lost =
            code.lost.iter().flat_map(|&(prefix, first, last)| (first..=last).map(move |n| format!("{prefix}{n}")));
        let lost =
            lost.filter_map(|name| (syntax.register)(&name)).chain(syntax.clobbered.iter().map(|&name| name.into()));
        let clobbers: String = lost.map(|name| format!(",~{{{name}}}")).collect();
        let constraints = format!("={{{0}}},{{{0}}},~{{memory}}{clobbers}", code.register);
        self.emit(assembly(code.set, constraints, buffer, vec![ir::Type::I64]))
    }

    pub(super) fn long_jump(&mut self, buffer: Operand) {
        match self.types.target.long_jump {
            Some(code) => {
                self.effect(assembly(code.jump, format!("{{{}}},~{{memory}}", code.register), buffer, Vec::new()))
            }
            None => {
                // LLVM replaces the frame pointer first, and would go on to find a local buffer through it.
                let hidden = self.emit(assembly("", "=r,0".into(), buffer, vec![ir::Type::PTR]));
                self.intrinsic("llvm.eh.sjlj.longjmp", &[], &[hidden], &[]);
            }
        }
        self.terminate(Terminator::Unreachable);
    }
}

fn assembly(template: &str, constraints: String, buffer: Operand, results: Vec<ir::Type>) -> Op {
    let arguments = vec![(buffer, None)];
    Op::Assembly(Box::new(ir::Assembly {
        template: template.into(),
        constraints,
        arguments,
        results,
        is_volatile: true,
    }))
}
