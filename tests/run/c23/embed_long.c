// flags: -std=c23
#include <assert.h>
#include <stdarg.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

const unsigned char bytes[] = {
#embed "every_byte.bin"
};
signed char signed_bytes[300] = {
#embed "every_byte.bin" prefix([10] = 1 +) suffix(-1, 7)
};
constexpr signed char ascii[] = {
#embed "every_byte.bin" limit(128)
};
bool flags[] = {
#embed "every_byte.bin" gnu::offset(1) prefix(0, )
};
double wide[] = {
#embed "every_byte.bin"
};
unsigned char rows[][20] = {
#embed "every_byte.bin"
};
struct record {
  char name[12];
  unsigned low : 4;
  union {
    unsigned char code[9];
    long other;
  };
  short last;
} records[] = {
#embed "every_byte.bin" limit(46)
};
struct {
  int size;
  unsigned char rest[];
} flexible = {256,
#embed "every_byte.bin"
};
unsigned char overwritten[40] = {[20] = 99, [39] = 99, [0] =
#embed "every_byte.bin" limit(30)
    , [5] = 77};

static int sum(int first, ...) {
  va_list rest;
  va_start(rest);
  for (int next; (next = va_arg(rest, int)) >= 0;) first += next;
  va_end(rest);
  return first;
}

static void fills_a_frame(int last) {
  unsigned char local[] = {
#embed "every_byte.bin" suffix(, last)
  };
  assert(sizeof local == 257 && local[256] == last);
  for (int at = 0; at < 256; at++) assert(local[at] == at);
}

#define THIRD(a, b, c, ...) c

int main() {
  assert(sizeof bytes == 256 && COUNT(flags) == 256 && COUNT(wide) == 256 && COUNT(rows) == 13);
  for (int at = 0; at < 256; at++) {
    assert(bytes[at] == at && flags[at] == (at != 0) && wide[at] == at);
    assert(rows[at / 20][at % 20] == at && flexible.rest[at] == at);
    assert(at == 0 || at == 255 || signed_bytes[10 + at] == (signed char)at);
  }
  assert(signed_bytes[10] == 1 && signed_bytes[265] == -2 && signed_bytes[266] == 7 && signed_bytes[267] == 0);
  assert(sizeof ascii == 128 && ascii[100] == 100);
  assert(COUNT(records) == 2 && records[0].name[11] == 11 && records[0].low == 12 && records[0].code[8] == 21);
  assert(records[0].last == 22 && records[1].name[0] == 23 && records[1].code[0] == 36 && records[1].last == 45);
  assert(overwritten[5] == 77 && overwritten[6] == 6 && overwritten[20] == 20 && overwritten[39] == 99);
  fills_a_frame(9);

  int total = sum(
#embed "every_byte.bin" suffix(, -1)
  );
  int last = (
#embed "every_byte.bin"
  );
  int third = THIRD(
#embed "every_byte.bin"
  );
  assert(total == 255 * 128 && last == 255 && third == 2);
}
