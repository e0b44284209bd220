#define pragma(x) _Pragma(#x)
#define swap(a, b) b a
#define WIDTH 4
swap(pragma(second "a\\b"), one pragma(first) two) three
// output: one
// output: #pragma first
// output: two
// output: #pragma second "a\\b"
// output: three
#pragma pack(WIDTH) // output: #pragma pack(4)
#pragma other WIDTH // output: #pragma other WIDTH
