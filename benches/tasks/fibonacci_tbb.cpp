// Recursive Fibonacci with no cut-off, on oneTBB. One of the two calls is a plain call, as its manual advises.
#include <cstdio>
#include <cstdlib>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_invoke.h>

static long fib(int n) {
  if (n < 2) return n;
  long a, b;
  tbb::parallel_invoke([&] { a = fib(n - 1); }, [&] { b = fib(n - 2); });
  return a + b;
}

int main(int argc, char **argv) {
  tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 2);
  std::printf("%ld\n", fib(argc > 1 ? std::atoi(argv[1]) : 30));
}
