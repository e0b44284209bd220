#pragma pack(push, outer, 2)
#pragma pack(push, 1)
struct one { int a; };
#pragma pack(pop)
struct two { int a; };
#pragma pack(push, 4)
#pragma pack(pop, outer)
struct natural { int a; };
#pragma weak maybe
#pragma GCC visibility push(hidden)
#pragma GCC visibility pop

// run: --emit=ast
// check:      declaration
// check-next:   struct one {} pack(1)
// check-next:     member
// check-next:       int
// check-next:       declarator a
// check-next: declaration
// check-next:   struct two {} pack(2)
// check-next:     member
// check-next:       int
// check-next:       declarator a
// check-next: declaration
// check-next:   struct natural {}
// check-next:     member
// check-next:       int
// check-next:       declarator a
// check-next: pragma weak maybe
// check-next: pragma visibility push hidden
// check-next: pragma visibility pop
