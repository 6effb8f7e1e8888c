MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}

ENTRY(vectors)

SECTIONS
{
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
  .data : { *(.data*) } > RAM
  .bss : { *(.bss.buffer) } > RAM
  .other_bss : { *(.bss*) } > RAM
  /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(SIZEOF(.data) + SIZEOF(.other_bss) == 0, "the library must have no global state")

stack_top = ORIGIN(RAM) + LENGTH(RAM);
stack_bottom = stack_top - 4K;
