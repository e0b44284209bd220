//! The benchmarks, and the test suites that are too long for `cargo test`.

mod bench;
mod cross;
mod csmith;
mod debian;
mod debugging;
mod dist;
mod fuzz;
mod generated;
mod instrumented;
mod integrations;
mod mutants;
mod projects;
mod toolbox;
mod torture;

use anyhow::{Result, ensure};
use cbcc_generate::platform::Platform;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;
use toolbox::Toolbox;

/// Benchmarks and long test suites. Each installs what it needs from Debian and works in target/xtask.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// The compiler under test [default: target/release/cbcc, which is built first]
    #[arg(long, global = true, value_name = "PATH")]
    cbcc: Option<PathBuf>,
    /// The gcc to compare with [default: the target's]
    #[arg(long, global = true, value_name = "PATH")]
    gcc: Option<PathBuf>,
    /// For torture, abi, chains, graphs, tasks and cross: another target, whose programs run under qemu
    #[arg(long, global = true, value_name = "TRIPLE", default_value = cbcc_target::HOST.multiarch)]
    target: String,
}

#[derive(Subcommand)]
enum Task {
    /// Run gcc.c-torture/execute beside clang
    Torture(Filter),
    /// Compare Csmith's programs with gcc, at -O0 to -O3 [default: 1000]
    Csmith {
        #[command(flatten)]
        seeds: Seeds,
        /// Make smaller programs, and build each at one level, in turn
        #[arg(long)]
        quick: bool,
    },
    /// Build real projects with CC=cbcc, and run their tests
    Projects(Filter),
    /// Fuzz the preprocessor, the parser and the checker, all at once
    Fuzz(fuzz::Options),
    /// Compile changed test programs with many options, none of which may crash the compiler [default: 2000]
    Mutants(Seeds),
    /// Compare random C signatures and layouts with gcc's [default: 2000]
    Abi(Seeds),
    /// Check the values and stack depth of chains with random signatures [default: 500]
    Chains(Seeds),
    /// Compare random segment graphs, fused and not [default: 2000]
    Graphs(Seeds),
    /// Compare random task graphs with a serial model, on 1, 2 and 16 workers [default: 1000]
    Tasks {
        #[command(flatten)]
        seeds: Seeds,
        /// Run them under Valgrind, which must find no leak or bad access
        #[arg(long)]
        valgrind: bool,
        /// Build them with this sanitizer, which must report nothing
        #[arg(long, value_parser = ["address", "thread"], conflicts_with = "valgrind")]
        sanitize: Option<String>,
    },
    /// Drive gdb, perf and the sanitizers over the programs in tests/debug
    Debug(Filter),
    /// Run the CbC tests under each sanitizer, with a trail, and hardened
    Instrumented(Filter),
    /// Try the example project under CMake, the syntax files and the completions
    Integrations,
    /// Make a relocatable archive and a Debian package in target/dist, and try them
    Dist,
    /// Install the last commit with `cargo install --git` in target/xtask/installed, and try it
    GitInstall,
    /// Run the tests on the other targets under qemu, and boot the kernel
    Cross {
        /// Run only the tests of jumps and of the targets themselves, and few seeds
        #[arg(long)]
        quick: bool,
    },
    /// Boot the example kernel on each board, and check what it prints
    Kernel,
    /// Time cbcc beside its peers; without a part, in all parts
    Bench {
        #[command(subcommand)]
        part: Option<bench::Part>,
    },
}

#[derive(Args, Default)]
struct Filter {
    /// Run only what has one of these in its name
    names: Vec<String>,
}

impl Filter {
    fn admits(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|part| name.contains(part))
    }
}

#[derive(Args)]
struct Seeds {
    /// How many programs to generate
    count: Option<u64>,
    /// The first seed; with a count of 1, it repeats one program
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Seeds {
    fn range(&self, default_count: u64) -> std::ops::Range<u64> {
        self.seed..self.seed + self.count.unwrap_or(default_count)
    }
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    if matches!(arguments.task, Task::GitInstall) {
        return dist::install_from_git();
    }
    let platform = Platform::named(&arguments.target)?;
    let crosses = matches!(
        arguments.task,
        Task::Torture(_)
            | Task::Abi(_)
            | Task::Chains(_)
            | Task::Graphs(_)
            | Task::Tasks { valgrind: false, .. }
            | Task::Cross { .. }
    );
    ensure!(crosses || platform.0.is_host(), "this task runs only on the host");
    let tools = &Toolbox::new(arguments.cbcc, arguments.gcc, platform)?;
    match arguments.task {
        Task::Torture(filter) => torture::run(tools, &filter),
        Task::Csmith { seeds, quick } => csmith::run(tools, seeds.range(1000), quick),
        Task::Projects(filter) => projects::run(tools, &filter),
        Task::Fuzz(options) => fuzz::run(&options),
        Task::Mutants(seeds) => mutants::run(tools, seeds.range(2000)),
        Task::Abi(seeds) => generated::abi(tools, seeds.range(2000)),
        Task::Chains(seeds) => generated::chains(tools, seeds.range(500)),
        Task::Graphs(seeds) => generated::graphs(tools, seeds.range(2000)),
        Task::Debug(filter) => debugging::run(tools, &filter),
        Task::Instrumented(filter) => instrumented::run(tools, &filter),
        Task::Integrations => integrations::run(tools),
        Task::Dist => dist::run(tools),
        Task::GitInstall => unreachable!("it builds its own compiler"),
        Task::Cross { quick } => cross::run(tools, quick),
        Task::Kernel => cross::kernel(tools),
        Task::Tasks { seeds, valgrind, sanitize } => {
            generated::tasks(tools, seeds.range(1000), valgrind, sanitize.as_deref())
        }
        Task::Bench { part } => bench::run(tools, part),
    }
}
