# A kernel for qemu's `virt` board. `make run` boots it on AArch64, and `make run ARCH=riscv64` on RISC-V.
ARCH = aarch64
CC = cbcc
CFLAGS = -O2 -Wall
BUILD = build/$(ARCH)

# No floating-point registers, so that a trap need not save them. With its MMU off, an Arm faults on unaligned access.
aarch64_FLAGS = -mgeneral-regs-only -mstrict-align
aarch64_RAM = 0x40080000
aarch64_QEMU = -cpu cortex-a53
riscv64_FLAGS = -march=rv64imac_zicsr -mabi=lp64 -mcmodel=medany
riscv64_RAM = 0x80000000
riscv64_QEMU = -bios none

FLAGS = --target=$(ARCH)-linux-gnu $($(ARCH)_FLAGS) -ffreestanding -fno-pie -fno-asynchronous-unwind-tables -I$(ARCH)
SOURCES = $(ARCH)/start.S trap.cbc scheduler.cbc system_calls.cbc programs.c library.c

$(BUILD)/kernel: $(SOURCES) kernel.h $(ARCH)/board.h kernel.ld
	mkdir -p $(BUILD)
	$(CC) $(FLAGS) $(CFLAGS) -nostdlib -static -T kernel.ld -Wl,--defsym=RAM=$($(ARCH)_RAM) $(SOURCES) -o $@

run: $(BUILD)/kernel
	@qemu-system-$(ARCH) -machine virt $($(ARCH)_QEMU) -nodefaults -display none -serial stdio -kernel $<

.PHONY: run
