//! Times commands in turns, so that a busy spell of the machine falls on all of them, and prints tables.

use anyhow::{Context, Result};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wait4::Wait4;

/// Rounds go on until this is spent, within `ROUNDS`.
const BUDGET: Duration = Duration::from_secs(4);
const ROUNDS: std::ops::RangeInclusive<usize> = 3..=51;
/// A round this long evens out the machine's noise by itself, and is not repeated.
const LONG_ROUND: Duration = Duration::from_secs(20);

/// Medians over the rounds.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// Not a median, but the fastest round.
    pub least_seconds: f64,
    pub cpu_seconds: f64,
    /// The peak of the largest process.
    pub megabytes: f64,
}

/// The cost of each command, or `None` where it is absent or fails.
pub fn race(commands: impl IntoIterator<Item = Option<Command>>) -> Result<Vec<Option<Cost>>> {
    let mut runners: Vec<_> = commands.into_iter().map(|command| Some((command?, Vec::new()))).collect();
    let start = Instant::now();
    for round in 1..=*ROUNDS.end() {
        for runner in &mut runners {
            let Some((command, costs)) = runner else { continue };
            match once(command)? {
                Some(cost) => costs.push(cost),
                None => *runner = None,
            }
        }
        let has_enough = round >= *ROUNDS.start() || start.elapsed() > LONG_ROUND;
        if has_enough && round % 2 == 1 && start.elapsed() > BUDGET {
            break;
        }
    }
    Ok(runners.into_iter().map(|runner| Some(medians(&runner?.1))).collect())
}

fn once(command: &mut Command) -> Result<Option<Cost>> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let ended = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    Ok(ended.status.success().then(|| Cost {
        seconds,
        least_seconds: seconds,
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        megabytes: ended.rusage.maxrss as f64 / f64::from(1 << 20),
    }))
}

fn medians(costs: &[Cost]) -> Cost {
    let median = |field: fn(&Cost) -> f64| {
        let mut values: Vec<f64> = costs.iter().map(field).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    Cost {
        seconds: median(|cost| cost.seconds),
        least_seconds: costs.iter().map(|cost| cost.seconds).fold(f64::INFINITY, f64::min),
        cpu_seconds: median(|cost| cost.cpu_seconds),
        megabytes: median(|cost| cost.megabytes),
    }
}

pub fn ratio(over: Option<f64>, under: Option<f64>) -> Option<f64> {
    Some(over? / under?)
}

/// A figure with `decimals` places, or a dash for what failed.
pub fn cell(figure: Option<f64>, decimals: usize) -> String {
    figure.map_or_else(|| "-".to_owned(), |figure| format!("{figure:.decimals$}"))
}

/// Starts a Markdown table that also lines up as plain text.
pub fn print_heading(title: &str, columns: &[&str]) {
    println!();
    print_row(title, columns.iter().map(|&column| column.to_owned()));
    print_row(&"-".repeat(28), columns.iter().map(|_| "---------:".to_owned()));
}

pub fn print_row(name: &str, cells: impl IntoIterator<Item = String>) {
    let cells: Vec<String> = cells.into_iter().map(|cell| format!("{cell:>10}")).collect();
    println!("| {name:28} | {} |", cells.join(" | "));
}
