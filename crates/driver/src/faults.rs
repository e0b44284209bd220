//! Ends the run with a message, and with nothing left behind, when the compiler itself cannot go on.

use cbcc_llvm::faults::{self, Fault};

use crate::system::{cleanup, output};
use crate::timing;

/// `EX_SOFTWARE`, which tells a fault of ours from one in the input.
const INTERNAL_ERROR: i32 = 70;

pub fn catch() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| format!(" at {}:{}", at.file(), at.line())).unwrap_or_default();
        internal_error(panic.payload_as_str().unwrap_or("unknown fault"), &place)
    }));
    faults::catch(|fault| match fault {
        Fault::Crash(message) => internal_error(message, ""),
        Fault::Refusal(message) => {
            output::tell(&format!("cbcc: error: {message}\n"));
            cleanup::exit(1)
        }
    });
}

fn internal_error(message: &str, place: &str) -> ! {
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
