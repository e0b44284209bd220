void f(static int a); // error: a parameter cannot have this storage class
void g(_Alignas(8) int a); // error: a parameter cannot have an alignment specifier
struct s { inline int a; }; // error: a member cannot have a function specifier
int size = sizeof(static int); // error: a type name cannot have this storage class
int *p = &(extern int){0}; // error: cannot have this storage class
