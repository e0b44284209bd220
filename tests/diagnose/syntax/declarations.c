// flags: -Wold-style-definition -Wdeclaration-after-statement
struct s { int a }; // warning: expected `;` after the last member
__attribute__((unused)); // warning: these attributes apply to nothing

int old(a) int a; { // warning: old-style function definition
  a++;
  int b = a; // warning: a declaration follows a statement
  return b;
}
