// flags: -std=c23
int old(a) int a; { return a; } // warning: C23 has no old-style function definitions
