int old(void) __attribute__((deprecated("use new")));
static int promised(void); // warning: never defined
int; // warning: declares nothing
void hidden(struct inner *); // warning: inside a parameter list
int odd __attribute__((sparkling)); // warning: is unknown
int tidy __attribute__((cleanup(old))); // warning: has no effect on
int pair[2] = {1, 2, 3}; // warning: more initialisers

int uses(void) { return old() + promised(); } // warning: use new
