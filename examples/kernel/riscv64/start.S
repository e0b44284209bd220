// The first instructions, and the switch between the kernel in machine mode and a task in user mode.
#define OTHERS 1,2,3,4,5,6,7,8,9,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31

        .section .text.start, "ax"
        .globl start
start:  la t0, trap
        csrw mtvec, t0
        li t0, (0x80000000 + 0x3ffffff) >> 2    // Tasks may touch the 128 MiB of memory, and no device.
        csrw pmpaddr0, t0
        csrwi pmpcfg0, 0x1f
        csrw mstatus, zero                      // So that `mret` goes to user mode.
        li a0, 0

kernel: la sp, stack_top
        call enter_kernel
        csrw mscratch, a0
        ld t0, 8 * 32(a0)
        csrw mepc, t0
        .irp n, OTHERS, 10
        ld x\n, 8 * \n(a0)
        .endr
        mret

        .balign 4
trap:   csrrw a0, mscratch, a0
        .irp n, OTHERS
        sd x\n, 8 * \n(a0)
        .endr
        csrr t0, mscratch
        sd t0, 8 * 10(a0)
        csrr t0, mepc
        sd t0, 8 * 32(a0)
        j kernel
