// flags: -std=gnu89 -pedantic -Wno-comment
long long wide; // warning: `long long` before C99
__extension__ long long excused;
enum e { A, }; // warning: a comma after the last enumerator before C99
int table[2] = {[1] = 1}; // warning: a designator before C99
_Static_assert(1, "holds"); // warning: `_Static_assert` before C11
