//! The command line, the toolchain and linking.
