#define ten(x) x x x x x x x x x x
typedef int ten(ten(ten(***))) deep;
deep ten(ten(ten(*))) at_the_limit;
deep ten(ten(ten(*))) past_it[1]; // error: nested more than 4000 deep
