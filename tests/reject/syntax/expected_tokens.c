// Each mistake gets one message, and parsing goes on after it.
int add(int a, int b);
int global = ; // error: expected an expression, found `;`
int 3d; // error: expected a name, found `3d`
42; // error: expected a declaration
struct point { int x; int +; int y; }; // error: expected a name
enum colour { RED, 2, BLUE }; // error: expected an enumerator
int table[] = {1, 2 3, 4}; // error: expected `,` or `}`
int broken(int a,) { return a; } // error: expected a type
typedef int number;

int f(int n) {
  n = add(1, 2; // error: expected `,` or `)`
  n = (n + ); // error: expected an expression
  n = number; // error: found the type `number`
  n = table[1; // error: expected `]`
  if (n n) { n = BLUE; } else { n = RED; } // error: expected `)`
  while (n > 0 { n--; } // error: expected `)`
  for (n = 0, n < 3; n++) { add(n, n); } // error: expected `;`
  for (n = ; n < 3; n++) { add(n, n); } // error: expected an expression
  do { n++; } until (n); // error: expected `while`
  if (n) n = *; else n = 1; // error: expected an expression
  return n;
}
