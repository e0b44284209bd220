struct huge { char bytes[1L << 32]; } *huge;
void take(int, ...);
void receives(struct huge whole) {} // error: the limit of 1 GiB for an argument
void passes(void) { take(1, *huge); } // error: the limit of 1 GiB for an argument
