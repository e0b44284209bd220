// flags: -std=gnu89
int *rows[3], (*matrix)[4][5];
void (*const handler(int, void (*)(int)))(char);
long unsigned static const long count asm("total") __attribute__((__aligned__(8)));
int old(a, b) char *b; { return a; }

// run: --emit=ast
// check:      declaration
// check-next:   int
// check-next:   declarator rows
// check-next:     pointer
// check-next:     array
// check-next:       3
// check-next:   declarator matrix
// check-next:     array
// check-next:       5
// check-next:     array
// check-next:       4
// check-next:     pointer
// check-next: declaration
// check-next:   void
// check-next:   declarator handler
// check-next:     function
// check-next:       parameter
// check-next:         char
// check-next:     pointer const
// check-next:     function
// check-next:       parameter
// check-next:         int
// check-next:       parameter
// check-next:         void
// check-next:         function
// check-next:           parameter
// check-next:             int
// check-next:         pointer
// check-next: declaration
// check-next:   static const unsigned long long
// check-next:   declarator count
// check-next:     __attribute__((aligned))
// check-next:       8
// check-next:     asm: "total"
// check-next: definition
// check-next:   int
// check-next:   declarator old
// check-next:     function of a b
// check-next:   declaration
// check-next:     char
// check-next:     declarator b
// check-next:       pointer
// check-next:   block
// check-next:     return
// check-next:       a
