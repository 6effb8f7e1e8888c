/* The maps that have a STACK region include this. The stack lies below the data, so that an overflow
   runs out of RAM and faults. */
_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);

/* Not `==`, since flip-link links a second time, with RAM's start moved up. */
ASSERT(ORIGIN(RAM) >= ORIGIN(STACK) + LENGTH(STACK), "RAM must start where STACK ends.
In memory/BOARD.x, start STACK where the chip's RAM starts, and give RAM the rest.");

/* Once RAM's start is mended, its old LENGTH would reach past the chip's RAM. So would `16K - 2304`
   under flip-link before 0.1.10, which cannot subtract. */
ASSERT(ORIGIN(RAM) + LENGTH(RAM) == ORIGIN(STACK) + _chip_ram_size, "RAM must end where the chip's RAM ends.
In memory/BOARD.x, start STACK where the chip's RAM starts, and set _chip_ram_size to that RAM's size.
Give RAM the rest, with its LENGTH written as one number.");
