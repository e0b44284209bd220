// flags: -Wall -Wextra
struct point { int x, y; char tail[]; };
struct line { int length; struct { int x, y; } end; };

struct point some = {1}; // warning: the member `y` of `struct point` has no initialiser
struct point whole = {1, 2}, zero = {0}, empty = {}, named = {.y = 1};
struct point twice = {.x = 1, .x = 2}; // warning: this replaces an earlier initialiser
struct line nested = {.end = {0}, .end.x = 1};
int defaults[4] = {[0 ... 3] = 1, [2] = 0};
const int constant_result(void); // warning: a qualifier on a function's result
const int *pointer_result(void);
void main(void) {} // warning: `main` should return `int`
