//! The lexer's shortcuts for plain numbers, eight bytes at a time.
//!
//! A plain number is digits and then LF, CRLF or a space, all within the input at
//! hand. Anything else is left to the byte machine, which alone reports faults.

use super::Lexer;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Room for sixteen digits and a CRLF.
type Block = [u8; 18];

impl Lexer {
    /// Hands numbers of up to eight digits to `accept`, which must refuse 0, until
    /// it refuses one. That one and the rest stay in `input`.
    #[inline]
    pub fn take_plain(&mut self, input: &mut &[u8], mut accept: impl FnMut(u64) -> bool) {
        if !self.may_take_shortcut() {
            return;
        }
        let (mut rest, mut line) = (*input, self.line);
        while let Some(block) = rest.first_chunk() {
            let (value, length) = digits_at(block, 0);
            match blank_at(block, length) {
                Some((width, lines)) if accept(value) => {
                    rest = rest.get(length + width..).unwrap_or_default();
                    line += lines;
                }
                _ => break,
            }
        }
        if rest.len() < input.len() {
            self.recent = 0;
        }
        (*input, self.line) = (rest, line);
    }

    /// Takes one number of up to sixteen digits.
    #[inline]
    pub(super) fn next_plain(&mut self, input: &mut &[u8]) -> Option<u64> {
        let block = input.first_chunk().filter(|_| self.may_take_shortcut())?;
        let (mut value, mut length) = digits_at(block, 0);
        if length == 8 {
            let (low, more) = digits_at(block, 8);
            (value, length) = (value * 10_u64.pow(more as u32) + low, 8 + more);
        }
        let (width, lines) = blank_at(block, length).filter(|_| length > 0)?;
        *input = input.get(length + width..)?;
        (self.token_line, self.recent) = (self.line(), 0);
        self.line = self.token_line + lines;
        Some(value)
    }

    #[inline]
    fn may_take_shortcut(&self) -> bool {
        // With narrow registers the arithmetic costs more than it saves.
        usize::BITS >= 64 && self.word.len() == 0 && !self.after_ctrl_z
    }
}

/// The bytes and the lines of a plain blank.
#[inline]
fn blank_at(block: &Block, start: usize) -> Option<(usize, u64)> {
    match block.get(start..)? {
        [b'\n', ..] => Some((1, 1)),
        [b'\r', b'\n', ..] => Some((2, 1)),
        [b' ', ..] => Some((1, 0)),
        _ => None,
    }
}

/// The value of up to eight digits, and how many there are. None make 0.
#[inline]
fn digits_at(block: &Block, start: usize) -> (u64, usize) {
    let bytes = block.get(start..).and_then(<[u8]>::first_chunk).copied().unwrap_or_default();
    let digits = u64::from_le_bytes(bytes) ^ (EACH_BYTE * 0x30);
    let above_nine = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    let length = above_nine.trailing_zeros() / 8;
    // Padded with leading zeros, neighbours merge into pairs, fours and the whole.
    let digits = digits.unbounded_shl(64 - 8 * length);
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul((10_000 << 32) + 1) >> 32, length as usize)
}

/// The byte machine would hide a shortcut that is never taken.
#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use std::{format, vec::Vec};

    use super::*;

    const PADDING: &str = "..................";

    #[test]
    fn a_run_of_plain_numbers_is_taken() {
        let text = format!("7\n12345678\r\n90 5\t{PADDING}");
        let (mut lexer, mut rest, mut numbers) = (Lexer::new(), text.as_bytes(), Vec::new());
        lexer.take_plain(&mut rest, |number| {
            numbers.push(number);
            true
        });
        assert_eq!((&numbers[..], lexer.line(), rest[0]), (&[7, 12_345_678, 90][..], 3, b'5'));
    }

    #[test]
    fn a_number_of_each_length_is_taken() {
        for length in 1..=16 {
            let digits = &"9876543210123456"[..length];
            let text = format!("{digits}\n{PADDING}");
            assert_eq!(Lexer::new().next_plain(&mut text.as_bytes()), digits.parse().ok());
        }
    }

    #[test]
    fn only_digits_count_as_digits() {
        for byte in 0..=u8::MAX {
            let mut block = [b' '; 18];
            block[0] = byte;
            assert_eq!(digits_at(&block, 0).1, usize::from(byte.is_ascii_digit()), "{byte:x}");
        }
    }
}
