//! The shortcut for 64 bits.
//!
//! A plain number is up to nineteen digits, with any run of spaces, tabs, CRs and LFs before it,
//! and one of those after it. It lies well inside the input at hand.

use super::digits::leading_number;
use crate::text::lexer::Lexer;

/// Offers plain numbers to `try_store` until it refuses one, which it must after `due` of them.
///
/// The blanks before a number that is due are taken even if the number is not, so that a long run
/// of them is not read again and again.
#[inline(always)]
pub fn take_plain(
    lexer: &mut Lexer,
    input: &mut &[u8],
    mut due: usize,
    mut try_store: impl FnMut(usize) -> bool,
) {
    let Some(mut cursor) = Cursor::start(lexer, input) else { return };

    // A tidy file needs only this loop. The next one alone would take a fifth more instructions.
    while let Some((number, after_digits)) = leading_number(cursor.rest) {
        let number = number as usize;
        cursor = match after_digits {
            [b'\n', rest @ ..] if try_store(number) => cursor.on_next_line(rest),
            [b'\r', b'\n', rest @ ..] if try_store(number) => cursor.on_next_line(rest),
            [b' ', rest @ ..] if try_store(number) => cursor.on_same_line(rest),
            _ => break,
        };
        due -= 1;
    }

    while due > 0
        && let Some((number, after)) = cursor.number_after_blanks()
        && try_store(number as usize)
    {
        cursor = after;
        due -= 1;
    }
    cursor.finish(lexer, input);
}

#[inline(always)]
pub fn next_plain(lexer: &mut Lexer, input: &mut &[u8]) -> Option<u64> {
    let mut cursor = Cursor::start(lexer, input)?;
    let Some((number, after)) = cursor.number_after_blanks() else {
        cursor.finish(lexer, input);
        return None;
    };
    lexer.token_line = cursor.line;
    after.finish(lexer, input);
    Some(number)
}

/// A place in the input, which a loop can keep in registers.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    rest: &'a [u8],
    line: u64,
}

impl<'a> Cursor<'a> {
    /// Gives `None` where only the byte machine knows what a blank or a digit means.
    #[inline(always)]
    fn start(lexer: &Lexer, input: &'a [u8]) -> Option<Self> {
        if !lexer.is_between_words() || lexer.after_ctrl_z || !lexer.is_counting {
            return None;
        }
        let rest = match input {
            // The byte machine has counted this line at its CR.
            [b'\n', after @ ..] if lexer.previous_byte() == b'\r' => after,
            _ => input,
        };
        Some(Self { rest, line: lexer.line })
    }

    #[inline(always)]
    fn finish(self, lexer: &mut Lexer, input: &mut &'a [u8]) {
        if self.rest.len() < input.len() {
            *input = self.rest;
            lexer.line = self.line;
            lexer.recent = 0;
        }
    }

    /// Moves past a run of blanks. Gives the number there, and the place after the blank that ends
    /// it.
    #[inline(always)]
    fn number_after_blanks(&mut self) -> Option<(u64, Self)> {
        while let Some(after) = self.after_blank() {
            *self = after;
        }
        let (number, after_digits) = leading_number(self.rest)?;
        Some((number, self.on_same_line(after_digits).after_blank()?))
    }

    #[inline(always)]
    fn after_blank(self) -> Option<Self> {
        match self.rest {
            [b' ' | b'\t', rest @ ..] => Some(self.on_same_line(rest)),
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(self.on_next_line(rest)),
            // A NUL belongs to this line end, and so may a byte that is still to come.
            [b'\r', 0, ..] | [b'\r'] => None,
            [b'\r', rest @ ..] => Some(self.on_next_line(rest)),
            _ => None,
        }
    }

    #[inline(always)]
    fn on_same_line(self, rest: &'a [u8]) -> Self {
        Self { rest, line: self.line }
    }

    #[inline(always)]
    fn on_next_line(self, rest: &'a [u8]) -> Self {
        Self { rest, line: self.line + 1 }
    }
}
