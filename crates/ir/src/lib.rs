//! A small control-flow graph in which a goto is a terminator.
