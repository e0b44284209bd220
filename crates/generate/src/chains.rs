//! Rings of segments with random signatures, which check their arguments and the depth of the stack on every lap.
//!
//! The segments lie in two objects, a lazily bound library and a library that is opened with `dlopen`.
//! Some have a meta segment.

use crate::platform::Platform;
use crate::process::Run;
use crate::types::{Type, Types};
use crate::{one_in, parameter_list, pick, with_files};
use anyhow::{Result, ensure};
use fastrand::Rng;
use std::ops::Range;
use std::path::Path;

const UNITS: [&str; 4] = ["main.cbc", "object.cbc", "lazy.cbc", "opened.cbc"];
const MAIN: usize = 0;
const OPENED: usize = 3;
const MOST_ARGUMENTS: usize = 45;

const SHARED: &str = r#"#include <cbc/meta.h>
#include <dlfcn.h>
enum { LAPS = 40 };
extern unsigned long lap, visits;
extern void *volatile links[];
extern __code (*leave)(unsigned long, void *);
extern void *environment;
void expect(int holds, const char *what);
void visit(int place, const char *what);
__code watch(struct cbc_jump *jump);
"#;

// The area for arguments may be enlarged once, and a fused segment runs in the frames of several others in turn.
// So the first half of the laps finds the greatest depth, and the second must stay within it.
const SUPPORT: &str = r#"unsigned long lap, visits;
void *volatile links[8];
__code (*leave)(unsigned long, void *);
void *environment;
void expect(int holds, const char *what) {
  if (!holds) fprintf(stderr, "lap %lu: wrong %s\n", lap, what);
}
__attribute__((noinline)) void visit(int place, const char *what) {
  static unsigned long deepest[8];
  unsigned long frame = (unsigned long)__builtin_frame_address(0);
  if (lap == 0 || (lap < LAPS / 2 && frame < deepest[place])) deepest[place] = frame;
  expect(frame >= deepest[place], what);
  visits++;
}
__code watch(struct cbc_jump *jump) {
  expect((unsigned long)jump % cbc_jump_alignment(jump) == 0, "alignment of a pending jump");
  goto cbc_resume(jump);
}
"#;

/// Checks the chains of `seeds`, as one program: at `-O0`, at `-O2`, and with the two levels mixed.
pub fn check(cbcc: &Path, platform: Platform, seeds: Range<u64>) -> Result<()> {
    let texts = program(seeds);
    let files: Vec<_> = UNITS.into_iter().zip(texts.iter().map(String::as_str)).collect();
    with_files(&files, |folder| {
        let compile =
            |arguments: String| platform.compiler(cbcc).current_dir(folder).args(arguments.split(' ')).succeed();
        let levels = ["-O0", "-O2"];
        for level in levels {
            compile(format!("{level} -w -fPIC -shared -Wl,-z,lazy lazy.cbc -o lazy{level}.so"))?;
            compile(format!("{level} -w -fPIC -shared -Wl,-z,lazy opened.cbc -o opened{level}.so"))?;
            let inputs = format!("main.cbc object.cbc ./lazy{level}.so");
            compile(format!("{level} -w -rdynamic -Wl,-z,lazy -Wl,--no-as-needed {inputs} -ldl -o chains{level}"))?;
        }
        for (level, opened) in levels.into_iter().flat_map(|level| levels.map(|opened| (level, opened))) {
            let mut command = platform.in_small_stack(format!("./chains{level}"), 30);
            let outcome = command.arg(format!("./opened{opened}.so")).current_dir(folder).outcome()?;
            ensure!(outcome.stdout == "done\n" && outcome.stderr.is_empty(), "{command:?}: {outcome}");
        }
        Ok(())
    })
}

/// A value on its way round the ring.
#[derive(Clone)]
struct Argument {
    kind: Type,
    key: u32,
    /// The parameter of the previous segment that is passed on, if the value is not made afresh.
    forwarded: Option<usize>,
}

struct Segment {
    name: String,
    unit: usize,
    is_reached_indirectly: bool,
    arguments: Vec<Argument>,
}

impl Segment {
    fn parameters(&self) -> String {
        parameter_list(self.arguments.iter().map(|argument| &argument.kind.name))
    }

    /// The jump to this segment, which is at `place` in its ring.
    fn goto(&self, place: usize) -> String {
        let value = |Argument { kind, key, forwarded }: &Argument| match forwarded {
            Some(at) => format!("a{at}"),
            None => format!("make_{}(lap + {key}ul)", kind.name),
        };
        let values = self.arguments.iter().map(value).collect::<Vec<_>>().join(", ");
        if self.is_reached_indirectly {
            format!("goto ((__code (*)({}))links[{place}])({values});", self.parameters())
        } else {
            format!("goto {}({values});", self.name)
        }
    }
}

