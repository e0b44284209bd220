int f(void) { return 0; }
} // error: this `}` closes nothing
int g(void) { return 1; }
