//! The C around a graph: its types, its tables, and the functions that start its chains.

use super::{Action, Graph};
use crate::one_in;

const STARTERS: usize = 2;

const BAIL: &str = "unsigned $bail(struct $context *c, unsigned x, unsigned calls) {
  if (calls > 0) return $bail(c, x + 1, calls - 1) * 3;
  if (x & 256) goto c->outermost_ret(x, c->outermost_env);
  goto c->ret(x, c->env);
  return 0;
}";

/// A nested chain gets little fuel, so that the outer one goes on afterwards.
const NEST: &str = "unsigned $nest(struct $context *c, unsigned x) {
  if (c->depth == 3) return 1;
  exit_segment ret = c->ret;
  void *env = c->env;
  jmp_buf *escape = c->escape;
  int fuel = c->fuel, depth = c->depth++;
  c->fuel = 3;
  x = $enter(c, x);
  c->ret = ret, c->env = env, c->escape = escape, c->fuel = fuel, c->depth = depth;
  return x;
}";

impl Graph {
    fn linkage(&self) -> &'static str {
        if self.is_spread { "" } else { "static " }
    }

    /// What every unit with a part of this graph needs.
    pub(super) fn declarations(&self) -> String {
        let storage = if self.is_spread { "extern" } else { "static" };
        let (mut out, mut members) = ("struct $context;\n".to_owned(), String::new());
        for shape in 0..self.shapes.len() {
            put!(out, "typedef __code (*$shape{shape})({});", self.parameters(shape));
            put!(out, "struct $carrier{shape} {{ unsigned value; $shape{shape} next; }};");
            put!(out, "{storage} const $shape{shape} $table{shape}[4];\n{storage} $shape{shape} $global{shape};");
            put!(members, "  $shape{shape} slots{shape}[2];\n  void *opaque{shape};");
            put!(members, "  unprototyped unprototyped{shape};");
        }
        put!(out, "struct $context {{\n  int fuel, depth;\n  unsigned hash, cells[4];\n{members}  jmp_buf *escape;");
        put!(out, "  struct $carrier0 frames[8], *top;");
        put!(out, "  exit_segment ret, outermost_ret;\n  void *env, *outermost_env;\n}};");
        put!(out, "{storage} struct $context $state;");
        put!(out, "{storage} unsigned $nest(struct $context *, unsigned);");
        put!(out, "{storage} unsigned $bail(struct $context *, unsigned, unsigned);");
        out
    }

    pub(super) fn frame(&mut self) -> String {
        let linkage = self.linkage();
        let mut out = format!("{linkage}struct $context $state;\n");
        for shape in 0..self.shapes.len() {
            let entries = [(); 4].map(|()| self.segment(shape)).join(", ");
            put!(out, "{linkage}const $shape{shape} $table{shape}[4] = {{{entries}}};");
            put!(out, "{linkage}$shape{shape} $global{shape} = {};", self.segment(shape));
        }
        for at in 0..STARTERS {
            self.starter(at, &mut out);
        }
        put!(out, "static unsigned $enter(struct $context *c, const unsigned x) {{");
        if self.actions.contains(&Action::Longjmp) {
            put!(out, "  jmp_buf escape;\n  c->escape = &escape;\n  if (setjmp(escape)) return 77;");
        }
        put!(out, "  return x & 1 ? $start0(c, x) : $start1(c, x);\n}}\n{linkage}{NEST}\n{linkage}{BAIL}");
        self.driver(&mut out);
        out
    }

    fn starter(&mut self, at: usize, out: &mut String) {
        put!(out, "static unsigned $start{at}(struct $context *c, unsigned x) {{");
        if self.actions.contains(&Action::Cleanup) && self.rng.bool() {
            put!(out, "  __attribute__((cleanup(release))) struct guard guard = {{&c->hash, x}};");
        }
        put!(out, "  exit_segment ret = __return;\n  void *env = __environment;");
        let bails = self.actions.contains(&Action::Bail);
        if bails || !self.passes_exit_in_arguments {
            put!(out, "  c->ret = ret, c->env = env;");
        }
        if bails {
            put!(out, "  if (c->depth == 0) c->outermost_ret = ret, c->outermost_env = env;");
        }
        let repeat = if one_in(&mut self.rng, 4) { "for (int i = 0; i < 3; i++, x += c->hash) " } else { "" };
        put!(out, "  {repeat}{}\n  return x ^ c->hash;\n}}", self.goto());
    }

    fn driver(&mut self, out: &mut String) {
        let context = if self.has_global_context || one_in(&mut self.rng, 4) { "&$state" } else { "&local" };
        put!(out, "unsigned $run(unsigned x) {{\n  struct $context local = {{0}}, *c = {context};");
        put!(out, "  c->top = c->frames;");
        for shape in 0..self.shapes.len() {
            for place in [format!("slots{shape}[0]"), format!("slots{shape}[1]")] {
                put!(out, "  c->{place} = {};", self.segment(shape));
            }
            put!(out, "  c->opaque{shape} = (void *){};", self.segment(shape));
            put!(out, "  c->unprototyped{shape} = (unprototyped){};", self.segment(shape));
        }
        put!(out, "  for (int round = 0; round < 8; round++) {{\n    c->fuel = round * round * 8, c->depth = 0;");
        put!(out, "    x = x * 3 + $enter(c, x + round);\n    x += c->hash + c->fuel;\n  }}");
        put!(out, "  return x + c->cells[0] + c->cells[1] * 3 + c->cells[2] * 5 + c->cells[3] * 7;\n}}");
    }
}
