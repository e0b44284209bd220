//! Machine code from the IR, through LLVM.
