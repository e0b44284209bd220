//! The command: reads its options, compiles each source, writes the results and links.

mod assemble;
mod build;
mod compilation;
mod dependencies;
mod graph;
mod link;
mod lto;
mod machine_macros;
mod messages;
mod options;
mod preprocessing;
mod queries;
mod runtime;
mod system;
mod timing;
mod toolchain;

use std::ffi::OsString;
use std::panic::PanicHookInfo;

use anyhow::Result;
use cbcc_diagnostics::{Appearance, Severity};

pub use crate::runtime::{Runtime, compile_runtime};
use crate::system::{cleanup, output, pool};

/// `EX_SOFTWARE`, which tells a fault of ours from one in the input.
const INTERNAL_ERROR: i32 = 70;

/// Does what the process's arguments ask, and ends the process.
pub fn main(runtime: &'static Runtime) -> ! {
    std::panic::set_hook(Box::new(report_panic));
    let worker = pool::thread_with_large_stack().spawn(|| {
        let mut appearance = Appearance { colour: output::wants_colour(), ..Appearance::default() };
        let outcome = command(std::env::args_os().skip(1).collect(), runtime, &mut appearance);
        if let Err(error) = &outcome
            && !error.is::<build::Reported>()
        {
            complain(error, &appearance);
        }
        let logged = messages::close(outcome.is_ok()).inspect_err(|error| complain(error, &appearance));
        cleanup::exit(outcome.and(logged).is_err().into())
    });
    match worker {
        Ok(worker) => _ = worker.join(),
        Err(error) => output::tell(&format!("cbcc: error: cannot reserve 1 GiB of addresses for the stack: {error}\n")),
    }
    cleanup::exit(1)
}

fn command(mut arguments: Vec<OsString>, runtime: &Runtime, appearance: &mut Appearance) -> Result<()> {
    let verb =
        ["run", "runtime", "graph"].into_iter().find(|verb| arguments.first().is_some_and(|first| first == verb));
    let mut program_arguments = None;
    if verb == Some("run") {
        let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
        program_arguments = Some(arguments.drain(end..).skip(1).collect());
        arguments[0] = "-O2".into();
    } else if verb.is_some() {
        arguments.remove(0);
    }
    let mut arguments = options::expand_response_files(arguments)?;
    arguments.splice(..0, options::target_of_own_name());
    let format = if verb == Some("graph") { graph::take_format(&mut arguments)? } else { None };
    let settings = options::parse(arguments)?;
    appearance.clone_from(&settings.appearance);
    messages::open(&settings);
    if !settings.queries.is_empty() {
        return queries::answer(&settings);
    }
    match verb {
        Some("runtime") => return runtime.write(&settings),
        Some("graph") => return graph::draw(settings, format),
        _ => {}
    }
    if settings.verbose || settings.dry_run {
        output::tell(&queries::description(&settings));
        if settings.inputs.is_empty() {
            return Ok(());
        }
    }
    build::build(&settings, runtime, program_arguments)
}

fn complain(error: &anyhow::Error, appearance: &Appearance) {
    messages::say(appearance, Severity::Error, &format!("{error:#}"));
}

fn report_panic(panic: &PanicHookInfo) {
    let message = panic.payload_as_str().unwrap_or("unknown fault");
    let place = panic.location().map(|at| format!(" at {}:{}", at.file(), at.line())).unwrap_or_default();
    let (version, activity) = (env!("CARGO_PKG_VERSION"), timing::activity());
    let source = cbcc_source::progress::place().filter(|_| !activity.is_empty()).unwrap_or("cbcc".to_owned());
    output::tell(&format!(
        "{source}: internal error{activity}: {message}\n\
         This is a fault in cbcc {version}{place}. Please report it, with the command and the output of `cbcc -E`.\n"
    ));
    if std::env::var_os("RUST_BACKTRACE").is_some() {
        output::tell(&std::backtrace::Backtrace::capture().to_string());
    }
    cleanup::exit(INTERNAL_ERROR)
}
