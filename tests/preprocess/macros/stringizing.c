#define text(...) #__VA_ARGS__
#define expanded(...) text(__VA_ARGS__)
#define EMPTY
text(  a   +/* gone */b  ) text() // output: "a + b" ""
text("\n" '"' \n) // output: "\"\\n\" '\"' \n"
text(a,
b) // output: "a, b"
expanded([ EMPTY] EMPTY) text(<: %:%:) // output: "[ ]" "<: %:%:"
