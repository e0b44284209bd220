// Every `_Float16` survives a round trip, and what lies between two neighbours goes to the nearer or the even one.
#include <assert.h>
#include <math.h>

union half { unsigned short bits; _Float16 value; };
#define BITS(wide) ((union half){.value = (wide)}.bits)

int main(void) {
  for (unsigned sign = 0; sign <= 0x8000; sign += 0x8000)
    for (unsigned bits = sign; bits < sign + 0x7c00; bits++) {
      float low = (union half){bits}.value, high = (union half){bits + 1}.value;
      if (isinf(high)) high = copysignf(65536, high);
      volatile float middle = (low + high) / 2;
      assert(BITS(low) == bits && BITS(middle) == bits + bits % 2);
      assert(BITS(middle * (1 - 0x1p-50)) == bits && BITS(middle * (1 + 0x1p-50)) == bits + 1);
      assert(BITS(middle * (1 + 0x1p-62L)) == bits + 1);
    }
  volatile _Float16 third = 0x1.554p-2, nan = NAN;
  volatile double huge = 1e300, tiny = 1e-300;
  assert((long double)third == 0x1.554p-2 && (int)(third * 32) == 10 && isnan((float)nan) && BITS(huge * 0) == 0);
  assert(BITS(huge) == 0x7c00 && BITS(-tiny) == 0x8000 && isnan((_Float16)(huge * NAN)));
}
