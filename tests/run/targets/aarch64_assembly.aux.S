#if !defined __aarch64__ || !defined __ASSEMBLER__
#error
#endif
        .globl triple
triple: add x0, x0, x0, lsl 1
        ret
        .section .note.GNU-stack, "", %progbits
