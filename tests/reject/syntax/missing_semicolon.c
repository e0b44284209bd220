// The error is where the `;` belongs, not at the next token.
int first // error: expected `;` after the declaration

int second;
struct pair { int a, b; } // error: expected `;` after the declaration

struct triple {
  int a // error: expected `;` after the member
  int b;
};

int f(int n) {
  n++ // error: expected `;` after the expression
  n--;
  do {} while (n) // error: expected `;` after the `do` loop
  return n // error: expected `;` after the statement
}
