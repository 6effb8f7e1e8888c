/* The maps that have a STACK region include this. The stack lies below the data, so that an overflow
   runs out of RAM and faults. */
_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);

/* flip-link links a second time, with RAM's start moved up. So these checks read WRITTEN_RAM, which
   build.rs copies from the map's RAM line. */
ASSERT(ORIGIN(WRITTEN_RAM) == ORIGIN(STACK) + LENGTH(STACK), "RAM must start where STACK ends.
In memory/BOARD.x, start STACK at the lowest address that this program may use, and RAM right after it.");

ASSERT(ORIGIN(STACK) >= ORIGIN(CHIP) && ORIGIN(WRITTEN_RAM) + LENGTH(WRITTEN_RAM) <= ORIGIN(CHIP) + LENGTH(CHIP),
"STACK and RAM must lie inside CHIP.
In memory/BOARD.x, CHIP is the chip's RAM as its data sheet gives it. If you raise RAM's ORIGIN, cut its LENGTH by as much.");

/* flip-link before 0.1.10 takes `16K - 2304` for 16K. */
ASSERT(ORIGIN(RAM) + LENGTH(RAM) == ORIGIN(WRITTEN_RAM) + LENGTH(WRITTEN_RAM), "RAM's line was misread.
In memory/BOARD.x, write RAM's ORIGIN and LENGTH as one number each.");
