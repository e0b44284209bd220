const char *text = "never closed; // error: missing the closing
;
