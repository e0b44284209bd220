#embed "bytes.bin" // output: 65,0,255,13
#embed "bytes.bin" limit(1 + 1) prefix(a,) __suffix__(,z) if_empty(no) // output: a,65,0,z
#embed "bytes.bin" limit(0) prefix(no) if_empty(empty) // output: empty
#embed "bytes.bin" gnu::offset(3) // output: 13
__has_embed("bytes.bin") __has_embed("bytes.bin" limit(0)) __has_embed("none") __has_embed("bytes.bin" x::y(1))
// output: 1 2 0 0
