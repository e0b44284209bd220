//! What a segment does before it jumps.

use super::Graph;
use crate::pick;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    StoreContinuation,
    SwapContinuations,
    CompareContinuations,
    ChangeParameter,
    StoreCell,
    Static,
    FunctionName,
    FreshLocal,
    Loop,
    VariableArray,
    Alloca,
    Cleanup,
    EndEarly,
    NestedChain,
    /// Leaves by an environment from inside nested C calls.
    Bail,
    /// Calls `setjmp` in the segment itself.
    Setjmp,
    /// Leaves the chain by `longjmp`.
    Longjmp,
}

impl Action {
    pub const ALL: [Action; 17] = [
        Action::StoreContinuation,
        Action::SwapContinuations,
        Action::CompareContinuations,
        Action::ChangeParameter,
        Action::StoreCell,
        Action::Static,
        Action::FunctionName,
        Action::FreshLocal,
        Action::Loop,
        Action::VariableArray,
        Action::Alloca,
        Action::Cleanup,
        Action::EndEarly,
        Action::NestedChain,
        Action::Bail,
        Action::Setjmp,
        Action::Longjmp,
    ];
}

impl Graph {
    pub(super) fn statement(&mut self) -> String {
        let action = self.rng.choice(&self.actions).copied().unwrap_or(Action::StoreContinuation);
        let (shape, id) = (self.any_shape(), self.rng.u32(..));
        match action {
            Action::StoreContinuation => {
                let (place, cast) = match self.rng.u32(..6) {
                    0 => (format!("$global{shape}"), ""),
                    1 => (format!("c->opaque{shape}"), "(void *)"),
                    2 => (format!("c->unprototyped{shape}"), "(unprototyped)"),
                    _ => (format!("c->slots{shape}[{}]", pick(&mut self.rng, &["0", "1", "x & 1"])), ""),
                };
                format!("{place} = {cast}{};", self.continuation(shape))
            }
            Action::SwapContinuations => {
                let (first, second) = (format!("c->slots{shape}[0]"), format!("c->slots{shape}[1]"));
                let copy = format!("memcpy(&{first}, &{second}, sizeof held);");
                format!("{{ $shape{shape} held = {first}; {copy} {second} = held; }}")
            }
            Action::CompareContinuations => format!("x += {} == {};", self.continuation(shape), self.segment(shape)),
            Action::ChangeParameter if !self.scope.is_empty() => {
                let at = self.rng.usize(..self.scope.len());
                self.scope[at].change(&format!("a{at}"))
            }
            Action::ChangeParameter | Action::StoreCell => "c->cells[x % 4] += x; x += c->cells[1];".into(),
            Action::Static => format!("static unsigned visits{id} = {id}u; x += visits{id}++;"),
            Action::FunctionName => "x += __func__[sizeof __func__ - 2];".into(),
            Action::FreshLocal => format!("unsigned fresh{id}[5] = {{1}}; fresh{id}[x % 5] += x; x += fresh{id}[2];"),
            Action::Loop => {
                format!("for (unsigned i = x % 4; i > 0; i--) {{ x = x * 5 + i; if (x % 7 == 0) {} }}", self.goto())
            }
            // These two are large enough that leaking them overflows the stack.
            Action::VariableArray => {
                format!("unsigned char bytes{id}[8000 + x % 99]; x += scribble(bytes{id}, sizeof bytes{id}, x);")
            }
            Action::Alloca => {
                format!("unsigned char *bytes{id} = alloca(8000 + x % 99); x += scribble(bytes{id}, 8000, x);")
            }
            Action::Cleanup => format!("__attribute__((cleanup(release))) struct guard guard{id} = {{&c->hash, x}};"),
            Action::EndEarly => format!("if (x % 41 == 0) {}", self.ending()),
            Action::NestedChain => "if (x % 5 == 0) x += $nest(c, x);".into(),
            Action::Bail => "if (x % 37 == 0) x += $bail(c, x, x / 64 % 4);".into(),
            Action::Setjmp => {
                "{ jmp_buf here; if (setjmp(here)) c->hash += 3; else throw_if_odd(&here, x >> 4); }".into()
            }
            Action::Longjmp => "if (x % 23 == 0) throw_if_odd(c->escape, x);".into(),
        }
    }
}
