/* QEMU's virt has only RAM, and more of it. This divides it as a microcontroller's is. */
MEMORY
{
  FLASH : ORIGIN = 0x80000000, LENGTH = 256K
  RAM   : ORIGIN = 0x80040000, LENGTH = 256K
}

REGION_ALIAS("REGION_TEXT", FLASH);
REGION_ALIAS("REGION_RODATA", FLASH);
REGION_ALIAS("REGION_DATA", RAM);
REGION_ALIAS("REGION_BSS", RAM);
REGION_ALIAS("REGION_HEAP", RAM);
REGION_ALIAS("REGION_STACK", RAM);

/* The link fails if less is left. */
_hart_stack_size = 2K;

/* Nothing unwinds. */
SECTIONS
{
  /DISCARD/ : { *(.eh_frame) }
}
