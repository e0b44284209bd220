int f(int a, int b, int *p) {
  a = b += a - b - 2 * *p++ << 1;
  return a || b && a == 1 ? a : b ?: (long)-p[0];
}

// run: --emit=ast
// check:      definition
// check-next:   int
// check-next:   declarator f
// check-next:     function
// check-next:       parameter a
// check-next:         int
// check-next:       parameter b
// check-next:         int
// check-next:       parameter p
// check-next:         int
// check-next:         pointer
// check-next:   block
// check-next:     =
// check-next:       a
// check-next:       +=
// check-next:         b
// check-next:         <<
// check-next:           -
// check-next:             -
// check-next:               a
// check-next:               b
// check-next:             *
// check-next:               2
// check-next:               prefix *
// check-next:                 postfix ++
// check-next:                   p
// check-next:           1
// check-next:     return
// check-next:       ?:
// check-next:         ||
// check-next:           a
// check-next:           &&
// check-next:             b
// check-next:             ==
// check-next:               a
// check-next:               1
// check-next:         then: a
// check-next:         else: ?:
// check-next:           b
// check-next:           else: cast
// check-next:             type
// check-next:               long
// check-next:             prefix -
// check-next:               subscript
// check-next:                 p
// check-next:                 0
