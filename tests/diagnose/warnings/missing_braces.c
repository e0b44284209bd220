// flags: -Wall
struct point { int x, y; };
struct line { struct point ends[2]; char name[4]; };

int flat[2][2] = {1, 2, 3, 4}; // warning: the `int[2]` that starts here has no braces
struct line half = {{{1, 2}, 3, 4}}; // warning: the `struct point` that
struct line named = {.ends = 1}; // warning: has no braces of its own

int full[2][2] = {{1, 2}, {3, 4}};
struct line zero = {0}, inner_zero = {{0}, "abc"}, deep = {.ends[1].x = 1, 2};

struct line between(struct point from, struct point to) { return (struct line){{from, to}}; }
