//! The task runtime: tiny tasks beside OpenMP and oneTBB, the examples beside serial C, and the memory of long streams.

use super::measure::{Cost, cell, print_heading, print_row, race, ratio};
use crate::toolbox::{CLANG, Toolbox, folder, root};
use crate::{Filter, debian};
use anyhow::{Result, ensure};
use cbcc_generate::process::Run;
use fastrand::Rng;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const STREAM_TASKS: &str = "10000000";

#[derive(clap::Args, Default)]
pub struct Options {
    #[command(flatten)]
    filter: Filter,
    /// Draw the timeline of a small Cholesky factorisation in this SVG file, and time nothing
    #[arg(long, value_name = "PATH")]
    timeline: Option<PathBuf>,
}

pub fn run(tools: &Toolbox, Options { filter, timeline }: &Options) -> Result<()> {
    if let Some(picture) = timeline {
        let (program, trace) =
            (build(&tools.cbcc, "examples/tasks/cholesky.cbc", &[])?, folder("bench/tasks")?.join("trace"));
        on_threads(&program, &["4"], 2).env("CBC_TRACE", &trace).succeed()?;
        return Ok(fs::write(picture, super::timeline::svg(&fs::read_to_string(trace)?)?)?);
    }
    debian::install(&["g++", "libtbb-dev", "libomp-22-dev"])?;
    tiny_tasks(tools, filter)?;
    // A child's peak memory counts its parent's, which the examples' inputs raise.
    streams(tools, filter)?;
    examples(tools, filter)
}

fn build(compiler: impl AsRef<Path>, source: &str, flags: &[&str]) -> Result<PathBuf> {
    let (compiler, source) = (compiler.as_ref(), root().join(source));
    let name = [source.file_stem(), compiler.file_name()].map(Option::unwrap_or_default).join(OsStr::new("-"));
    let program = folder("bench/tasks")?.join(name);
    Command::new(compiler).arg("-O2").arg(source).args(flags).args(["-lm", "-o"]).arg(&program).succeed()?;
    Ok(program)
}

fn on_threads(program: &Path, arguments: &[&str], threads: u32) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).envs(["CBC_THREADS", "OMP_NUM_THREADS"].map(|name| (name, threads.to_string())));
    command.current_dir(program.parent().unwrap_or(Path::new(".")));
    command
}

fn check_agreement(commands: &mut [Command]) -> Result<()> {
    let outputs = commands.iter_mut().map(Run::succeed).collect::<Result<Vec<_>>>()?;
    ensure!(outputs.iter().all(|output| *output == outputs[0]), "the programs disagree: {outputs:?}");
    Ok(())
}

/// A program on two threads is slowed by whatever disturbs either core, so the fastest round says more than the median.
fn fastest(commands: Vec<Command>) -> Result<Vec<Option<f64>>> {
    Ok(race(commands.into_iter().map(Some))?.into_iter().map(|cost| Some(cost?.least_seconds)).collect())
}

fn least(times: &[Option<f64>]) -> Option<f64> {
    times.iter().flatten().copied().min_by(f64::total_cmp)
}

fn milliseconds(seconds: Option<f64>) -> String {
    cell(seconds.map(|seconds| seconds * 1000.0), 0)
}

