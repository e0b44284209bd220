#define cat(a, b) a ## b
#define cat3(a, b, c) a ## b ## c
#define expanded(a, b) cat(a, b)
#define ONE 1
#define own o ## wn
cat(ONE, 2) expanded(ONE, 2) cat(O, NE) // output: ONE2 12 1
cat(<<, =) cat(1e, +) cat(L, "wide") cat(., 5) // output: <<= 1e+ L"wide" .5
[cat3(, , )] [cat3(a, , c)] [cat3(, b, )] [cat(a b, c d)] // output: [] [ac] [b] [a bc d]
own cat(c, at)(1, 2) // output: own cat(1, 2)
