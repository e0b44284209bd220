struct pair { int a, bits : 3; } pair;
const int fixed = 1;
int take(int), *pointer;

void expressions(register int fast, double real) {
  09; // error
  u"a" U"b"; // error: different prefixes
  ~real; // error: cannot be applied to `double`
  pair + 1; // error: cannot be applied to `struct pair` and `int`
  if (pair) {} // error: found `struct pair`
  1 = 2; // error: only an object
  fixed++; // error: cannot be assigned to
  &fast; // error: has no address
  &pair.bits; // error: has no address
  pair.b; // error: no member named `b`
  sizeof pair.bits; // error: a bit-field
  real(); // error: not a function
  take(1, 2); // error: found 2
  (int *)real; // error: cannot be cast
  take(pair); // error: expected `int`, found `struct pair`
  pointer = 1; // error: without a cast
  pointer = &real; // error: without a cast
  static int early = take(1); // error: constant
  _Generic(real, int: 0); // error: no case for `double`
  _Generic(1, int: 0, signed: 1); // error: already has a case
  (void)__builtin_expect; // error: can only be called
}
