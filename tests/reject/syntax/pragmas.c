#pragma pack(3) // error: malformed `#pragma pack`
#pragma weak // error: malformed `#pragma weak`
#pragma GCC visibility push(secret) // error: malformed `#pragma GCC visibility`
#pragma scalar_storage_order big-endian // error: `#pragma scalar_storage_order` is not supported
#pragma GCC optimize("O2", "-fwrapv") // error: -fwrapv
#pragma GCC optimize "unroll-loops,no-strict-aliasing" // error: no-strict-aliasing
int x;
