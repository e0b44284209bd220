//! The ways out of a segment.

use super::{Graph, Kind};
use crate::{one_in, pick};

/// How a goto finds its target.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Direct,
    Slot,
    Table,
    Global,
    Parameter,
    Conditional,
    /// Through a `void *` in the context.
    Opaque,
    /// Through a C function that hides where the pointer came from.
    Foreign,
    Unprototyped,
    /// Pushes or pops a frame of the explicit stack.
    Stack,
}

impl Route {
    pub const ALL: [Route; 10] = {
        use Route::*;
        [Direct, Slot, Table, Global, Parameter, Conditional, Opaque, Foreign, Unprototyped, Stack]
    };
}

impl Graph {
    /// The statement that ends a segment's body.
    pub(super) fn branches(&mut self) -> String {
        match self.rng.u32(..5) {
            0 => self.goto(),
            1 => {
                let cases: Vec<String> = (0..3).map(|case| format!("  case {case}: {}\n", self.goto())).collect();
                format!("switch (x >> 3 & 3) {{\n{}  }}\n  {}", cases.concat(), self.goto())
            }
            2 => format!("x += (x & 16 ? ({{ {} 0u; }}) : 5u);\n  {}", self.goto(), self.goto()),
            _ => format!("if (x % {} == 0) {}\n  else {}", self.rng.u32(2..5), self.goto(), self.goto()),
        }
    }

    /// One statement that always jumps.
    pub(super) fn goto(&mut self) -> String {
        let (route, shape) = (*pick(&mut self.rng, &self.routes), self.any_shape());
        let direct = format!("goto {}({});", self.segment(shape), self.arguments(shape));
        match route {
            Route::Stack if self.rng.bool() => {
                let frame = format!("(struct $carrier0){{x, {}}}", self.continuation(0));
                format!("{{ if (c->top < c->frames + 8) *c->top++ = {frame}; {direct} }}")
            }
            Route::Stack => {
                let resume = format!("goto c->top->next({});", self.arguments(0));
                format!("{{ if (c->top > c->frames) {{ x += (--c->top)->value; {resume} }} else {direct} }}")
            }
            Route::Unprototyped if !self.shapes[shape].contains(&Kind::Byte) => {
                format!("goto c->unprototyped{shape}({});", self.arguments(shape))
            }
            _ => format!("goto {}({});", self.continuation_by(route, shape), self.arguments(shape)),
        }
    }

    /// One statement that ends the chain or leaves by the environment.
    pub(super) fn ending(&mut self) -> &'static str {
        if one_in(&mut self.rng, 3) {
            pick::<&str>(&mut self.rng, &["return;", "goto finish(&c->hash, x + 1);"])
        } else if self.passes_exit_in_arguments {
            "goto ret(x, env);"
        } else {
            "goto c->ret(x, c->env);"
        }
    }
}
