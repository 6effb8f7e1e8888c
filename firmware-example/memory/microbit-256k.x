/* QEMU's micro:bit with -global nrf51-soc.sram-size=262144 */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  /* The chip's RAM, as its data sheet gives it. */
  CHIP  : ORIGIN = 0x20000000, LENGTH = 256K
  /* These two lie end to end in CHIP. What they leave out is reserved. */
  STACK : ORIGIN = 0x20000000, LENGTH = 2304
  RAM   : ORIGIN = 0x20000900, LENGTH = 259840
}

INCLUDE stack-below-data.x