fn program(seeds: Range<u64>) -> [String; 4] {
    let mut types = Types::new();
    let mut units: [String; 4] = Default::default();
    let (mut declarations, mut calls) = (String::new(), String::new());
    for seed in seeds {
        let (rng, name) = (&mut Rng::with_seed(seed), format!("ring{seed}"));
        let records = types.records(rng, &name, 5);
        let ring = ring(rng, &name, &types, &records);
        let leaves_by_environment = rng.bool();
        for (place, segment) in ring.iter().enumerate() {
            put!(declarations, "__code {}({});", segment.name, segment.parameters());
            define(&ring, place, leaves_by_environment, &mut units[segment.unit]);
        }
        define_starter(&ring, &name, leaves_by_environment, &mut units[MAIN]);
        put!(calls, "  expect({name}(library) == LAPS * {}, \"end of {name}\");", ring.len());
    }
    put!(units[MAIN], "{SUPPORT}int main(int argc, char **argv) {{\n  void *library = dlopen(argv[1], RTLD_LAZY);");
    put!(units[MAIN], "  if (!library) return puts(dlerror());\n{calls}  puts(\"done\");\n}}");
    units.map(|unit| format!("{}{SHARED}{declarations}{unit}", types.source))
}

fn ring(rng: &mut Rng, name: &str, types: &Types, records: &[Type]) -> Vec<Segment> {
    let units: &[usize] = if one_in(rng, 4) { &[MAIN] } else { &[0, 1, 2, 3] };
    let mut ring: Vec<Segment> = Vec::new();
    for place in 0..rng.usize(2..=6) {
        let previous = ring.last().map_or(&[][..], |segment| &segment.arguments);
        let mut arguments: Vec<Argument> = Vec::new();
        let count = if rng.bool() { rng.usize(..=12) } else { rng.usize(..=MOST_ARGUMENTS) };
        let is_permutation = one_in(rng, 4);
        for at in 0..if is_permutation { previous.len() } else { count } {
            arguments.push(if is_permutation || (!previous.is_empty() && rng.bool()) {
                let at = if is_permutation { at } else { rng.usize(..previous.len()) };
                Argument { forwarded: Some(at), ..previous[at].clone() }
            } else {
                Argument { kind: types.choose(rng, records), key: rng.u32(..), forwarded: None }
            });
        }
        rng.shuffle(&mut arguments);
        let unit = *pick(rng, units);
        let is_reached_indirectly = unit == OPENED || one_in(rng, 3);
        ring.push(Segment { name: format!("{name}_segment{place}"), unit, is_reached_indirectly, arguments });
    }
    ring
}

fn define(ring: &[Segment], place: usize, leaves_by_environment: bool, out: &mut String) {
    let Segment { name, arguments, .. } = &ring[place];
    if (place + arguments.len()).is_multiple_of(5) {
        put!(out, "__attribute__((meta(watch)))");
    }
    put!(out, "__code {name}({}) {{\n  visit({place}, \"stack depth in {name}\");", ring[place].parameters());
    for (at, Argument { kind, key, .. }) in arguments.iter().enumerate() {
        put!(out, "  expect(holds_{}(a{at}, lap + {key}ul), \"argument {at} of {name}\");", kind.name);
    }
    let next = (place + 1) % ring.len();
    if next == 0 {
        let end = if leaves_by_environment { "goto leave(visits, environment);" } else { "return;" };
        put!(out, "  if (++lap == LAPS) {end}");
    }
    put!(out, "  {}\n}}", ring[next].goto(next));
}

fn define_starter(ring: &[Segment], name: &str, leaves_by_environment: bool, out: &mut String) {
    put!(out, "static unsigned long {name}(void *library) {{\n  lap = visits = 0;");
    for (place, Segment { name, unit, is_reached_indirectly, .. }) in ring.iter().enumerate() {
        if *unit == OPENED {
            put!(out, "  links[{place}] = dlsym(library, \"{name}\");");
        } else if *is_reached_indirectly {
            put!(out, "  links[{place}] = (void *){name};");
        }
    }
    if leaves_by_environment {
        put!(out, "  leave = __return;\n  environment = __environment;");
    }
    put!(out, "  {}\n  return {};\n}}", ring[0].goto(0), if leaves_by_environment { "0" } else { "visits" });
}
