/* nRF52840, with no SoftDevice */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 1024K
  /* All but the stack's 2304 bytes, which it needs with flip-link too.
     flip-link can read only numbers on this line. */
  RAM   : ORIGIN = 0x20000000 + 2304, LENGTH = 256K - 2304
}

/* The stack lies below the data, so that an overflow runs out of RAM and faults. */
_stack_end = ORIGIN(RAM) - 2304;
_stack_start = ORIGIN(RAM);
