// The first instructions, and the switch between the kernel at EL1 and a task at EL0.
#define OTHERS 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
#define USER_MODE 0x3c0

        .section .text.start, "ax"
        .globl start
start:  ldr x0, =stack_top
        mov sp, x0
        adr x0, vectors
        msr vbar_el1, x0
        mov x0, 0

kernel: bl enter_kernel
        msr tpidr_el1, x0
        ldp x1, x2, [x0, 8 * 31]
        msr sp_el0, x1
        msr elr_el1, x2
        mov x1, USER_MODE
        msr spsr_el1, x1
        .irp n, OTHERS, 0
        ldr x\n, [x0, 8 * \n]
        .endr
        eret

        .balign 2048
vectors:
        .rept 8                 // The kernel itself never traps.
        b .
        .balign 128
        .endr
        str x0, [sp, -16]!
        mrs x0, tpidr_el1
        .irp n, OTHERS
        str x\n, [x0, 8 * \n]
        .endr
        ldr x1, [sp], 16
        str x1, [x0]
        mrs x1, sp_el0
        mrs x2, elr_el1
        stp x1, x2, [x0, 8 * 31]
        b kernel
