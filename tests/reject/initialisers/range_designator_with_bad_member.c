struct entry { int key, value; };

struct entry table[4] = {[0 ... 2].missing = 1}; // error: missing
int scalars[4] = {[0 ... 2].key = 1}; // error
struct entry beyond[2] = {[0 ... 2].key = 1}; // error
