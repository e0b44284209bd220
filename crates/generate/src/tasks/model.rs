//! What a graph computes, by running each task and then its children, one at a time.

use super::graph::{Access, LENGTH, Task};

#[derive(Default)]
struct Machine {
    segments: Vec<[u64; LENGTH]>,
    /// Of every value that any task saw.
    sum: u64,
}

/// The generated program has the same function.
fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}

pub fn run(root: &Task, round: u64) -> u64 {
    let mut machine = Machine::default();
    let variables = machine.spawn_children(root, &[], round);
    variables.iter().flat_map(|&segment| machine.segments[segment]).fold(machine.sum, u64::wrapping_add)
}

impl Machine {
    fn run(&mut self, task: &Task, arguments: &[usize], round: u64) {
        let accesses = || task.parameters.iter().map(|&(access, _)| access).zip(arguments.iter().copied());
        for element in 0..LENGTH {
            let read = accesses().filter(|(access, _)| matches!(access, Access::Read | Access::Update));
            let start = mix(task.key, round + element as u64);
            let mut hash = read.fold(start, |hash, (_, segment)| mix(hash, self.segments[segment][element]));
            self.sum = self.sum.wrapping_add(hash);
            for (_, segment) in accesses().filter(|(access, _)| matches!(access, Access::Update | Access::Produce)) {
                hash = mix(hash, 1);
                self.segments[segment][element] = hash;
            }
        }
        // Each index spawns the same children.
        for _ in 0..if task.extents.is_some() { LENGTH } else { 1 } {
            self.spawn_children(task, arguments, round);
        }
    }

    /// Gives the task's variables.
    fn spawn_children(&mut self, task: &Task, arguments: &[usize], round: u64) -> Vec<usize> {
        let first_made = self.segments.len();
        self.segments.extend(task.made.iter().map(|_| [round, task.key, 0, 0, 0, 0]));
        let variables: Vec<usize> = arguments.iter().copied().chain(first_made..self.segments.len()).collect();
        for child in &task.children {
            let arguments: Vec<usize> = child.parameters.iter().map(|&(_, variable)| variables[variable]).collect();
            self.run(child, &arguments, round);
        }
        variables
    }
}
