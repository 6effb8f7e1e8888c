/* QEMU's micro:bit with 4 MiB of RAM, of which the program has the first. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 1M
}
