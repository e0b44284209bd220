#define self self + 1
#define ping pong
#define pong ping
#define id(x) x
#define call(f) f(2)
#define tail(a) a * next
#define next(a) tail(a)
#define open id(
self id(self) id(id(self)) // output: self + 1 self + 1 self + 1
ping pong // output: ping pong
call(id) id(id)(3) // output: 2 id(3)
tail(2)(9) // output: 2 * 9 * next
open 5) // output: 5
id; id // output: id; 6
(6)
