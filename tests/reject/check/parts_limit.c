struct { char a, b; } pairs[] = {[0 ... 1 << 25].a = 1}; // error: separate values
