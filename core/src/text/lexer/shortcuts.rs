//! Moves the lexer past [plain numbers](crate::text::lexer::plain), without its byte machine.

use core::mem;

use super::Lexer;
use super::plain::{self, Plain};

impl Lexer {
    /// Takes one number, or leaves the byte machine ready to.
    #[inline(always)]
    pub(super) fn next_plain(&mut self, input: &mut &[u8]) -> Option<u64> {
        let first = input.first()?;
        if !plain::IS_WIDE {
            self.spell_out_held();
        }
        if !self.may_take_shortcut() || !first.is_ascii_digit() {
            return None;
        }
        let Plain { value, lines, rest } = plain::long_number(input)?;
        (*input, self.token_line, self.recent) = (rest, self.line(), 0);
        self.line = self.token_line + lines as u64;
        Some(value)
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

    /// [`take_plain`](Self::take_plain) for narrow registers. If it leaves only digits,
    /// it gives their value, to [`hold`](Self::hold).
    #[inline(always)]
    pub fn take_digits(
        &mut self,
        input: &mut &[u8],
        mut accept: impl FnMut(u32) -> bool,
    ) -> Option<u32> {
        if !self.may_take_shortcut() {
            return None;
        }
        let (mut rest, mut lines) = (*input, 0);
        let (value, after) = loop {
            let (value, after) = plain::one_by_one(self.held, rest);
            match plain::before_blank(value, after) {
                Some(plain) if accept(value) => {
                    (rest, lines, self.held) = (plain.rest, lines + plain.lines, 0)
                }
                _ => break (value, after),
            }
        };
        self.skip_to(input, rest, lines);
        // A value alone would not recall leading zeros.
        (after.is_empty() && (self.held > 0 || matches!(rest, [b'1'..=b'9', ..]))).then_some(value)
    }

    /// Takes the digits that end `input`, to go on from them in the next. A device's
    /// blocks are short, so most of them end inside a number.
    #[inline(always)]
    pub fn hold(&mut self, input: &mut &[u8], value: u32) {
        (self.held, self.recent) = (value, 0);
        *input = input.get(input.len()..).unwrap_or_default();
    }

    /// Hands what `read` finds to `accept`, which must refuse 0, until it refuses a
    /// number. That one and the rest stay in `input`.
    #[inline(always)]
    pub fn take_plain<T>(
        &mut self,
        input: &mut &[u8],
        read: impl Fn(&[u8]) -> Option<Plain<T>>,
        mut accept: impl FnMut(T) -> bool,
    ) {
        if !self.may_take_shortcut() {
            return;
        }
        let (mut rest, mut lines) = (*input, 0);
        while let Some(plain) = read(rest)
            && accept(plain.value)
        {
            (rest, lines) = (plain.rest, lines + plain.lines);
        }
        self.skip_to(input, rest, lines);
    }

    #[inline(always)]
    fn skip_to<'a>(&mut self, input: &mut &'a [u8], rest: &'a [u8], lines: usize) {
        if rest.len() < input.len() {
            (*input, self.line, self.recent) = (rest, self.line + lines as u64, 0);
        }
    }

    #[inline(always)]
    fn may_take_shortcut(&self) -> bool {
        self.is_between_words() && !self.after_ctrl_z
    }
}

/// The byte machine would hide a shortcut that is never taken.
#[test]
fn a_number_cut_into_pieces_is_held_and_taken() {
    let (mut lexer, mut numbers) = (Lexer::new(), std::vec::Vec::new());
    for mut piece in [&b"7\r\n1"[..], b"0", b"2 3\n"] {
        let accept = |number| {
            numbers.push(number);
            true
        };
        if let Some(value) = lexer.take_digits(&mut piece, accept) {
            lexer.hold(&mut piece, value);
        }
        assert_eq!(piece, b"");
    }
    assert_eq!((&numbers[..], lexer.line()), (&[7, 102, 3][..], 3));
}
