//! Reads plain numbers quickly.
//!
//! A plain number is digits and then LF, CRLF or a space, all within the input at
//! hand. Anything else is left to the lexer's byte machine, which alone reports faults.

use core::num::NonZero;

use crate::platform::IS_WIDE;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;
const POWERS_OF_TEN: [u32; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The value of the digits at the start, which is 0 if there are none, and what follows them.
///
/// It takes up to fifteen or, with narrow registers, goes on from `held` up to 2^31 at least.
#[inline(always)]
pub(super) fn digits(held: u32, text: &[u8]) -> Option<(usize, &[u8])> {
    let short = if IS_WIDE { up_to_seven(text) } else { Some(one_by_one(held, text)) };
    if let Some((value, after)) = short {
        return Some((value as usize, after));
    }
    let (&eight, middle) = text.split_first_chunk()?;
    let (high, (low, after)) = (merge(u64::from_le_bytes(eight) ^ ZEROS), up_to_seven(middle)?);
    let scale = POWERS_OF_TEN.get(middle.len() - after.len())?;
    Some((high as usize * *scale as usize + low as usize, after))
}

/// `value` with the digits at the start added to it, while they fit, and what follows them.
#[inline(always)]
fn one_by_one(mut value: u32, mut text: &[u8]) -> (u32, &[u8]) {
    while let [byte, rest @ ..] = text {
        let digit = (*byte as u32).wrapping_sub(b'0' as u32);
        if digit > 9 || value >> 28 != 0 {
            break;
        }
        (value, text) = (value * 10 + digit, rest);
    }
    (value, text)
}

/// Gives `None` for eight digits, or for fewer than eight bytes.
#[inline(always)]
fn up_to_seven(text: &[u8]) -> Option<(u32, &[u8])> {
    let digits = u64::from_le_bytes(*text.first_chunk()?) ^ ZEROS;
    // The top bit of each byte that is above 9, and maybe of those after it.
    let non_digits = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    let end = NonZero::new(non_digits)?.trailing_zeros();
    Some((merge(digits << 8 << (63 - end)), text.get(end as usize / 8..)?))
}

/// Eight digits, one a byte: neighbours merge into pairs, fours and the whole.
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
