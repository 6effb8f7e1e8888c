/* QEMU's micro:bit with -global nrf51-soc.sram-size=262144 */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  /* Below the data, so that an overflow runs out of RAM and faults. */
  STACK : ORIGIN = 0x20000000, LENGTH = 2304
  RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 256K - LENGTH(STACK)
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