fn tiny_tasks(tools: &Toolbox, filter: &Filter) -> Result<()> {
    print_heading("ms, two threads", &["cbcc", "libgomp", "libomp", "oneTBB", "vs OpenMP", "vs oneTBB"]);
    let runs: [(&str, &str, &[&str]); 2] =
        [("fibonacci", "30", &["tbb"]), ("wavefront", "1000", &["tbb", "tbb_counted"])];
    for (name, size, forms) in runs.into_iter().filter(|(name, ..)| filter.admits(name)) {
        let openmp = format!("benches/tasks/{name}_openmp.c");
        let mut programs = vec![
            build(&tools.gcc, &openmp, &["-fopenmp"])?,
            build(CLANG, &openmp, &["-fopenmp"])?,
            build(&tools.cbcc, &format!("benches/tasks/{name}.cbc"), &[])?,
        ];
        for form in forms {
            programs.push(build("g++", &format!("benches/tasks/{name}_{form}.cpp"), &["-ltbb"])?);
        }
        let commands = |programs: &[PathBuf], size| -> Vec<Command> {
            programs.iter().map(|program| on_threads(program, &[size], 2)).collect()
        };
        check_agreement(&mut commands(&programs, "20"))?;
        // Apart, so that the slow ones leave the others many rounds.
        let (on_openmp, times) = (fastest(commands(&programs[..2], size))?, fastest(commands(&programs[2..], size))?);
        for (form, &on_tbb) in forms.iter().zip(&times[1..]) {
            let ratios = [least(&on_openmp), on_tbb].map(|peer| cell(ratio(peer, times[0]), 2));
            let times = [times[0], on_openmp[0], on_openmp[1], on_tbb];
            print_row(&format!("{name}, {form}"), times.into_iter().map(milliseconds).chain(ratios));
        }
    }
    Ok(())
}

/// Writes the file that an example reads.
fn write_input(example: &str, path: &Path) -> Result<()> {
    let rng = &mut Rng::with_seed(0);
    let mut noise = |size: usize| (0..size).map(|_| rng.u8(..)).collect::<Vec<u8>>();
    let bytes = match example {
        "word_count" => noise(1 << 20)
            .iter()
            .map(|byte| b"etaoinshrdlu   \n"[usize::from(byte % 16)])
            .collect::<Vec<_>>()
            .repeat(200),
        "bitonic_sort" => noise(8 << 20),
        "fft_filter" => [b"P5\n2000 2000\n255\n".to_vec(), noise(2000 * 2000)].concat(),
        _ => Vec::new(),
    };
    Ok(fs::write(path, bytes)?)
}

fn examples(tools: &Toolbox, filter: &Filter) -> Result<()> {
    print_heading("ms", &["1 thread", "2 threads", "serial C", "speed-up", "1 over C"]);
    let runs: [(&str, &[&str]); 4] = [
        ("word_count", &["input"]),
        ("bitonic_sort", &["input", "/dev/null"]),
        ("fft_filter", &["input", "/dev/null", "4"]),
        ("cholesky", &["24"]),
    ];
    for (name, arguments) in runs.into_iter().filter(|(name, _)| filter.admits(name)) {
        let input = folder("bench/tasks")?.join("input");
        write_input(name, &input)?;
        let parallel = build(&tools.cbcc, &format!("examples/tasks/{name}.cbc"), &[])?;
        let mut commands = Vec::from([1, 2].map(|threads| on_threads(&parallel, arguments, threads)));
        commands.push(on_threads(&build(CLANG, &format!("benches/tasks/{name}_serial.c"), &[])?, arguments, 1));
        check_agreement(&mut commands)?;
        let times = fastest(commands)?;
        let ratios = [times[1], times[2]].map(|other| cell(ratio(times[0], other), 2));
        print_row(name, times.into_iter().map(milliseconds).chain(ratios));
        fs::remove_file(input)?;
    }
    Ok(())
}

fn streams(tools: &Toolbox, filter: &Filter) -> Result<()> {
    if !filter.admits("streams") {
        return Ok(());
    }
    print_heading("ten million tasks", &["ns a task", "peak MB"]);
    let (program, names) = (build(&tools.cbcc, "benches/tasks/streams.cbc", &[])?, ["pairs", "lending", "inner"]);
    let costs = race(names.map(|name| Some(on_threads(&program, &[name, STREAM_TASKS], 2))))?;
    let tasks: f64 = STREAM_TASKS.parse()?;
    for (name, cost) in names.into_iter().zip(costs) {
        let figure = |of: &dyn Fn(Cost) -> f64| cell(cost.map(of), 0);
        print_row(name, [figure(&|cost| cost.least_seconds * 1e9 / tasks), figure(&|cost| cost.megabytes)]);
    }
    Ok(())
}
