//! The command: reads its options, compiles each source, writes the results and links.

mod assemble;
mod build;
mod compilation;
mod dependencies;
mod faults;
mod graph;
mod libraries;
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

use anyhow::Result;
use cbcc_diagnostics::{Appearance, Severity};

pub use crate::runtime::{Runtime, compile_runtime};
use crate::system::{cleanup, output, pool};

/// Does what the process's arguments ask, and ends the process.
pub fn main(runtime: &'static Runtime) -> ! {
    faults::catch();
    let work = || {
        let mut appearance = Appearance { colour: output::wants_colour(), ..Appearance::default() };
        let outcome = command(std::env::args_os().skip(1).collect(), runtime, &mut appearance);
        if let Err(error) = &outcome
            && !error.is::<build::Reported>()
        {
            complain(error, &appearance);
        }
        let logged = messages::close(outcome.is_ok()).inspect_err(|error| complain(error, &appearance));
        cleanup::exit(outcome.and(logged).is_err().into())
    };
    if let Err(error) = std::thread::scope(|scope| pool::spawn(scope, work)) {
        output::tell(&format!("cbcc: error: cannot reserve 1 GiB of addresses for the stack: {error}\n"));
    }
    cleanup::exit(1)
}

/// What the first argument asks for.
enum Verb {
    /// There is none. The command is that of any C compiler.
    Build,
    /// Holds the program's own arguments.
    Run(Vec<OsString>),
    Runtime,
    Graph,
}

fn take_verb(arguments: &mut Vec<OsString>) -> Verb {
    let verb = match arguments.first().and_then(|first| first.to_str()) {
        Some("run") => {
            let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
            arguments[0] = "-O2".into();
            return Verb::Run(arguments.drain(end..).skip(1).collect());
        }
        Some("runtime") => Verb::Runtime,
        Some("graph") => Verb::Graph,
        _ => return Verb::Build,
    };
    arguments.remove(0);
    verb
}

fn command(mut arguments: Vec<OsString>, runtime: &Runtime, appearance: &mut Appearance) -> Result<()> {
    let verb = take_verb(&mut arguments);
    let mut arguments = options::expand_response_files(arguments)?;
    arguments.splice(..0, options::target_of_own_name());
    let format = if matches!(verb, Verb::Graph) { graph::take_format(&mut arguments)? } else { None };
    let settings = options::parse(arguments)?;
    appearance.clone_from(&settings.appearance);
    messages::open(&settings);
    if !settings.queries.is_empty() {
        return queries::answer(&settings);
    }
    let program_arguments = match verb {
        Verb::Build => None,
        Verb::Run(arguments) => Some(arguments),
        Verb::Runtime => return runtime.write(&settings),
        Verb::Graph => return graph::draw(settings, format),
    };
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
