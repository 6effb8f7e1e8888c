//! The judge's limits and exact layout.

use std::io::{self, Write};

pub const MAX_N: u64 = 1_000_000_000;
pub const MAX_M: u32 = 100_000;
pub const MAX_Q: u64 = 5_000;

/// Writes a problem: three numbers on the first line, and one on each other.
pub fn write_problem(
    output: &mut impl Write,
    numbers: impl IntoIterator<Item = u64>,
) -> io::Result<()> {
    let mut numbers = numbers.into_iter();
    for number in numbers.by_ref().take(2) {
        write!(output, "{number} ")?;
    }
    write_lines(output, numbers)
}

/// The bytes that a number takes, with the blank after it.
pub fn length_of(number: u64) -> usize {
    number.max(1).ilog10() as usize + 2
}

pub fn write_lines(
    output: &mut impl Write,
    numbers: impl IntoIterator<Item = u64>,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    numbers.into_iter().try_for_each(|number| {
        output.write_all(digits.format(number).as_bytes())?;
        output.write_all(b"\n")
    })
}
