//! Reads digits eight at a time, in a 64-bit register.

use core::num::NonZero;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;
const POWERS_OF_TEN: [u32; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
const EIGHT_DIGITS: u64 = 100_000_000;

/// Any number of this many digits fits a `u64`, and the largest N has no more.
const MAX_DIGITS: usize = 19;

/// The number at the start of `text`, and what follows it.
///
/// It gives `None` for no digits, for too many, or near the end of `text`.
#[inline(always)]
pub fn leading_number(text: &[u8]) -> Option<(u64, &[u8])> {
    if let Some((value, after)) = up_to_seven(text) {
        let has_digits = after.len() < text.len();
        return has_digits.then_some((value.into(), after));
    }
    let (first_eight, rest) = exactly_eight(text)?;
    if let Some(number) = end_number(first_eight, rest) {
        return Some(number);
    }
    let (second_eight, rest) = exactly_eight(rest)?;
    let (number, after) = end_number(first_eight * EIGHT_DIGITS + second_eight, rest)?;
    let length = text.len() - after.len();
    (length <= MAX_DIGITS).then_some((number, after))
}

/// Only for where [`up_to_seven`] has given `None`, so that any eight bytes are digits.
#[inline(always)]
fn exactly_eight(text: &[u8]) -> Option<(u64, &[u8])> {
    let (&digits, rest) = text.split_first_chunk()?;
    Some((merge(u64::from_le_bytes(digits) ^ ZEROS).into(), rest))
}

/// The number that starts with the digits of `start`, and ends with up to seven from `text`.
/// It wraps round if it is too large.
#[inline(always)]
fn end_number(start: u64, text: &[u8]) -> Option<(u64, &[u8])> {
    let (end, after) = up_to_seven(text)?;
    let scale = *POWERS_OF_TEN.get(text.len() - after.len())?;
    Some((start.wrapping_mul(scale.into()).wrapping_add(end.into()), after))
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
        assert_eq!(up_to_seven(&text), expected, "{byte:x}");
    }
}
