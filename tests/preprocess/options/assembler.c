// flags: -x assembler-with-cpp
#define VALUE 4
#define label(n) n ## : add #1
# not a directive // output: # not a directive
label(1) $VALUE, __ASSEMBLER__ // output: 1: add #1 $4, 1
