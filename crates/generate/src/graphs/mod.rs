//! Random graphs of segments, whose results no optimisation may change.
//!
//! Every segment folds its identity and its arguments into a hash, and burns one unit of fuel, so a graph ends.
//! Each graph uses a random subset of the features: with all of them at once, little would be fused.

mod frame;
mod gotos;
mod statements;
mod values;

use crate::platform::Platform;
use crate::process::Run;
use crate::{one_in, pick, with_files};
use anyhow::{Result, bail};
use fastrand::Rng;
use gotos::Route;
use statements::Action;
use std::ops::Range;
use std::path::Path;
use values::Kind;

const UNITS: [&str; 3] = ["main.cbc", "second.cbc", "third.cbc"];

/// The first is the reference.
const CONFIGURATIONS: [&str; 5] = ["-O0", "-O2", "-O2 -fno-fuse", "-O2 -flto", "-O1 -fenvironment=setjmp"];

const PRELUDE: &str = r#"#include <alloca.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
typedef __code (*exit_segment)(unsigned, void *);
typedef __code (*unprototyped)();
struct pair { unsigned first, second; };
struct block { unsigned long words[12]; double weight; };
struct guard { unsigned *hash, value; };
static inline void release(struct guard *guard) { *guard->hash = *guard->hash * 7 + guard->value; }
void *launder(void *pointer);
unsigned scribble(unsigned char *bytes, unsigned length, unsigned value);
void throw_if_odd(jmp_buf *target, unsigned value);
void finish(unsigned *hash, unsigned value);
"#;

const SUPPORT: &str = r#"void *launder(void *pointer) { void *volatile hidden = pointer; return hidden; }
unsigned scribble(unsigned char *bytes, unsigned length, unsigned value) {
  memset(launder(bytes), value, length);
  return bytes[length / 2];
}
void throw_if_odd(jmp_buf *target, unsigned value) { if (value & 1) longjmp(*target, 1); }
void finish(unsigned *hash, unsigned value) { *hash ^= value; }
"#;

/// Checks the graphs of `seeds`, as one program of several files.
pub fn check(cbcc: &Path, platform: Platform, seeds: Range<u64>) -> Result<()> {
    let texts = program(seeds.clone());
    let files: Vec<_> = UNITS.into_iter().zip(texts.iter().map(String::as_str)).collect();
    with_files(&files, |folder| {
        let mut reference = None;
        for flags in CONFIGURATIONS {
            let program = folder.join(format!("graphs{}", flags.replace(' ', "")));
            let mut build = platform.compiler(cbcc);
            build.current_dir(folder).args(flags.split(' ')).arg("-w").args(UNITS).arg("-o").arg(&program).succeed()?;
            let outcome = platform.in_small_stack(&program, 30).outcome()?;
            let found: Vec<String> = outcome.stdout.lines().map(str::to_owned).collect();
            if !outcome.status.success() || found.len() != seeds.clone().count() {
                bail!("with {flags}, graph {}: {}", seeds.start + found.len() as u64, outcome.ending());
            }
            let expected = reference.get_or_insert_with(|| found.clone());
            if let Some((expected, found)) = expected.iter().zip(&found).find(|(expected, found)| expected != found) {
                bail!("{} gives `{expected}`, but {flags} gives `{found}`", CONFIGURATIONS[0]);
            }
        }
        Ok(())
    })
}

fn program(seeds: Range<u64>) -> [String; 3] {
    let mut units = UNITS.map(|_| PRELUDE.to_owned());
    let mut calls = String::new();
    for seed in seeds {
        for (unit, text) in units.iter_mut().zip(Graph::new(seed).write()) {
            unit.push_str(&text.replace('$', &format!("seed{seed}_")));
        }
        put!(units[0], "unsigned seed{seed}_run(unsigned x);");
        put!(calls, "  printf(\"graph {seed}: %u\\n\", seed{seed}_run(argc));");
    }
    put!(units[2], "{SUPPORT}");
    put!(units[0], "int main(int argc, char **argv) {{\n  setvbuf(stdout, 0, _IOLBF, 0);\n{calls}}}");
    units
}

struct Segment {
    shape: usize,
    unit: usize,
    is_used_elsewhere: bool,
}

