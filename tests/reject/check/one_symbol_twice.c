int first __asm__("shared") = 1;
int second __asm__("shared") = 2; // error: the symbol `shared` is defined more than once
