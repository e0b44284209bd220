// flags: -Wunknown-pragmas
#pragma frobnicate // warning: unknown `#pragma frobnicate`
#pragma pack(pop) // warning: has no push to undo
#pragma GCC visibility pop // warning: has no push to undo
#pragma GCC diagnostic sideways // warning: malformed diagnostic pragma
#pragma STDC FENV_ACCESS ON // warning: is not supported
#pragma STDC FP_CONTRACT OFF
#pragma GCC optimize("O3,unroll-loops")
#pragma region sums
int sum(int n) {
  int total = 0;
#pragma GCC unroll 4
  for (int i = 0; i < n; i++) total += i;
  return total;
}
#pragma endregion
