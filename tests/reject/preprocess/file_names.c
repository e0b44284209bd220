#include "" // error: the file name is empty
#include stdio.h // error: expected `"file"` or `<file>`
#embed "file_names.c" colour(1) // error: unknown parameter
#embed "file_names.c" limit(1) limit(2) // error: given twice
#embed "file_names.c" limit(-1) // error: cannot be negative
#line 0x10 // error: expected a line number
#include "no such file.h" // error: cannot find `no such file.h`
nothing after it is read
