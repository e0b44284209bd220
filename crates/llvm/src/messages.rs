//! Turns what LLVM reports into messages for the user.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};

use cbcc_source::Location;
use llvm_sys::LLVMDiagnosticSeverity::{LLVMDSError, LLVMDSWarning};
use llvm_sys::core::{LLVMDisposeMessage, LLVMGetDiagInfoDescription, LLVMGetDiagInfoSeverity};
use llvm_sys::prelude::LLVMDiagnosticInfoRef;

use crate::cxx;
use crate::faults::{self, Fault};

/// Something that code generation has to say, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub text: String,
    /// May be [`Location::NOWHERE`].
    pub location: Location,
}

impl Message {
    pub(crate) fn unplaced(text: String) -> Vec<Self> {
        vec![Self { text, location: Location::NOWHERE }]
    }
}

#[derive(Default)]
pub(crate) struct Inbox {
    pub errors: RefCell<Vec<Message>>,
    pub warnings: RefCell<Vec<Message>>,
}

/// Copies and frees a string that LLVM allocated.
///
/// # Safety
/// `text` is such a string, and is not used again.
pub(crate) unsafe fn take(text: *mut c_char) -> String {
    // SAFETY: by the caller's promise.
    unsafe {
        let copy = CStr::from_ptr(text).to_string_lossy().into_owned();
        LLVMDisposeMessage(text);
        copy
    }
}

pub(crate) extern "C" fn receive(diagnostic: LLVMDiagnosticInfoRef, inbox: *mut c_void) {
    // SAFETY: LLVM passes a live diagnostic, and the inbox that was registered with this handler.
    let (inbox, severity) = unsafe { (&*inbox.cast::<Inbox>(), LLVMGetDiagInfoSeverity(diagnostic)) };
    let mut messages = match severity {
        LLVMDSError => inbox.errors.borrow_mut(),
        LLVMDSWarning => inbox.warnings.borrow_mut(),
        _ => return,
    };
    // SAFETY: the description is ours to free. `describe` asks for the cookie only of the kinds that have one.
    let message =
        unsafe { describe(&take(LLVMGetDiagInfoDescription(diagnostic)), || cxx::location_cookie(diagnostic)) };
    if severity == LLVMDSError {
        faults::REPORTED.set(Some(message.text.clone()));
    }
    // Inlining and unrolling repeat a fault.
    if messages.last() != Some(&message) {
        messages.push(message);
    }
}

/// The C interface gives only the text of a diagnostic, so its kind is told from that.
fn describe(description: &str, cookie: impl FnOnce() -> u64) -> Message {
    let description = description.trim_end();
    let placed = |text: String, cookie: u64| Message { text, location: Location(cookie as u32) };
    if let Some(rest) = description.strip_prefix("<inline asm>:") {
        let mut lines = rest.split_once(": ").map_or(rest, |(_position, rest)| rest).lines();
        let (reason, code) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default().trim());
        let text =
            if code.is_empty() { format!("{reason} in assembly") } else { format!("{reason} in assembly `{code}`") };
        return placed(text, cookie());
    }
    if let Some((callee, reason)) =
        description.strip_prefix("call to ").and_then(|rest| rest.split_once(" marked \"dontcall-error\""))
    {
        return placed(format!("call to `{callee}`, which is declared with attribute `error`{reason}"), cookie());
    }
    match description.rsplit_once(" at line ").and_then(|(text, cookie)| Some((text, cookie.parse().ok()?))) {
        Some((text, cookie)) => placed(text.to_owned(), cookie),
        None => placed(description.trim_start_matches("<unknown>:0:0: ").trim_start_matches("<unknown>:0: ").into(), 0),
    }
}

pub(crate) extern "C" fn die(reason: *const c_char) {
    // SAFETY: LLVM passes a C string.
    let reason = unsafe { CStr::from_ptr(reason) }.to_string_lossy();
    faults::raise(Fault::Refusal(&format!("cannot generate code: {}", explain(reason.trim_end()))))
}

/// LLVM speaks of its own parts, and meets an intrinsic whose feature is off with a dump of its graph.
fn explain(reason: &str) -> String {
    if reason.starts_with("Frame offsets outside") {
        return "a function's variables take more than 2 GiB, which is the limit on this target".to_owned();
    }
    let Some(dump) = reason.strip_prefix("Cannot select: ") else { return reason.to_owned() };
    let node = dump.lines().next().unwrap_or_default();
    let operation = node.split_once(" = ").and_then(|(_, rest)| rest.split([' ', '<']).next());
    let operation = operation.unwrap_or(node.trim_start_matches("intrinsic %"));
    let place = dump.rsplit_once("In function: ").map_or(String::new(), |(_, name)| format!(" in `{name}`"));
    format!("the processor has no instruction for `{operation}`{place}; an `-m` option may be missing")
}
