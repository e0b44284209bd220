// flags: -std=c23
struct pair { int a, b; };
struct pair indexed = {[0] = 1}; // error: does not suit
int outside[2] = {[2] = 1}; // error: is outside
int bare[2] = 1; // error: needs braces
char far[] = {[1L << 32] = 1}; // error: 2 GiB
constexpr unsigned char rounded = 256; // error: not exactly
