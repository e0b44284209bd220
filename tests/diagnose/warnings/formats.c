// flags: -Wall -Wformat=2 -O2 -D_FORTIFY_SOURCE=2
#include <inttypes.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <wchar.h>

void note(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *translate(const char *) __attribute__((format_arg(1)));
struct sink { void (*say)(const char *, ...) __attribute__((format(printf, 1, 2))); };

void wrong(long count, size_t size, char *text, const int *fixed, struct sink *sink, double real) {
  printf("%d\n", count); // warning: for `long`, write `%ld`
  printf("%s %u\n", text, size); // warning: write `%zu`
  printf("%s\n", count); // warning: `%s` needs `char *`, but is given `long`
  fprintf(stderr, "%f\n", 1); // warning: `%f` needs `double`
  snprintf(text, size, "%.*s", size, text); // warning: needs `int`
  printf("%d %d\n", 1); // warning: there is no argument for `%d`
  printf("%d\n", 1, 2); // warning: does not use this argument
  printf("%y\n"); // warning: `%y` is not a known conversion
  printf("100%"); // warning: cut short
  printf("%hs\n", text); // warning: a length that does not suit
  printf("%1$d %d\n", 1, 2); // warning: mixes numbered arguments
  printf(""); // warning: this format is empty
  printf("a\0b"); // warning: ends early
  printf(text); // warning: has no arguments
  printf(text, 1); // warning: cannot be checked
  note(0, translate("%s"), 1); // warning: `%s` needs
  note(0, count ? "%ld" : "%d", count); // warning: `%d` needs
  sink->say("%p", count); // warning: needs a pointer
  if (sscanf(text, "%f", &real)) return; // warning: write `%lf`
  if (sscanf(text, "%d", fixed)) return; // warning: `%d` needs `int *`
  if (sscanf(text, "%[a", text)) return; // warning: no closing `]`
}

int right(char c, short s, float f, uint64_t wide, ptrdiff_t distance, unsigned char *bytes, va_list list, char *text) {
  static const char named[] = "%d\n";
  struct { unsigned long few : 3; } bits = {0};
  char *made;
  printf("%c %hd %hhu %f %Lg %" PRIu64 " %td %%\n", c, s, c, f, 1.0L, wide, distance);
  printf("%-08.*x %s %p %ls %lc %m %lu\n", 2, -1, bytes, &c, L"w", L'w', bits.few);
  printf("%2$s %1$*3$d %2$s\n", 1, "a", 4);
  printf(named, 1);
  printf(c ? "%d" : "none", 1);
  vprintf(text, list);
  return sscanf(text, "%*d %hd %f %9[^]%] %ms %" SCNu64, &s, &f, text, &made, &wide);
}
