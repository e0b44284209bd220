// run: -g --emit=llvm
// check: !"Dwarf Version", i32 4
int counter;
