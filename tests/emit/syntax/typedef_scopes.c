// `T * x` declares `x` only where `T` names a type.
typedef int T;
void prototype(int T);
void hidden(int T, int x) { T * x; }
void visible(int x) {
  for (int T = 0;;) T * x;
  { enum { T }; T * x; }
T: { T * x; }
}

// run: --emit=ast
// check:      declaration
// check-next:   typedef int
// check-next:   declarator T
// check-next: declaration
// check-next:   void
// check-next:   declarator prototype
// check-next:     function
// check-next:       parameter T
// check-next:         int
// check-next: definition
// check-next:   void
// check-next:   declarator hidden
// check-next:     function
// check-next:       parameter T
// check-next:         int
// check-next:       parameter x
// check-next:         int
// check-next:   block
// check-next:     *
// check-next:       T
// check-next:       x
// check-next: definition
// check-next:   void
// check-next:   declarator visible
// check-next:     function
// check-next:       parameter x
// check-next:         int
// check-next:   block
// check-next:     for
// check-next:       init: declaration
// check-next:         int
// check-next:         declarator T
// check-next:           value: 0
// check-next:       *
// check-next:         T
// check-next:         x
// check-next:     block
// check-next:       declaration
// check-next:         enum {}
// check-next:           enumerator T
// check-next:       *
// check-next:         T
// check-next:         x
// check-next:     labeled
// check-next:       label T
// check-next:       block
// check-next:         declaration
// check-next:           T
// check-next:           declarator x
// check-next:             pointer
