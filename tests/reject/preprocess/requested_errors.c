#error this   fails // error: #error this fails
#pragma GCC error "nor this" // error: nor this
#pragma GCC poison gets
int gets; // error: `gets` is poisoned
