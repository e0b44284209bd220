#define five(...) __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__
#define ten(...) five(__VA_ARGS__ __VA_ARGS__)
#define many ten(ten(ten(ten(int, int,))))
void at_the_limit(many ...);
void past_it(many int); // error: more than the limit of 20000 parameters
