first __INCLUDE_LEVEL__
#include_next <layer.h>
