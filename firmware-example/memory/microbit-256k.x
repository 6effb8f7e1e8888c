/* QEMU's micro:bit with -global nrf51-soc.sram-size=262144 */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}

ASSERT(_stack_start - _stack_end >= 2K, "under 2 KiB is left for the stack: lower BUFFER_SIZE");
