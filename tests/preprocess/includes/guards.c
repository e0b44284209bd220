#include "guarded.h" // output: guarded
#include "guarded.h"
#undef GUARDED
#include "guarded.h" // output: guarded
#include "half_guarded.h" // output: after
#include "half_guarded.h" // output: after
#include "with_else.h"
#include "with_else.h" // output: again
#include "once.h" // output: once
#include "first/../once.h"