/// One graph while it is written. In its text, `$` stands for the prefix that makes its names unique.
struct Graph {
    rng: Rng,
    /// The signatures. A shape's parameters hold continuations of earlier shapes only.
    shapes: Vec<Vec<Kind>>,
    segments: Vec<Segment>,
    routes: Vec<Route>,
    actions: Vec<Action>,
    /// The unit of the C functions and the tables.
    home: usize,
    is_spread: bool,
    has_global_context: bool,
    passes_exit_in_arguments: bool,
    /// The unit of the function that is being written.
    unit: usize,
    /// The parameters of the function that is being written.
    scope: Vec<Kind>,
}

impl Graph {
    fn new(seed: u64) -> Graph {
        let mut rng = Rng::with_seed(seed);
        let (home, is_spread) = (rng.usize(..UNITS.len()), one_in(&mut rng, 3));
        let shapes: Vec<_> = (0..rng.usize(1..=3)).map(|shape| values::shape(&mut rng, shape)).collect();
        let segment = |at: usize| Segment {
            shape: at % shapes.len(),
            unit: if is_spread { rng.usize(..UNITS.len()) } else { home },
            is_used_elsewhere: one_in(&mut rng, 4),
        };
        let segments = (0..3 + seed as usize % 8).map(segment).collect();
        let odds = *pick(&mut rng, &[2, 3, 6]);
        Graph {
            routes: Route::ALL.into_iter().filter(|&route| route == Route::Direct || one_in(&mut rng, odds)).collect(),
            actions: Action::ALL.into_iter().filter(|_| one_in(&mut rng, odds)).collect(),
            has_global_context: one_in(&mut rng, 5),
            passes_exit_in_arguments: one_in(&mut rng, 3),
            rng,
            shapes,
            segments,
            home,
            is_spread,
            unit: home,
            scope: Vec::new(),
        }
    }

    fn write(mut self) -> [String; 3] {
        let mut units: [String; 3] = Default::default();
        units[self.home] = self.frame();
        let bodies: Vec<String> = (0..self.segments.len()).map(|at| self.segment_body(at)).collect();
        let mut prototypes: [String; 3] = Default::default();
        for (at, (segment, body)) in self.segments.iter().zip(bodies).enumerate() {
            let attribute = if one_in(&mut self.rng, 20) { "__attribute__((noinline)) " } else { "" };
            let linkage = if segment.is_used_elsewhere { "" } else { "static " };
            let head = format!("__code $segment{at}({})", self.parameters(segment.shape));
            put!(units[segment.unit], "{linkage}{head} {{\n{body}}}");
            for (unit, out) in prototypes.iter_mut().enumerate() {
                if unit == segment.unit || segment.is_used_elsewhere {
                    put!(out, "{attribute}{linkage}{head};");
                }
            }
        }
        std::array::from_fn(|unit| match unit == self.home || self.is_spread {
            true => format!("{}{}{}", self.declarations(), prototypes[unit], units[unit]),
            false => String::new(),
        })
    }

    fn segment_body(&mut self, at: usize) -> String {
        self.unit = self.segments[at].unit;
        self.scope = self.shapes[self.segments[at].shape].clone();
        let mut out = String::new();
        if self.has_global_context {
            put!(out, "  struct $context *c = &$state;");
        }
        put!(out, "  unsigned x = c->hash + {};", at + 1);
        for (at, kind) in self.scope.iter().enumerate() {
            put!(out, "  x = x * 31 + {};", kind.digest(&format!("a{at}")));
        }
        put!(out, "  x *= 2654435761u;\n  c->hash = x ^= x >> 15;\n  if (c->fuel-- <= 0) {}", self.ending());
        for _ in 0..self.rng.usize(..4) {
            put!(out, "  {}", self.statement());
        }
        put!(out, "  {}", self.branches());
        out
    }

    /// The name of some segment of `shape`.
    fn segment(&mut self, shape: usize) -> String {
        let candidates: Vec<usize> = (0..self.segments.len()).filter(|&at| self.segments[at].shape == shape).collect();
        let at = *pick(&mut self.rng, &candidates);
        self.segments[at].is_used_elsewhere |= self.segments[at].unit != self.unit;
        format!("$segment{at}")
    }

    fn any_shape(&mut self) -> usize {
        self.rng.usize(..self.shapes.len())
    }
}
