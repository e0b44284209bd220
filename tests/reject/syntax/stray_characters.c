int a = 1 @ 2; // error: stray `@`
int b = `3`; // error: stray
const char *c = “text”; // error: U+201C
