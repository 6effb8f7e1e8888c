/* As plain as a script can be. Any section that it does not name lands between `_etext` and the
   image of `.data`, and so spoils the initial values. */

MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}

ENTRY(vectors)

SECTIONS
{
  .text : { KEEP(*(.vectors)) *(.text*) } > FLASH
  .rodata : { *(.rodata*) . = ALIGN(4); _etext = .; } > FLASH
  .data : { _sdata = .; *(.data*) _edata = .; } > RAM AT> FLASH
  .bss : { *(.bss.buffer) buffer_end = .; *(.bss*) _ebss = .; } > RAM
}

ASSERT(SIZEOF(.data) == 4 && _ebss == buffer_end, "the library must have no global state")

stack_top = ORIGIN(RAM) + LENGTH(RAM);
stack_bottom = stack_top - 4K;
