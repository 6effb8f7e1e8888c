//! Reads plain numbers quickly.
//!
//! A plain number is digits and then LF, CRLF or a space, all within the input at
//! hand. Anything else is left to the lexer's byte machine, which alone reports faults.

use core::num::NonZero;

use crate::platform::IS_WIDE;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;
const POWERS_OF_TEN: [u32; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];

/// Below this, a `u32` has room for one more digit. A power of two is cheap to compare with.
const ROOM_FOR_A_DIGIT: u32 = 1 << 28;

/// The value of the digits at the start of `text`, and what follows them. With no digits the
/// value is 0.
///
/// With wide registers it reads up to fifteen digits, and gives `None` for more, or near the end
/// of `text`. With narrow ones it goes on from the `held` value, for as many digits as fit.
#[inline(always)]
pub(super) fn digits(held: u32, text: &[u8]) -> Option<(usize, &[u8])> {
    // With narrow registers, taking eight bytes at a time costs more than it saves.
    if !IS_WIDE {
        let (value, after) = one_by_one(held, text);
        return Some((value as usize, after));
    }
    if let Some((value, after)) = up_to_seven(text) {
        return Some((value as usize, after));
    }
    let (&first_eight, others) = text.split_first_chunk()?;
    let high = merge(u64::from_le_bytes(first_eight) ^ ZEROS);
    let (low, after) = up_to_seven(others)?;
    let low_digits = others.len() - after.len();
    let scale = *POWERS_OF_TEN.get(low_digits)?;
    Some((high as usize * scale as usize + low as usize, after))
}

/// `value` with the digits at the start added to it, while they fit, and what follows them.
#[inline(always)]
fn one_by_one(mut value: u32, mut text: &[u8]) -> (u32, &[u8]) {
    while let [byte, rest @ ..] = text {
        let digit = (*byte as u32).wrapping_sub(b'0' as u32);
        if digit > 9 || value >= ROOM_FOR_A_DIGIT {
            break;
        }
        value = value * 10 + digit;
        text = rest;
    }
    (value, text)
}

/// Gives `None` for eight digits, or for fewer than eight bytes.
#[inline(always)]
fn up_to_seven(text: &[u8]) -> Option<(u32, &[u8])> {
    const TOP_BITS: u64 = EACH_BYTE * 0x80;
    const TEN_TO_TOP_BIT: u64 = EACH_BYTE * (0x80 - 10);

    // A digit becomes its value, and any other byte something above 9.
    let bytes = u64::from_le_bytes(*text.first_chunk()?) ^ ZEROS;
    // The top bit of each byte that is above 9. A carry can spoil only the bytes after it.
    let non_digits = (bytes.wrapping_add(TEN_TO_TOP_BIT) | bytes) & TOP_BITS;
    let top_bit_of_first_non_digit = NonZero::new(non_digits)?.trailing_zeros();
    // Shifts out that byte and those after it, which leaves zeros before the digits. It takes
    // two shifts, since with no digits they come to all 64 bits.
    let digits = (bytes << u8::BITS) << (u64::BITS - 1 - top_bit_of_first_non_digit);
    let length = top_bit_of_first_non_digit / u8::BITS;
    Some((merge(digits), text.get(length as usize..)?))
}

/// The value of eight digits, one a byte, with the first in the lowest.
///
/// Each product adds 10, 100 or 10,000 times a lane to its neighbour, in all lanes at once.
#[inline(always)]
fn merge(digits: u64) -> u32 {
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as u32
}

#[test]
fn only_digits_count_as_digits() {
    for byte in 0..=u8::MAX {
        let text = [b'1', byte, b' ', 0, 0, 0, 0, 0];
        let expected = match char::from(byte).to_digit(10) {
            Some(digit) => Some((10 + digit, &text[2..])),
            None => Some((1, &text[1..])),
        };
        assert_eq!([up_to_seven(&text), Some(one_by_one(0, &text))], [expected; 2], "{byte:x}");
    }
}

#[test]
fn one_by_one_stops_before_it_would_overflow() {
    assert_eq!(one_by_one(26, b"84354559 "), (2_684_354_559, &b" "[..]));
    assert_eq!(one_by_one(0, b"4294967297 "), (429_496_729, &b"7 "[..]));
}
