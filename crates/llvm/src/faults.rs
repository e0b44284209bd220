//! Hands the ways in which LLVM ends a process to the caller, which can then explain and clean up.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr;
use std::sync::OnceLock;

const SIGNAL_STACK_SIZE: usize = 1 << 18;
/// A crash may leave a lock held that the handler needs.
const SECONDS_TO_END: u32 = 5;

const CRASHES: [(c_int, &str); 5] = [
    (libc::SIGSEGV, "a segmentation fault or a stack overflow"),
    (libc::SIGBUS, "a bus error"),
    (libc::SIGILL, "an illegal instruction"),
    (libc::SIGFPE, "an arithmetic fault"),
    (libc::SIGABRT, "an abort, perhaps for want of memory"),
];

pub enum Fault<'a> {
    /// The program asks for what LLVM cannot make.
    Refusal(&'a str),
    /// A signal that some fault in the compiler raised.
    Crash(&'a str),
}

thread_local! {
    /// The last error in the compilation at hand. LLVM goes on after one, and may trip over what it left undone.
    pub(crate) static REPORTED: Cell<Option<String>> = const { Cell::new(None) };
}

static HANDLER: OnceLock<fn(Fault) -> !> = OnceLock::new();

/// `handler` runs on the thread that had the fault. Each thread but this one should call [`prepare_thread`].
pub fn catch(handler: fn(Fault) -> !) {
    _ = HANDLER.set(handler);
    prepare_thread();
    // SAFETY: zeros are a valid action, and `crashed` has the type of a plain handler.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = crashed as extern "C" fn(c_int) as usize;
        action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND;
        CRASHES.iter().for_each(|&(signal, _)| _ = libc::sigaction(signal, &action, ptr::null_mut()));
    }
}

/// Gives the handler room to run on this thread, even once the thread's stack is used up.
pub fn prepare_thread() {
    let memory = Box::leak(Box::<[u8]>::new_uninit_slice(SIGNAL_STACK_SIZE));
    let stack = libc::stack_t { ss_sp: memory.as_mut_ptr().cast(), ss_flags: 0, ss_size: SIGNAL_STACK_SIZE };
    // SAFETY: the memory is never freed, and has no other use.
    unsafe { libc::sigaltstack(&stack, ptr::null_mut()) };
}

extern "C" fn crashed(signal: c_int) {
    // SAFETY: it only sets a timer.
    unsafe { libc::alarm(SECONDS_TO_END) };
    if let Some(error) = REPORTED.take() {
        raise(Fault::Refusal(&error));
    }
    let words = CRASHES.iter().find(|crash| crash.0 == signal).map_or("a signal", |crash| crash.1);
    raise(Fault::Crash(words))
}

pub(crate) fn raise(fault: Fault) -> ! {
    match (HANDLER.get(), fault) {
        (Some(handler), fault) => handler(fault),
        (None, Fault::Refusal(words) | Fault::Crash(words)) => panic!("{words}"),
    }
}
