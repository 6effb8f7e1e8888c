//! Reads plain numbers quickly.
//!
//! A plain number is digits and then LF, CRLF or a space, all within the input at
//! hand. Anything else is left to the lexer's byte machine, which alone reports faults.

use core::num::NonZero;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const POWERS_OF_TEN: [u32; 9] =
    [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// With narrow registers, taking eight bytes at a time costs more than it saves.
pub(crate) const IS_WIDE: bool = usize::BITS >= 64;

/// A plain number at the start of some text. One with no digits is 0.
pub(crate) struct Plain<'a, T> {
    pub value: T,
    /// The lines that its blank ends.
    pub lines: usize,
    pub rest: &'a [u8],
}

/// Up to seven digits and an LF, as the judge writes. One load holds it all.
#[inline(always)]
pub(crate) fn judge_line(text: &[u8]) -> Option<Plain<'_, u32>> {
    let bytes = u64::from_le_bytes(*text.first_chunk()?);
    // The next load waits for this, so it looks at one bit: digits have it, and LF does not.
    let end = NonZero::new(!bytes & (EACH_BYTE * 0x10))?.trailing_zeros();
    let line = (bytes ^ (EACH_BYTE * 0x30)) << (60 - end);
    let is_plain = line >> 56 == u64::from(b'\n' ^ b'0') && non_digits(line << 8) == 0;
    let rest = text.get(end as usize / 8 + 1..)?;
    is_plain.then(|| Plain { value: merge(line << 8), lines: 1, rest })
}

/// Up to eight digits.
#[inline(always)]
pub(crate) fn short_number(text: &[u8]) -> Option<Plain<'_, u32>> {
    let (value, after) = eight_at_once(text)?;
    before_blank(value, after)
}

/// Up to sixteen digits or, with narrow registers, up to 2^31 at least.
#[inline(always)]
pub(crate) fn long_number(text: &[u8]) -> Option<Plain<'_, u64>> {
    let (high, middle) = if IS_WIDE { eight_at_once(text)? } else { one_by_one(0, text) };
    if !IS_WIDE || text.len() - middle.len() < 8 {
        return before_blank(high.into(), middle);
    }
    let (low, after) = eight_at_once(middle)?;
    let scale = POWERS_OF_TEN.get(middle.len() - after.len())?;
    before_blank(u64::from(high) * u64::from(*scale) + u64::from(low), after)
}

#[inline(always)]
pub(crate) fn before_blank<T>(value: T, after: &[u8]) -> Option<Plain<'_, T>> {
    match after {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(Plain { value, lines: 1, rest }),
        [b' ', rest @ ..] => Some(Plain { value, lines: 0, rest }),
        _ => None,
    }
}

/// `value` with the digits at the start added to it, while they fit, and what follows them.
#[inline(always)]
pub(crate) fn one_by_one(mut value: u32, mut text: &[u8]) -> (u32, &[u8]) {
    while let [byte, rest @ ..] = text {
        let digit = (*byte as u32).wrapping_sub(b'0' as u32);
        if digit > 9 || value >> 28 != 0 {
            break;
        }
        (value, text) = (value * 10 + digit, rest);
    }
    (value, text)
}

#[inline(always)]
fn eight_at_once(text: &[u8]) -> Option<(u32, &[u8])> {
    let digits = u64::from_le_bytes(*text.first_chunk()?) ^ (EACH_BYTE * 0x30);
    let length = non_digits(digits).trailing_zeros() / 8;
    Some((merge(digits.unbounded_shl(64 - 8 * length)), text.get(length as usize..)?))
}

/// The top bit of each byte that is above 9, and maybe of those after it.
#[inline(always)]
fn non_digits(digits: u64) -> u64 {
    (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80)
}

/// Eight digits, one a byte: neighbours merge into pairs, fours and the whole.
#[inline(always)]
fn merge(digits: u64) -> u32 {
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as u32
}

/// The byte machine would hide a shortcut that is never taken.
#[cfg(test)]
mod tests {
    use std::format;

    use super::*;

    /// The value, the lines and the bytes taken.
    fn taken<T>(text: &str, read: fn(&[u8]) -> Option<Plain<T>>) -> Option<(T, usize, usize)> {
        let padded = format!("{text}........");
        read(padded.as_bytes())
            .map(|plain| (plain.value, plain.lines, padded.len() - plain.rest.len()))
    }

    #[test]
    fn a_number_of_each_length_is_taken_with_each_blank() {
        for length in 1..=if IS_WIDE { 16 } else { 10 } {
            let digits = &"1987654321023456"[..length];
            for (blank, lines) in [("\n", 1), ("\r\n", 1), (" ", 0)] {
                let text = format!("{digits}{blank}");
                let short = digits.parse().ok().map(|value| (value, lines, text.len()));
                assert_eq!(
                    taken(&text, long_number),
                    Some((digits.parse().unwrap(), lines, text.len()))
                );
                assert_eq!(taken(&text, short_number), short.filter(|_| length <= 8));
                assert_eq!(
                    taken(&text, judge_line),
                    short.filter(|_| length <= 7 && blank == "\n")
                );
            }
        }
    }

    #[test]
    fn only_digits_count_as_digits() {
        for byte in 0..=u8::MAX {
            let text = [b'1', byte, b' ', 0, 0, 0, 0, 0];
            let expected = match char::from(byte).to_digit(10) {
                Some(digit) => Some((10 + digit, &text[2..])),
                None => Some((1, &text[1..])),
            };
            let judged = judge_line(&[b'1', byte, b'\n', 0, 0, 0, 0, 0]).map(|plain| plain.value);
            assert_eq!(
                judged,
                expected.map(|(value, _)| value).filter(|&value| value > 1 || byte == b'\n')
            );
            assert_eq!(
                [eight_at_once(&text), Some(one_by_one(0, &text))],
                [expected; 2],
                "{byte:x}"
            );
        }
    }

    #[test]
    fn one_by_one_stops_before_it_would_overflow() {
        assert_eq!(one_by_one(26, b"84354559 "), (2_684_354_559, &b" "[..]));
        assert_eq!(one_by_one(0, b"4294967297 "), (429_496_729, &b"7 "[..]));
    }
}
