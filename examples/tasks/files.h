// What the examples need to read and write files. It is plain C.
#pragma once
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static inline void *allocate(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) errx(1, "out of memory");
  return memory;
}

static inline FILE *open_file(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (!file) err(1, "%s", path);
  return file;
}

static inline size_t file_size(FILE *file, const char *path) {
  struct stat status;
  if (fstat(fileno(file), &status) || !S_ISREG(status.st_mode)) errx(1, "%s: not a regular file", path);
  return (size_t)status.st_size;
}

static inline void read_and_close(FILE *file, const char *path, void *bytes, size_t size) {
  if (fread(bytes, 1, size, file) != size) errx(1, "%s: the file is cut short", path);
  fclose(file);
}

static inline void write_and_close(FILE *file, const char *path, const void *bytes, size_t size) {
  if (fwrite(bytes, 1, size, file) != size || fclose(file)) err(1, "%s", path);
}
