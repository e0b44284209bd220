// flags: -std=c17 -pedantic
int f(int n) {
  n = ({ n; }); // warning: a statement expression
  n = __extension__({ n ?: 1; });
  n = n ?: 1; // warning: no middle operand
  switch (n) {
  case 1 ... 3: // warning: a case range
    return 1;
  default: // warning: a label at the end of a block before C23
  }
  return 0;
}; // warning: an extra `;` outside a function
