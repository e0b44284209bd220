#include <assert.h>
#include <complex.h>
#include <math.h>

double complex folded = (1 + 2 * I) * (3 - I);
__attribute__((noinline)) long double complex turned(float complex value) { return value * I; }

int main(void) {
  volatile double complex z = 3 + 4 * I;
  assert(folded == 5 + 5 * I && cabs(z) == 5 && z * conj(z) == 25 && ~z == conj(z));
  assert(z / (2 * I) == 2 - 1.5 * I && turned(z) == -4 + 3 * I);
  __imag__ z = 0;
  z += 1;
  assert((int)z == 4 && !(z - 4) && (_Bool)(z * I));
  z = CMPLX(INFINITY, NAN);
  assert(isinf(creal(z * (1 + I))));
  _Complex int whole = 7 + 1i;
  whole /= 1 + 1i;
  assert(__real__ whole == 4 && __imag__ whole == -3);
}
