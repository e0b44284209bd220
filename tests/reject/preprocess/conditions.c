#if // error: expected a value
#elif 1 / 0 // error: division by zero
#elif 1 2 // error: expected an operator
#elif 1.5 // error: expected an integer
#elif 08 // error: invalid digit `8`
#elif missing(1) // error: not defined as a function-like macro
#else
#else // error: `#else` after `#else`
#endif
#endif // error: `#endif` without `#if`
int x;
#ifdef X // error: has no `#endif`
