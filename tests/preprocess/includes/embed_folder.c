// flags: --embed-dir=../../run/c23
#embed <every_byte.bin> gnu::offset(250) // output: 250,251,252,253,254,255
