// Recursive Fibonacci with no cut-off, on OpenMP's tasks.
#include <stdio.h>
#include <stdlib.h>

static long fib(int n) {
  if (n < 2) return n;
  long a, b;
#pragma omp task shared(a)
  a = fib(n - 1);
#pragma omp task shared(b)
  b = fib(n - 2);
#pragma omp taskwait
  return a + b;
}

int main(int argc, char **argv) {
#pragma omp parallel
#pragma omp single
  printf("%ld\n", fib(argc > 1 ? atoi(argv[1]) : 30));
}
