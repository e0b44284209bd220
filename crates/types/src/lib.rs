//! Interned C types, their layout and how calls pass them.
