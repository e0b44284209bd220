// flags: -DA -DB=2 '-DF(x)=[x]' -DC=3 -UC -DE= -U__CBC__
A B F(1) C E __CBC__ // output: 1 2 [1] C __CBC__
