/* nRF52840, with no SoftDevice */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 1024K
  RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}

ASSERT(_stack_start - _stack_end >= 2K, "under 2 KiB is left for the stack: lower BUFFER_SIZE");
