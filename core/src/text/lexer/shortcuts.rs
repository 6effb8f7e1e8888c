//! Moves the lexer past [plain numbers](plain), without its byte machine.

use core::mem;
use core::num::NonZero;

use super::{Lexer, plain};
use crate::platform::IS_WIDE;

impl Lexer {
    /// Offers plain numbers to `try_store` until it refuses one. That one and the rest stay in
    /// `input`. `try_store` must refuse 0, since a blank with no digits before it reads as 0.
    ///
    /// A device's blocks are short, so most of them end inside a number. With narrow registers,
    /// the digits at the end of `input` are taken too, and are *held* for the next call. That is
    /// done only for the first `may_hold` numbers, so that no byte is taken before its time.
    #[inline(always)]
    pub fn take_plain(
        &mut self,
        input: &mut &[u8],
        may_hold: u32,
        mut try_store: impl FnMut(usize) -> bool,
    ) {
        if !self.is_between_words() || self.after_ctrl_z {
            return;
        }
        // A device is spared this test in each call. Its line, and not the lexer, limits its speed.
        if IS_WIDE {
            self.finish_crlf(input);
        }
        let mut rest = *input;
        let mut lines = 0;
        let mut stored = 0;
        while let Some((value, after_digits)) = plain::digits(self.held, rest) {
            match after_digits {
                [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] => {
                    if !try_store(value) {
                        break;
                    }
                    rest = after;
                    lines += 1;
                }
                [b' ', after @ ..] => {
                    if !try_store(value) {
                        break;
                    }
                    rest = after;
                }
                [] if !IS_WIDE && stored < may_hold && self.can_hold(rest) => {
                    self.held = value as u32;
                    rest = after_digits;
                    break;
                }
                _ => break,
            }
            stored += 1;
            if !IS_WIDE {
                self.held = 0;
            }
        }
        if rest.len() < input.len() {
            *input = rest;
            self.is_counting = true;
            self.line += lines as u64;
            self.recent = 0;
        }
    }

    /// The byte machine ends a number at a CR. If the LF after it were left in the input, no
    /// later number of a CRLF file would be plain.
    #[inline(always)]
    fn finish_crlf(&mut self, input: &mut &[u8]) {
        if let [b'\n', after @ ..] = *input
            && self.previous_byte() == b'\r'
        {
            self.remember(b'\n');
            *input = after;
        }
    }

    /// Only the value of held digits is kept, and that would lose a leading zero.
    #[inline(always)]
    fn can_hold(&self, digits: &[u8]) -> bool {
        let goes_on_from_held = self.held > 0;
        goes_on_from_held || matches!(digits, [b'1'..=b'9', ..])
    }

    /// Fills `queries` with plain numbers from 1 to `n`, as far as they go. Gives their count.
    #[inline(never)] // Its loop has the registers to itself.
    pub fn take_queries(&mut self, input: &mut &[u8], n: u64, queries: &mut [u64]) -> usize {
        let mut count = 0;
        // No digits may be held, since the caller is promised whole queries.
        self.take_plain(input, 0, |query| match queries.get_mut(count) {
            Some(place) if (1..=n).contains(&(query as u64)) => {
                *place = query as u64;
                count += 1;
                true
            }
            _ => false,
        });
        count
    }

    /// Takes one number, or leaves the byte machine ready to.
    #[inline(always)]
    pub(super) fn next_plain(&mut self, input: &mut &[u8]) -> Option<u64> {
        let line = self.line;
        let mut number = None;
        self.take_plain(input, 1, |value| {
            if number.is_some() {
                return false;
            }
            number = NonZero::new(value);
            number.is_some()
        });
        if let Some(number) = number {
            self.token_line = line;
            return Some(number.get() as u64);
        }
        if !IS_WIDE && !input.is_empty() {
            self.spell_out_held();
        }
        None
    }

    /// Gives the byte machine the digits that were held back from it.
    fn spell_out_held(&mut self) {
        /// What the first of a `u32`'s ten digits counts.
        const HIGHEST_UNIT: u32 = 1_000_000_000;

        let held = mem::take(&mut self.held);
        if held == 0 {
            return;
        }
        self.value = held.into();
        let mut unit = HIGHEST_UNIT;
        while unit > 0 {
            if held >= unit {
                self.word.push(b'0' + (held / unit % 10) as u8);
            }
            unit /= 10;
        }
    }
}

/// The byte machine would hide a shortcut that is never taken.
#[cfg(test)]
mod tests {
    use std::format;
    use std::vec::Vec;

    use super::*;

    fn take(lexer: &mut Lexer, input: &mut &[u8], due: u32) -> Vec<usize> {
        let mut numbers = Vec::new();
        lexer.take_plain(input, due, |number| {
            if number > 0 {
                numbers.push(number);
            }
            number > 0
        });
        numbers
    }

    #[test]
    fn a_number_of_each_length_is_taken_with_each_blank() {
        for length in 1..=if IS_WIDE { 15 } else { 10 } {
            let digits = &"1987654321023456"[..length];
            for (blank, line) in [("\n", 2), ("\r\n", 2), (" ", 1)] {
                let mut lexer = Lexer::new();
                let text = format!("{digits}{blank}........");
                let mut rest = text.as_bytes();
                assert_eq!(take(&mut lexer, &mut rest, 0), [digits.parse().unwrap()]);
                assert_eq!((rest, lexer.line()), (&b"........"[..], line));
            }
        }
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn it_is_taken_again_after_the_byte_machine_has_ended_a_number_at_a_cr() {
        let mut lexer = Lexer::new();
        let mut rest = &b"+1\r\n2\r\n3\r\n........"[..];
        assert!(lexer.next(&mut rest).is_some());
        assert_eq!(take(&mut lexer, &mut rest, 0), [2, 3]);
        assert_eq!(lexer.line(), 4);
    }

    #[test]
    #[cfg(target_pointer_width = "32")]
    fn a_number_cut_into_pieces_is_held_only_if_it_is_due() {
        let mut lexer = Lexer::new();
        for (piece, due, numbers, left) in
            [("7\r\n1", 2, &[7][..], ""), ("0", 1, &[], ""), ("2 3\n4", 2, &[102, 3], "4")]
        {
            let mut rest = piece.as_bytes();
            assert_eq!(take(&mut lexer, &mut rest, due), numbers);
            assert_eq!(rest, left.as_bytes());
        }
        assert_eq!(lexer.line(), 3);
    }
}
