void template(int x) { __asm__("nop %9" : : "r"(x)); } // error: invalid `asm` template
void constraint(int x) { __asm__("nop" : "r"(x)); } // error: invalid constraint "r"
void clobber(void) { __asm__("nop" : : : "nowhere"); } // error: unknown register `nowhere`
