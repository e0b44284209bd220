// flags: -std=c23
#include <assert.h>
#include <string.h>

const unsigned char whole[] = {
#embed "embed.bin"
};
const int framed[] = {
#embed "embed.bin" limit(3) prefix(1,) suffix(, 2)
};

int main() {
  assert(sizeof whole == 4 && memcmp(whole, "AB\377", 4) == 0);
  assert(memcmp(framed, (int[]){1, 65, 66, 255, 2}, sizeof(int[5])) == 0);
  int none =
#embed "embed.bin" limit(0) if_empty(-1)
      ;
  assert(none == -1);
}
