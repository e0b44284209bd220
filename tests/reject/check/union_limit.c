#define SIXTEEN(inner) union { inner a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p; }
typedef SIXTEEN(SIXTEEN(SIXTEEN(SIXTEEN(int)))) at_the_limit;
struct holder { at_the_limit first, second; };
union past { struct holder holder; char one_more; }; // error: limit of 65536 members
