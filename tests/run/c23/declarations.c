// flags: -std=c23
#include <assert.h>
#include <stddef.h>
#define IS(value, ...) static_assert(_Generic((value), __VA_ARGS__: true, default: false))

constexpr int width = 3 * 4;
constexpr struct { int low, high; } range = {2, 9};
int row[width + range.high];
static_assert(sizeof row == 21 * sizeof(int));

enum small : unsigned char { first = 254, last };
enum wide : long;
enum wide : long { far = 1L << 40 };
static_assert(sizeof(enum small) == 1 && last == 255 && sizeof far == 8);

[[nodiscard("it is the answer")]] static int answer([[maybe_unused]] int ignored, int) { return 42; }
struct [[gnu::packed]] tight { char c; int i; };
static_assert(sizeof(struct tight) == 5 && alignof(struct tight) == 1);

int main() {
  const short narrow = 7;
  auto copy = narrow;
  auto decayed = row;
  IS(&copy, short *);
  IS(decayed, int *);
  IS(nullptr, nullptr_t);
  typeof_unqual(narrow) changed = 1;
  changed += copy;
  int *pointer = nullptr;
  bool flag = nullptr;
  assert(changed == 8 && pointer == nullptr && !flag && decayed != nullptr);
  int zeros[narrow] = {};
  assert(zeros[6] == 0 && 0b1010'1010 == 170 && u8'a' == 97);
  switch (answer(0, 0) - 30) {
  case width:
    int passed = 1;
    [[fallthrough]];
  default:
    assert(passed == 1);
  end:
  }
}
