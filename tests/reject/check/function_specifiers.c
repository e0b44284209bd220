// flags: -std=c23
_Thread_local void declared(void); // error: `_Alignas` or `_Thread_local`
_Thread_local void defined(void) {} // error: `_Alignas` or `_Thread_local`
alignas(8) void aligned(void) {} // error: `_Alignas` or `_Thread_local`
constexpr int constant(void) { return 1; } // error: `constexpr`
