// The example's work, in plain loops.
#include "../../examples/tasks/fft_filter.h"

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  struct image image = read_image(argv[1], atof(argv[3]));
  for (size_t y = 0; y < image.y.length; y++) transform_row(&image, y);
  for (size_t strip = 0; strip < image.x.size / STRIP; strip++) filter_strip(&image, strip);
  for (size_t y = 0; y < image.y.length; y++) restore_row(&image, y);
  write_image(argv[2], image);
}
