//! The judge's limits.

pub const MAX_N: u64 = 1_000_000_000;
pub const MAX_M: u32 = 100_000;
pub const MAX_Q: u64 = 5_000;
