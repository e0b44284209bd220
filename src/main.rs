//! The `cbcc` command.

// It replaces `malloc` too, on which LLVM spends much of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

static RUNTIME: cbcc_driver::Runtime = cbcc_driver::Runtime {
    archive: include_bytes!(concat!(env!("OUT_DIR"), "/libcbc.a")),
    sources: include_dir::include_dir!("$CARGO_MANIFEST_DIR/runtime"),
};

fn main() {
    cbcc_driver::main(&RUNTIME)
}
