#if __riscv_xlen != 64 || !defined __ASSEMBLER__
#error
#endif
        .globl triple
triple: li a1, 3
        mul a0, a0, a1
        ret
        .section .note.GNU-stack, "", %progbits
