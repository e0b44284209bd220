enum nothing {}; // error: needs at least one enumerator
void f(int a, ..., int b); // error: `...` must be the last parameter
void g(int a[static]); // error: needs a size
void h(a, b); // error: only in a function definition
