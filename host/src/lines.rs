//! Numbers as lines of text, eight digits at a time.
//!
//! itoa alone branches on each number's length, which millions of lines make dear.

use std::io::{self, Write};

const EIGHT_DIGITS: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
/// About how many bytes are written at once.
const PIECE: usize = 2048;
const LONGEST_LINE: usize = "18446744073709551615\n".len();

pub(crate) fn write_lines(
    output: &mut impl Write,
    numbers: impl IntoIterator<Item = u64>,
) -> io::Result<()> {
    let mut text = Vec::with_capacity(PIECE + LONGEST_LINE);
    for number in numbers {
        push_digits(&mut text, number);
        text.push(b'\n');
        if text.len() >= PIECE {
            output.write_all(&text)?;
            text.clear();
        }
    }
    output.write_all(&text)
}

/// For a number that comes alone, which would not repay a vector.
pub(crate) fn write_line(output: &mut impl Write, number: u64) -> io::Result<()> {
    output.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    output.write_all(b"\n")
}

#[inline(always)] // A call for each number makes millions of answers 3% slower.
fn push_digits(text: &mut Vec<u8>, number: u64) {
    /// Makes the last digit count as no leading zero, so that 0 is written as `0`.
    const LAST_DIGIT: u64 = 1 << 56;

    let high = number / EIGHT_DIGITS;
    let low_digits = spread(number % EIGHT_DIGITS);
    let leading_zeros = if high == 0 {
        (low_digits | LAST_DIGIT).trailing_zeros() / u8::BITS
    } else if high < 10 {
        text.push(b'0' + high as u8);
        0
    } else {
        text.extend(itoa::Buffer::new().format(high).as_bytes());
        0
    };
    // Eight bytes are always written, and then those too many are taken back.
    let characters = (low_digits >> (u8::BITS * leading_zeros)) | ZEROS;
    text.extend_from_slice(&characters.to_le_bytes());
    text.truncate(text.len() - leading_zeros as usize);
}

/// Eight digits, one a byte, with the first in the lowest.
///
/// The word is split into two lanes of four digits, four lanes of two, and eight of one.
/// A product and a shift divide all the lanes at once.
#[inline]
fn spread(number: u64) -> u64 {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    // 10,486 / 2^20 is just over 1 / 100.
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | ((fours - 100 * hundreds) << 16);
    // 103 / 2^10 is just over 1 / 10.
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((pairs - 10 * tens) << 8)
}

#[test]
fn digits_are_those_of_the_standard_library() {
    let each_lane = (0..10_000).flat_map(|n| [n, n * 10_000, n * 10_001 + 300_000_000]);
    let edges = (0..20).flat_map(|digits| [10_u64.pow(digits) - 1, 10_u64.pow(digits)]);
    for number in each_lane.chain(edges).chain([u64::MAX]) {
        let mut text = Vec::new();
        push_digits(&mut text, number);
        assert_eq!(text, number.to_string().as_bytes());
    }
}
