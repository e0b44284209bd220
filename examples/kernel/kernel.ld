ENTRY(start)

SECTIONS {
  . = RAM;
  .text : { *(.text.start) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
  .note : { *(.note.*) }
  . = ALIGN(CONSTANT(MAXPAGESIZE));
  .data : { *(.data .data.* .sdata .sdata.*) }
  .bss : {
    bss_start = .;
    *(.sbss .sbss.* .bss .bss.*)
    bss_end = .;
  }
  /* The kernel's only stack. A task that waits keeps a segment to go on with, and no frames. */
  stack_top = ALIGN(16) + 4096;
}
