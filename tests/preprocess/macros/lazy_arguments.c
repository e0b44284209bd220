#define twice(x) x x
#define ignore(x)
#define text(x) #x
#define two(a, b) a b
ignore(__COUNTER__) text(__COUNTER__) twice(__COUNTER__) __COUNTER__ // output: "__COUNTER__" 0 0 1
text(two(1)) // output: "two(1)"
