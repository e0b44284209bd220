// flags: -imacros ../includes/guarded.h -include ../includes/once.h
// output: once
[GUARDED] // output: []
