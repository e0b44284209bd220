// flags: -std=gnu23
struct opaque;
struct holder { struct opaque inside; }; // error: incomplete type
int functions[2](void); // error: there can be no
restrict int restricted; // error: cannot qualify
int negative[-1]; // error: is negative
long vast[1L << 62]; // error: larger than any object
int length;
int varying[length]; // error: must be constant
union opaque *mistaken; // error: different kind of type
struct twice { int a; char a; }; // error: already a member
struct early { int n, rest[], after; }; // error: last member
struct real { float f : 3; }; // error: cannot have the type
struct wide { char c : 9; }; // error: width of this bit-field
_BitInt(129) huge; // error: to 128
enum byte : unsigned char { over = 256 }; // error: does not fit
_Alignas(3) int odd; // error: power of two
_Alignas(1) int loose; // error: cannot lower
void nothing(int, void); // error: whole parameter list
constexpr int unset; // error: needs an expression
static_assert(sizeof(int) == 2, "small"); // error: small
__attribute__((ms_abi)) void foreign(void); // error: not supported
__attribute__((section(1))) int placed; // error: the attribute `section` needs
void member(int n) { struct { int cells[n]; } s; } // error: must be constant
