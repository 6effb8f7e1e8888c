/* nRF51822-QFAA */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  /* These two divide the chip's RAM between them. */
  STACK : ORIGIN = 0x20000000, LENGTH = 2304
  RAM   : ORIGIN = 0x20000900, LENGTH = 14080
}
_chip_ram_size = 16K;

INCLUDE stack-below-data.x
