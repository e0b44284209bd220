// flags: -std=c23
#if true && !false && 1'000 == 1000 && u8'a' == 97 && 3wb == 3
__STDC_VERSION__ // output: 202311L
#endif
#if 0
1'0 /*
#else
hidden */
#endif
