// flags: -Ifirst -Ifirst -Isecond
#define NAME(name) <name.h>
#include NAME(layer)
// output: first 1
// output: second 0 "second/layer.h"
