//! Moves the lexer past [plain numbers](plain), without its byte machine.

use core::mem;

use super::{Lexer, plain};
use crate::platform::IS_WIDE;

impl Lexer {
    /// Hands plain numbers to `accept`, which must refuse 0, until it refuses one. That one
    /// and the rest stay in `input`.
    ///
    /// A device's blocks are short, so most of them end inside a number. With narrow registers
    /// those digits are taken too, and held for the next call, if the number is one of the `due`.
    #[inline(always)]
    pub fn take_plain(
        &mut self,
        input: &mut &[u8],
        due: u32,
        mut accept: impl FnMut(usize) -> bool,
    ) {
        if !self.is_between_words() || self.after_ctrl_z {
            return;
        }
        // The byte machine ends a number at a CR. If the LF after it were left here, no later
        // number of a CRLF file would take this shortcut.
        if IS_WIDE
            && self.previous_byte() == b'\r'
            && let [b'\n', after @ ..] = *input
        {
            self.remember(b'\n');
            *input = after;
        }
        let (mut rest, mut lines, mut count) = (*input, 0, 0);
        while let Some((value, after)) = plain::digits(self.held, rest) {
            (rest, lines) = match after {
                [b'\n', on @ ..] | [b'\r', b'\n', on @ ..] if accept(value) => (on, lines + 1),
                [b' ', on @ ..] if accept(value) => (on, lines),
                // A value alone would not recall leading zeros.
                [] if !IS_WIDE && count < due && (self.held > 0 || rest.first() > Some(&b'0')) => {
                    (rest, self.held) = (after, value as u32);
                    break;
                }
                _ => break,
            };
            count += 1;
            if !IS_WIDE {
                self.held = 0;
            }
        }
        if rest.len() < input.len() {
            (*input, self.line, self.recent) = (rest, self.line() + lines as u64, 0);
        }
    }

    /// Fills `queries` with plain numbers from 1 to `n`, as far as they go. Gives their count.
    #[inline(never)] // Its loop has the registers to itself.
    pub fn take_queries(&mut self, input: &mut &[u8], n: u64, queries: &mut [u64]) -> usize {
        let mut count = 0;
        // None counts as due, since the caller is promised whole queries.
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
        let (line, mut number) = (self.line(), 0);
        self.take_plain(input, 1, |value| number == 0 && mem::replace(&mut number, value) < value);
        if number > 0 {
            self.token_line = line;
        } else if !IS_WIDE && !input.is_empty() {
            self.spell_out_held();
        }
        (number > 0).then_some(number as u64)
    }

    /// Gives the byte machine the digits that were held back from it.
    fn spell_out_held(&mut self) {
        let (held, mut unit) = (mem::take(&mut self.held), 1_000_000_000);
        while held > 0
            && let Some(leading) = held.checked_div(unit)
        {
            if leading > 0 {
                self.word.push(b'0' + (leading % 10) as u8);
                self.value = held.into();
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
            numbers.extend((number > 0).then_some(number));
            number > 0
        });
        numbers
    }

    #[test]
    fn a_number_of_each_length_is_taken_with_each_blank() {
        for length in 1..=if IS_WIDE { 15 } else { 10 } {
            let digits = &"1987654321023456"[..length];
            for (blank, line) in [("\n", 2), ("\r\n", 2), (" ", 1)] {
                let (mut lexer, text) = (Lexer::new(), format!("{digits}{blank}........"));
                let mut rest = text.as_bytes();
                assert_eq!(take(&mut lexer, &mut rest, 0), [digits.parse().unwrap()]);
                assert_eq!((rest, lexer.line()), (&b"........"[..], line));
            }
        }
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn it_is_taken_again_after_the_byte_machine_has_ended_a_number_at_a_cr() {
        let (mut lexer, mut rest) = (Lexer::new(), &b"+1\r\n2\r\n3\r\n........"[..]);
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
