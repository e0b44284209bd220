//! Compares the model checker with an enumeration that shares no code with it.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::hash::Hash;

use crate::project::Project;

/// Every state that can be reached, in order of distance, with that distance and its other successors.
fn enumerate<S: Clone + Eq + Hash>(first: S, steps: impl Fn(&S) -> Vec<S>) -> Vec<(S, usize, Vec<usize>)> {
    let (mut numbers, mut found) = (HashMap::from([(first.clone(), 0)]), vec![(first, 0, Vec::new())]);
    let mut next = 0;
    while let Some((state, distance, _)) = found.get(next).cloned() {
        for successor in steps(&state).into_iter().filter(|successor| *successor != state) {
            let number = *numbers.entry(successor.clone()).or_insert(found.len());
            if number == found.len() {
                found.push((successor, distance + 1, Vec::new()));
            }
            found[next].2.push(number);
        }
        next += 1;
    }
    found
}

fn summary<S>(states: &[(S, usize, Vec<usize>)]) -> (usize, usize, usize) {
    (states.len(), states.iter().map(|state| state.2.len()).sum(), states.last().unwrap().1)
}

#[test]
fn the_philosophers_have_the_states_that_an_enumeration_finds() {
    let project = Project::with(&[("table.cbc", include_str!("../../benches/check/philosophers.cbc"))]);
    project.succeed("cbcc -O2 -fmeta=cbc_check_step table.cbc");
    for seats in 2..=11 {
        // How many forks each holds says which are taken.
        let forks = |seat: usize| if seat == seats - 1 { [0, seat] } else { [seat, seat + 1] };
        let states = enumerate(vec![0; seats], |held: &Vec<usize>| {
            let is_free = |fork: usize| (0..seats).all(|seat| !forks(seat)[..held[seat]].contains(&fork));
            let movers = (0..seats).filter(|&seat| held[seat] == 2 || is_free(forks(seat)[held[seat]]));
            movers.map(|seat| [&held[..seat], &[(held[seat] + 1) % 3], &held[seat + 1..]].concat()).collect()
        });
        let (count, transitions, depth) = summary(&states);
        let expected = format!("passed: {count} states, {transitions} transitions, depth {depth}\n");
        assert_eq!(project.succeed(&format!("./a.out {seats}")), expected);
    }
}

const CELLS: usize = 3;
const VALUES: usize = 3;
const SEGMENTS: usize = 4;

/// `if (cell[tested] == value) goto waiting(n); cell[written] = n + choice + added; goto next(cell[read]);`
struct Segment {
    tested: usize,
    value: usize,
    waiting: usize,
    written: Option<usize>,
    choices: usize,
    added: usize,
    read: usize,
    next: Option<usize>,
}

struct Model {
    segments: Vec<Segment>,
    chains: usize,
    /// The cells that the invariant forbids.
    forbidden: [usize; CELLS],
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    cells: [usize; CELLS],
    chains: Vec<Option<(usize, usize)>>,
}

impl Model {
    fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let segment = |own: usize| Segment {
            tested: random.usize(..CELLS),
            value: random.usize(..2 * VALUES),
            waiting: if random.bool() { own } else { random.usize(..SEGMENTS) },
            written: Some(random.usize(..=CELLS)).filter(|&cell| cell < CELLS),
            choices: random.usize(1..=2),
            added: random.usize(..VALUES),
            read: random.usize(..CELLS),
            next: Some(random.usize(..=SEGMENTS)).filter(|&next| next < SEGMENTS),
        };
        let segments = (0..SEGMENTS).map(segment).collect();
        Self { segments, chains: random.usize(1..=3), forbidden: [(); CELLS].map(|()| random.usize(..=VALUES)) }
    }

    fn write(&self, name: &str, source: &mut String) -> std::fmt::Result {
        for (own, Segment { tested, value, waiting, written, choices, added, read, next }) in
            self.segments.iter().enumerate()
        {
            write!(source, "__code {name}_{own}(int n) {{ if (cell[{tested}] == {value}) goto {name}_{waiting}(n);")?;
            written.map_or(Ok(()), |at| {
                write!(source, "cell[{at}] = (n + cbc_choose({choices}) + {added}) % {VALUES};")
            })?;
            next.map_or(Ok(()), |next| write!(source, "goto {name}_{next}(cell[{read}]);"))?;
            source.push_str("}\n");
        }
        let [first, second, third] = self.forbidden;
        writeln!(
            source,
            "_Bool {name}_holds(void) {{ return cell[0] != {first} || cell[1] != {second} || cell[2] != {third}; }}"
        )?;
        write!(source, "void {name}(void) {{ cbc_check_invariant(&check, {name}_holds);")?;
        (0..self.chains).try_for_each(|chain| write!(source, "cbc_check_chain(&check, {name}_{chain}(0));"))?;
        writeln!(source, "run(); }}")
    }

    fn steps(&self, state: &State) -> Vec<State> {
        let mut successors = Vec::new();
        for (chain, (at, n)) in state.chains.iter().enumerate().filter_map(|(chain, at)| Some((chain, (*at)?))) {
            let segment = &self.segments[at];
            let waits = state.cells[segment.tested] == segment.value;
            for choice in 0..if waits || segment.written.is_none() { 1 } else { segment.choices } {
                let mut next = state.clone();
                if let Some(cell) = segment.written.filter(|_| !waits) {
                    next.cells[cell] = (n + choice + segment.added) % VALUES;
                }
                let onward = segment.next.map(|segment_number| (segment_number, next.cells[segment.read]));
                next.chains[chain] = if waits { Some((segment.waiting, n)) } else { onward };
                successors.push(next);
            }
        }
        successors
    }

    /// What `run` should print.
    fn verdict(&self) -> String {
        let first = State { cells: [0; CELLS], chains: (0..self.chains).map(|chain| Some((chain, 0))).collect() };
        let states = enumerate(first, |state| self.steps(state));
        let running = |state: &State| state.chains.iter().flatten().count();
        for (state, distance, successors) in &states {
            if state.cells == self.forbidden {
                return format!("violation {distance}");
            } else if successors.is_empty() && running(state) > 0 {
                return format!("deadlock {distance}");
            }
        }
        let spins = |start: usize| {
            let (own, mut seen, mut pending) = (&states[start].0, HashSet::from([start]), vec![start]);
            while let Some((state, _, successors)) = pending.pop().map(|number| &states[number]) {
                if state.cells != own.cells || running(state) != running(own) {
                    return false;
                }
                pending.extend(successors.iter().filter(|&&number| seen.insert(number)));
            }
            running(own) > 0
        };
        match (0..states.len()).find(|&number| spins(number)) {
            Some(number) => format!("spinning {}", states[number].1),
            None => format!("passed {:?}", summary(&states)),
        }
    }
}

