// Unoptimised code keeps the chain of frames.
// run: -S -O0
void callee(void);
void caller(void) { callee(); }
// check: caller:
// check: movq %rsp, %rbp
