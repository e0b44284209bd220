#define id(x) x
#define EMPTY
+id(+) -EMPTY- id(a)b id(1)id(.) id(/)* id(L)"s" id(<)id(=) // output: + + - - a b 1 . / * L "s" < =
..id(.) id(x)+id(1) // output: .. . x+1
