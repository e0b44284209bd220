//! The `cbcc` command.

// It replaces `malloc` too, on which LLVM spends much of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    cbcc_driver::main()
}
