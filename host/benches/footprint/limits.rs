//! The limit of each figure in the footprint's tables.
//!
//! Each is up to about 3% above the figure in docs/firmware.md. The solver's buffer and from_flash's
//! index are left out of that 3%, since they would hide any growth of the rest. An nRF's stack
//! gets [`INTERRUPT`] on top. Users count on the largest M, so it may not fall at all.
//!
//! If a change is worth going over a limit, raise the limit in that change, and say why.

use crate::emulator::image::{Board, FROM_FLASH, MICROBIT, MICROBIT_256K, NRF52840_DK, VIRT};
use crate::instructions::Counts;
use crate::memory::Sizes;

/// The most stack that an nRF's UART interrupt takes. It strikes at the deepest call in some runs
/// and not in others, so the limit must allow for it.
const INTERRUPT: u64 = 84;

#[rustfmt::skip]
pub const IMAGES: [(Board, Sizes); 5] = [
    (MICROBIT,      Sizes { flash:  20_630, ram:  13_965, stack: 1096 + INTERRUPT, largest_m: Some(6818) }),
    (MICROBIT_256K, Sizes { flash:  20_630, ram: 259_725, stack: 1096 + INTERRUPT, largest_m: Some(111_395) }),
    (NRF52840_DK,   Sizes { flash:  20_370, ram: 259_725, stack:  972 + INTERRUPT, largest_m: Some(111_395) }),
    (VIRT,          Sizes { flash:  22_000, ram: 232_775, stack:  996,             largest_m: Some(100_000) }),
    (FROM_FLASH,    Sizes { flash: 228_450, ram:    1672, stack: 1088 + INTERRUPT, largest_m: None }),
];

pub const RANDOM_SHAPE: Counts = Counts {
    step_block: 51_400_000,
    longest_call: 13_760_000,
    step: 218_900_000,
    solve: 65_000_000,
    slowest_query: 3630,
    opening: 2_650_000,
    slowest_stored_query: 11_570,
};

pub const WORST_SHAPE: Counts = Counts {
    step_block: 55_800_000,
    longest_call: 18_240_000,
    step: 223_300_000,
    solve: 68_700_000,
    slowest_query: 3890,
    opening: 2_710_000,
    slowest_stored_query: 11_570,
};
