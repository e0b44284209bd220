// The console, and the functions that any C compiler may call to copy or clear an object.
#include "kernel.h"

static void print(const char *text) {
  while (*text) put_byte(*text++);
}

void print_line(const char *speaker, const char *text) {
  print(speaker);
  print(": ");
  print(text);
  print("\n");
}

void *memset(void *to, int byte, size_t size) {
  for (size_t at = 0; at < size; at++) ((char *)to)[at] = byte;
  return to;
}

void *memmove(void *to, const void *from, size_t size) {
  for (size_t done = 0; done < size; done++) {
    size_t at = to < from ? done : size - 1 - done;
    ((char *)to)[at] = ((const char *)from)[at];
  }
  return to;
}

void *memcpy(void *to, const void *from, size_t size) __attribute__((alias("memmove")));
