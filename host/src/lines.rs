//! Numbers as lines of text, eight digits at a time.
//!
//! itoa alone branches on each number's length, which millions of lines make dear.

use std::io::{self, Write};

const EIGHT_DIGITS: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
/// About how many bytes are written at once.
const PIECE: usize = 2048;

pub(crate) fn write_lines(
    output: &mut impl Write,
    numbers: impl IntoIterator<Item = u64>,
) -> io::Result<()> {
    let mut text = Vec::with_capacity(PIECE + 32);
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

#[inline]
fn push_digits(text: &mut Vec<u8>, number: u64) {
    let (high, low) = (number / EIGHT_DIGITS, spread(number % EIGHT_DIGITS));
    let leading_zeros = match high {
        0 => (low | (1 << 56)).trailing_zeros() / 8,
        1..10 => {
            text.push(b'0' + high as u8);
            0
        }
        _ => {
            text.extend(itoa::Buffer::new().format(high).as_bytes());
            0
        }
    };
    text.extend_from_slice(&((low >> (8 * leading_zeros)) | ZEROS).to_le_bytes());
    text.truncate(text.len() - leading_zeros as usize);
}

/// Eight digits, one a byte, with the first in the lowest.
#[inline]
fn spread(number: u64) -> u64 {
    // Each product divides all its lanes at once: by 100, and then by 10.
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let high = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = high | ((fours - 100 * high) << 16);
    let high = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    high | ((pairs - 10 * high) << 8)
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
