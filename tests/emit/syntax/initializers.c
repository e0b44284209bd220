struct s { int a[4], b; } value = {.a[1 ... 2] = 3, b: 4};
int table[] = {[1] 2, 3,};

// run: --emit=ast
// check:      declaration
// check-next:   struct s {}
// check-next:     member
// check-next:       int
// check-next:       declarator a
// check-next:         array
// check-next:           4
// check-next:       declarator b
// check-next:   declarator value
// check-next:     value: list
// check-next:       designation
// check-next:         field a
// check-next:         range
// check-next:           1
// check-next:           2
// check-next:         value: 3
// check-next:       designation
// check-next:         field b
// check-next:         value: 4
// check-next: declaration
// check-next:   int
// check-next:   declarator table
// check-next:     array
// check-next:     value: list
// check-next:       designation
// check-next:         index
// check-next:           1
// check-next:         value: 2
// check-next:       3
