//! The shape of a graph: a tree of tasks, each of which lends to its children what it holds or makes.

use crate::{one_in, pick};
use fastrand::Rng;

/// The elements of every data segment, and the ways to iterate over them.
pub const LENGTH: usize = 6;
const EXTENTS: [&str; 4] = ["6", "3, 2", "1, 2, 3", "2, 1, 3"];
const DEEPEST: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Update,
    Produce,
    /// Takes an `__out`, and leaves the writing to a child.
    Delegate,
}

/// A task's *variables* are its parameters, and then what it makes.
pub struct Task {
    pub key: u64,
    /// Each parameter, with the parent's variable that is passed.
    pub parameters: Vec<(Access, usize)>,
    /// Whether each data segment that it makes starts filled.
    pub made: Vec<bool>,
    pub extents: Option<&'static str>,
    pub is_indirect: bool,
    /// In an order that could run serially.
    pub children: Vec<Task>,
    /// Indices into `children`.
    pub spawn_order: Vec<usize>,
}

/// What a task may do with one of its variables.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Empty,
    ReadOnly,
    Writable,
    /// The task itself wrote it, but it counts as empty until then, so a producer among the children would go first.
    JustFilled,
    /// Another variable names the same data segment.
    Alias,
}

/// The root stands for a C function outside any task.
pub fn generate(rng: &mut Rng) -> Task {
    task(rng, Vec::new(), Vec::new(), None, 0)
}

fn task(
    rng: &mut Rng,
    parameters: Vec<(Access, usize)>,
    mut states: Vec<State>,
    extents: Option<&'static str>,
    depth: u32,
) -> Task {
    let count = match depth {
        0 => rng.usize(4..20),
        _ if depth >= DEEPEST || rng.u32(..DEEPEST + 1) < depth + u32::from(extents.is_some()) + 1 => 0,
        _ => rng.usize(1..5),
    };
    let made: Vec<bool> = (0..if depth == 0 { rng.usize(2..7) } else { rng.usize(..3) }).map(|_| rng.bool()).collect();
    states.extend(made.iter().map(|&is_filled| if is_filled { State::Writable } else { State::Empty }));
    let (mut children, mut late) = (Vec::new(), Vec::new());
    // A delegated `__out` must get its producer, and the root looks at all that it made.
    let due = if depth == 0 { states.len() } else { parameters.len() };
    loop {
        let unfilled = states[..due].iter().position(|&state| state == State::Empty);
        let chosen: Vec<usize> = match unfilled {
            // A lone producer and a user of the same data segment, so that the first can be spawned after the second.
            Some(variable) if rng.bool() => vec![variable],
            _ if let Some(&(producer, variable)) = late.last()
                && producer + 1 == children.len()
                && rng.bool() =>
            {
                vec![variable]
            }
            _ if children.len() < count && !states.is_empty() => {
                (0..rng.usize(..4)).map(|_| rng.usize(..states.len())).collect()
            }
            Some(variable) => vec![variable],
            None => break,
        };
        let mut changing = chosen.iter().filter(|&&variable| states[variable] != State::ReadOnly);
        if let (Some(&variable), None) = (changing.next(), changing.next())
            && states[variable] == State::Empty
        {
            late.push((children.len(), variable));
        }
        children.push(child(rng, &chosen, &mut states, depth + 1));
    }
    let spawn_order = delay(rng, &children, &late);
    Task { key: rng.u64(..), parameters, made, extents, is_indirect: one_in(rng, 4), children, spawn_order }
}

fn child(rng: &mut Rng, chosen: &[usize], states: &mut [State], depth: u32) -> Task {
    let extents = one_in(rng, 5).then(|| *pick(rng, &EXTENTS));
    let (mut parameters, mut own): (Vec<(Access, usize)>, Vec<State>) = Default::default();
    let before = states.to_vec();
    for &variable in chosen {
        let is_repeated = parameters.iter().any(|&(_, earlier)| earlier == variable);
        let (access, state) = match before[variable] {
            State::Alias => continue,
            State::Empty if is_repeated => continue,
            State::Empty if extents.is_none() && depth < DEEPEST && rng.bool() => (Access::Delegate, State::Empty),
            State::Empty => (Access::Produce, State::JustFilled),
            State::Writable if one_in(rng, 4) => (Access::Produce, State::Writable),
            State::Writable | State::JustFilled if rng.bool() => (Access::Update, State::Writable),
            _ => (Access::Read, State::ReadOnly),
        };
        if before[variable] == State::Empty {
            states[variable] = State::Writable;
        }
        parameters.push((access, variable));
        own.push(if is_repeated { State::Alias } else { state });
    }
    task(rng, parameters, own, extents, depth)
}

/// Moves first producers later, though not past the next producer of the same data segment.
fn delay(rng: &mut Rng, children: &[Task], late: &[(usize, usize)]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..children.len()).collect();
    for &(producer, variable) in late {
        let from = order.iter().position(|&child| child == producer).unwrap_or_default();
        let produces = |&child: &usize| children[child].parameters.contains(&(Access::Produce, variable));
        let room = order[from + 1..].iter().take_while(|child| !produces(child)).count();
        order[from..=from + rng.usize(..=room)].rotate_left(1);
    }
    order
}
