// flags: -std=gnu89
int f(a, b); // warning: mean nothing outside a function definition
