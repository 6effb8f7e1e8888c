/* QEMU's virt has more RAM. Using only this much shows that it is enough. */
MEMORY
{
  RAM : ORIGIN = 0x80000000, LENGTH = 256K
}

REGION_ALIAS("REGION_TEXT", RAM);
REGION_ALIAS("REGION_RODATA", RAM);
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
