#define caf\u00e9 1
#define a$b 2
#define 名前 3
café a$b \u540d\U0000524d na\u00efve 0xe+a$b // output: 1 2 3 naïve 0xe+a$b
