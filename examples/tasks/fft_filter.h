// The work of fft_filter.cbc, in plain C.
#pragma once
#include "files.h"
#include <ctype.h>
#include <math.h>

enum { STRIP = 8, LONGEST_SIDE = 1 << 15 }; // A strip of columns fills a cache line.

struct number {
  float re, im;
};

// One direction of the image. `size` is a power of two, with a margin so that the edges do not blur into each other.
struct axis {
  size_t length, size;
  struct number *roots;
  float *gains;
};

struct image {
  struct axis x, y;
  unsigned white;
  unsigned char *pixels;
  struct number *rows; // The transform of each row.
};

static inline struct axis make_axis(size_t length, double sigma) {
  struct axis axis = {.length = length, .size = STRIP};
  while (axis.size < length + 8 * sigma) axis.size *= 2;
  axis.roots = allocate(axis.size, sizeof *axis.roots);
  axis.gains = allocate(axis.size, sizeof *axis.gains);
  for (size_t at = 0; at < axis.size; at++) {
    double turn = 2 * M_PI * at / axis.size, spread = sigma * fmin(turn, 2 * M_PI - turn);
    axis.roots[at] = (struct number){cos(turn), -sin(turn)};
    axis.gains[at] = spread < 6 ? exp(-spread * spread / 2) / axis.size : 0;
  }
  return axis;
}

static inline unsigned read_header_number(FILE *file) {
  unsigned number = 0;
  while (fscanf(file, " %9u", &number) == 0 && getc(file) == '#') fscanf(file, "%*[^\n]");
  return number;
}

static inline struct image read_image(const char *path, double sigma) {
  if (!(sigma >= 0 && sigma <= 1000)) errx(1, "the radius must be from 0 to 1000");
  FILE *file = open_file(path, "rb");
  int is_grey = getc(file) == 'P' && getc(file) == '5';
  unsigned width = read_header_number(file), height = read_header_number(file), white = read_header_number(file);
  if (!is_grey || width - 1 >= LONGEST_SIDE || height - 1 >= LONGEST_SIDE || white - 1 >= 255 || !isspace(getc(file)))
    errx(1, "%s: not a binary PGM image of 8 bits a pixel and at most %d pixels a side", path, LONGEST_SIDE);
  struct image image = {make_axis(width, sigma), make_axis(height, sigma), white, allocate(width, height), NULL};
  image.rows = allocate(image.x.size * height, sizeof *image.rows);
  read_and_close(file, path, image.pixels, (size_t)width * height);
  return image;
}

static inline void write_image(const char *path, struct image image) {
  FILE *file = open_file(path, "wb");
  fprintf(file, "P5\n%zu %zu\n%u\n", image.x.length, image.y.length, image.white);
  write_and_close(file, path, image.pixels, image.x.length * image.y.length);
  free(image.x.roots), free(image.x.gains), free(image.y.roots), free(image.y.gains);
  free(image.pixels), free(image.rows);
}

// In place. The inverse is not scaled: the gains do that.
static inline void transform(struct number *line, const struct axis *axis, float direction) {
  for (size_t at = 1, mirror = 0; at < axis->size; at++) {
    size_t bit = axis->size / 2;
    for (; mirror & bit; bit /= 2) mirror ^= bit;
    mirror ^= bit;
    struct number own = line[at];
    if (at < mirror) line[at] = line[mirror], line[mirror] = own;
  }
  for (size_t half = 1, stride = axis->size / 2; stride; half *= 2, stride /= 2)
    for (struct number *low = line; low < line + axis->size; low += 2 * half)
      for (size_t at = 0; at < half; at++) {
        struct number a = low[at], b = low[at + half], root = axis->roots[at * stride];
        root.im *= direction;
        b = (struct number){b.re * root.re - b.im * root.im, b.re * root.im + b.im * root.re};
        low[at] = (struct number){a.re + b.re, a.im + b.im};
        low[at + half] = (struct number){a.re - b.re, a.im - b.im};
      }
}

// The margin repeats the nearer edge. The line is a ring, so its second half lies before the first pixel.
static inline size_t source_of(size_t at, const struct axis *axis) {
  return at < axis->length ? at : at < (axis->length + axis->size) / 2 ? axis->length - 1 : 0;
}

static inline void transform_row(const struct image *image, size_t y) {
  struct number *row = image->rows + y * image->x.size;
  for (size_t x = 0; x < image->x.size; x++)
    row[x] = (struct number){image->pixels[y * image->x.length + source_of(x, &image->x)], 0};
  transform(row, &image->x, 1);
}

// Transforms a strip of columns, damps the high frequencies, and transforms it back.
static inline void filter_strip(const struct image *image, size_t strip) {
  struct number (*columns)[image->y.size] = allocate(STRIP, sizeof *columns), *first = image->rows + strip * STRIP;
  for (size_t y = 0; y < image->y.size; y++)
    for (size_t x = 0; x < STRIP; x++) columns[x][y] = first[source_of(y, &image->y) * image->x.size + x];
  for (size_t x = 0; x < STRIP; x++) {
    transform(columns[x], &image->y, 1);
    for (size_t y = 0; y < image->y.size; y++) {
      float gain = image->x.gains[strip * STRIP + x] * image->y.gains[y];
      columns[x][y].re *= gain, columns[x][y].im *= gain;
    }
    transform(columns[x], &image->y, -1);
  }
  for (size_t y = 0; y < image->y.length; y++)
    for (size_t x = 0; x < STRIP; x++) first[y * image->x.size + x] = columns[x][y];
  free(columns);
}

static inline void restore_row(const struct image *image, size_t y) {
  struct number *row = image->rows + y * image->x.size;
  transform(row, &image->x, -1);
  for (size_t x = 0; x < image->x.length; x++) {
    float value = row[x].re + 0.5f;
    image->pixels[y * image->x.length + x] = value < 0 ? 0 : value > image->white ? image->white : (unsigned)value;
  }
}
