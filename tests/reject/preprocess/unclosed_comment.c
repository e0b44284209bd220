int x; /* // error: unterminated comment
