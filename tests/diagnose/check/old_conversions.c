// What later standards refuse is only a warning in C89.
// flags: -std=gnu89
void conversions(int *whole, float *real) {
  whole = 1; // warning: without a cast
  whole = real; // warning: without a cast
}
