long long long a; // error: `long` cannot be combined
short double b; // error: `double` cannot be combined
signed unsigned c; // error: `unsigned` cannot be combined
unsigned float d; // error: `float` cannot be combined
long long double e; // error: `double` cannot be combined
int struct s *f; // error: `struct` cannot be combined
static extern int g; // error: `extern` cannot be combined
typedef _Thread_local int h; // error: `_Thread_local` cannot be combined
__code int segment(void); // error: `int` cannot be combined
