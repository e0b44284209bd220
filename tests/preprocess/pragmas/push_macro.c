#define X 1
#pragma push_macro("X")
#undef X
_Pragma("push_macro(\"X\")")
#define X 2
X // output: 2
#pragma pop_macro("X")
X // output: X
#pragma pop_macro("X")
X // output: 1
