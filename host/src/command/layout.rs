//! The judge's exact layout.

use std::io::{self, Write};

use crate::lines::write_lines;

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
    let digits = number.max(1).ilog10() as usize + 1;
    digits + 1
}
