//! Reads bare numbers, and refuses one whose digits are in groups.
//!
//! In many languages a spreadsheet writes 12345 as `12 345`, with a special space. That is a blank,
//! so it would read as two numbers. A whole problem's counts catch that, but these have none.

use std::io::Write;

use bessie_core::Numbers;

use crate::Error;
use crate::blocks::Blocks;
use crate::command::failure::Failure;
use crate::command::input::Input;

const DIGITS_PER_GROUP: usize = 3;
const LARGEST_GROUP: u64 = 999;

pub struct BareNumbers<'a> {
    input: &'a Input,
    text: Blocks<&'a Input>,
    numbers: Numbers,
}

impl<'a> BareNumbers<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self { input, text: Blocks::new(input), numbers: Numbers::new() }
    }

    /// Takes the plainly written numbers up to `n` that are next. No special space ends one of them.
    pub fn take_batch(&mut self, n: u64, batch: &mut [u64]) -> usize {
        self.text.take(|rest| self.numbers.take_queries(rest, n, batch))
    }

    /// Flushes `output` before it waits for more text.
    pub fn next(&mut self, output: &mut impl Write) -> Result<Option<u64>, Failure> {
        loop {
            if let Some((number, last_byte)) =
                self.next_at_hand().map_err(|error| self.blame(error))?
            {
                if !last_byte.is_ascii() && number <= LARGEST_GROUP {
                    self.refuse_groups(last_byte, output)?;
                }
                return Ok(Some(number));
            }
            if self.text.has_ended() {
                // No blank need follow the last number.
                return self.numbers.push(b' ').map_err(|error| self.blame(error.into()));
            }
            self.text.read_more(output).map_err(|error| self.blame(error))?;
        }
    }

    /// The next number and the last byte of the blank after it, if they have been read already.
    pub fn next_at_hand(&mut self) -> Result<Option<(u64, u8)>, Error> {
        self.text.take(|rest| {
            while let Some(&byte) = rest.split_off_first() {
                if let Some(number) = self.numbers.push(byte)? {
                    return Ok(Some((number, byte)));
                }
            }
            Ok(None)
        })
    }

    /// The line of the latest number.
    pub fn line(&self) -> u64 {
        self.numbers.line()
    }

    /// Looks past the latest number before that is answered, if it may be only a first group.
    #[cold]
    fn refuse_groups(&mut self, last_byte: u8, output: &mut impl Write) -> Result<(), Failure> {
        // No other blank ends in one of these bytes.
        let space = match last_byte {
            0xa0 => "U+00A0",
            0x89 => "U+2009",
            0xaf => "U+202F",
            _ => return Ok(()),
        };
        let first = self.numbers.spelling().clone();
        // Leading zeros count too.
        let digits = first.as_bytes().iter().filter(|byte| byte.is_ascii_digit()).count();
        if digits > DIGITS_PER_GROUP {
            return Ok(());
        }
        let digits_after = self.count_digits(output).map_err(|error| self.blame(error))?;
        if digits_after != DIGITS_PER_GROUP {
            return Ok(());
        }
        Err(self.input.fault(format_args!(
            "line {}: {first} and {} have {space} between them, so they may be one number; write \
            numbers as plain digits, with plain spaces or line ends between them",
            self.line(),
            self.numbers.spelling(),
        )))
    }

    /// Takes the digits that come next, up to one more than a group has. They stay in `numbers`, as
    /// the start of its next number.
    fn count_digits(&mut self, output: &mut impl Write) -> Result<usize, Error> {
        let mut count = 0;
        while count <= DIGITS_PER_GROUP {
            match self.text.take(|rest| rest.first().copied()) {
                Some(digit @ b'0'..=b'9') => {
                    self.text.take(|rest| *rest = &rest[1..]);
                    self.numbers.push(digit)?;
                    count += 1;
                }
                None if !self.text.has_ended() => self.text.read_more(output)?,
                _ => break,
            }
        }
        Ok(count)
    }

    fn blame(&self, error: Error) -> Failure {
        self.input.blame(error)
    }
}
