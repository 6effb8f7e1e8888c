/* nRF52840, with no SoftDevice */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 1024K
  /* These two divide the chip's RAM between them. */
  STACK : ORIGIN = 0x20000000, LENGTH = 2304
  RAM   : ORIGIN = 0x20000900, LENGTH = 259840
}
_chip_ram_size = 256K;

INCLUDE stack-below-data.x
