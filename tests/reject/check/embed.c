// flags: -std=c23
constexpr signed char negative[] = {
#embed "../../run/c23/every_byte.bin" gnu::offset(110) limit(20) // error: not exactly
};
int one, two =
#embed "../../run/c23/every_byte.bin" // error: found `#embed`
;
int take(int, ...);
int many(void) {
  return take(
#embed "/dev/zero" limit(65537) // error: more than the limit of 65536 arguments
  );
}
