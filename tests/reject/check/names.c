typedef int number, count;
int once = 1;
int once = 2; // error: defined twice
int number; // error: different kind
long once_more(void);
int once_more(void); // error: conflicting types
int shared;
static int shared; // error: with and without `static`
extern int plain;
extern _Thread_local int plain; // error: thread-local and not
static untyped; // error: has no type
int gone(void) __attribute__((unavailable("use another")));
int second(void) __attribute__((alias("nowhere"))); // error: nothing can be its alias

void uses(void) {
  missing = 1; // error: `missing` is not declared
  once = count; // error: found the type `count`
  unheard_of(); // error: function `unheard_of` is not declared
  gone(); // error: use another
}