const HARNESS: &str = r#"#include <cbc/check.h>
char cell[3];
struct cbc_check check;
void run(void) {
  check.report = fopen("/dev/null", "w");
  cbc_check_share(&check, cell);
  enum cbc_verdict verdict = cbc_check_run(&check);
  if (verdict == CBC_PASSED) printf("passed (%zu, %zu, %zu)\n", check.states, check.transitions, check.depth);
  else printf("%s %zu\n", verdict == CBC_DEADLOCK ? "deadlock" : verdict == CBC_VIOLATION ? "violation" : "?", check.depth);
  fclose(check.report);
}
"#;

#[test]
fn random_models_get_the_verdicts_and_counts_of_an_enumeration() {
    let models: Vec<Model> = (0..200).map(Model::new).collect();
    let (mut source, mut calls) = (HARNESS.to_owned(), String::new());
    for (number, model) in models.iter().enumerate() {
        model.write(&format!("model{number}"), &mut source).unwrap();
        write!(calls, "model{number}();").unwrap();
    }
    let project = Project::with(&[("models.cbc", &format!("{source}int main(void) {{ {calls} }}\n"))]);
    let printed = project.succeed("cbcc -fmeta=cbc_check_step models.cbc; ./a.out");
    let expected: Vec<String> = models.iter().map(Model::verdict).collect();
    for kind in ["passed", "violation", "deadlock", "spinning"] {
        assert!(expected.iter().any(|verdict| verdict.starts_with(kind)), "no model is {kind}");
    }
    let expected: Vec<String> = expected.iter().map(|verdict| verdict.replace("spinning", "deadlock")).collect();
    assert_eq!(printed.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_step_that_overflows_the_stack_gets_a_trace() {
    let source = "#include <cbc/check.h>\n\
        int descend(volatile int depth) { return descend(depth + 1) + depth; }\n\
        __code climb(int n) { goto climb(n < 2 ? n + 1 : descend(0)); }\n\
        int main(void) { struct cbc_check check = {};\n\
        cbc_check_chain(&check, climb(0)); return cbc_check_run(&check) != CBC_CRASH; }\n";
    let project = Project::with(&[("climb.cbc", source)]);
    let report = project.succeed("ulimit -s 1024; cbcc run -O0 -fmeta=cbc_check_step climb.cbc");
    assert!(report.contains("segmentation fault") && report.contains("climb(n=2)"), "{report}");
}

#[test]
fn a_long_search_shows_progress_and_admits_its_memory_limit() {
    let source = "#include <cbc/check.h>\n__code climb(long n) { goto climb(n + 1); }\n\
        int main(void) { struct cbc_check check = {.memory_limit = 2 << 20, .progress_seconds = 1e-4};\n\
        cbc_check_chain(&check, climb(0)); return cbc_check_run(&check) != CBC_INCOMPLETE; }\n";
    let project = Project::with(&[("climb.cbc", source)]);
    let outcome = project.run("cbcc run -fmeta=cbc_check_step climb.cbc");
    assert!(outcome.status.success(), "{outcome}");
    assert!(outcome.stdout.starts_with("incomplete: ") && outcome.stdout.ends_with("limit of 2 MiB\n"), "{outcome}");
    assert!(outcome.stderr.contains(" states, 1 to examine, depth "), "{outcome}");
    project.fail("cbcc run climb.cbc >&2", "compile it with -fmeta=cbc_check_step");
}
