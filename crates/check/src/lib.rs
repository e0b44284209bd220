//! Names, types, constants and the rules of CbC.
