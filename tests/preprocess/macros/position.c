#define here __LINE__
here __FILE__ __INCLUDE_LEVEL__ // output: 2 "position.c" 0
#line 100 "dir/a\\b.c"
here __FILE__ __FILE_NAME__ __BASE_FILE__ // output: 100 "dir/a\\b.c" "a\\b.c" "position.c"
# 7 "marked.c"
#line here
here __FILE__ // output: 7 "marked.c"
