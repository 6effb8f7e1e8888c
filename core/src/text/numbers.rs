//! Numbers from text that is not a whole problem.

use super::lexer::{Lexer, Token};
use crate::error::{Error, Excerpt, Field};

/// Reads bare numbers by the rules of a [`Solver`](crate::Solver)'s text, such as
/// the queries for a [stored index](crate::Shuffle::from_bytes).
///
/// ```
/// let mut numbers = bessie_core::Numbers::new();
/// assert_eq!(numbers.push(b'0')?, None);
/// assert_eq!(numbers.push(b'7')?, None);
/// assert_eq!(numbers.push(b'\n')?, Some(7));
/// assert_eq!(numbers.spelling().as_bytes(), b"07");
/// # Ok::<(), bessie_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Numbers {
    lexer: Lexer,
    spelling: Excerpt,
    failure: Option<Error>,
}

impl Numbers {
    /// A reader at the start of line 1. O(1).
    #[must_use]
    pub const fn new() -> Self {
        Self { lexer: Lexer::new(), spelling: Excerpt::new(), failure: None }
    }

    /// Takes a byte, and gives the number that it ends. At the end of the text, push
    /// a space. O(1).
    ///
    /// # Errors
    ///
    /// A word that is no number or too large for a `u64`, or text after a Ctrl-Z.
    /// Every later call gives the same error.
    // It makes queries that are not plain a tenth faster, but would cost a device some stack.
    #[cfg_attr(target_pointer_width = "64", inline)]
    pub fn push(&mut self, byte: u8) -> Result<Option<u64>, Error> {
        if let Some(error) = &self.failure {
            return Err(error.clone());
        }
        if matches!(byte, b'+' | b'0'..=b'9') {
            if self.lexer.is_between_words() {
                self.spelling.truncate(0);
            }
            self.spelling.push(byte);
        }
        let error = match self.lexer.push(byte) {
            None => return Ok(None),
            Some(Token::Number(value)) => return Ok(Some(value)),
            Some(Token::TooLarge) => Field::Number.refuse(None, u64::MAX),
            Some(Token::Fault(kind)) => Error::new(kind),
        };
        let failure = self.failure.insert(error.on_line(self.lexer.token_line()));
        Err(failure.clone())
    }

    /// A shortcut for millions of queries: moves a run of them from `input` to `queries`,
    /// and returns how many. O(1) each.
    ///
    /// It takes only numbers that are from 1 to `n`, plainly written and well inside `input`.
    /// So it never fails, and may take none: [`push`](Self::push) the next number in between.
    ///
    /// What is plain depends on the platform:
    ///
    /// - On 64 bits, up to nineteen digits, with any run of spaces, tabs, CRs and LFs before
    ///   and after. Even when it takes no number, it may take such blanks.
    /// - On 32 bits, a number up to 2.6 billion, with no blank before it, and LF, CRLF or
    ///   a space after it.
    ///
    /// ```
    /// let mut numbers = bessie_core::Numbers::new();
    /// let mut input = &b"1\n2\n6\n3\n4\n5\n1\n"[..];
    /// let mut queries = [0; 16];
    /// let count = numbers.take_queries(&mut input, 5, &mut queries);
    /// assert_eq!(queries[..count], [1, 2]);
    ///
    /// // It has left the 6, so that `push` can tell its line.
    /// assert_eq!(numbers.push(input[0])?, None);
    /// assert_eq!(numbers.push(input[1])?, Some(6));
    /// assert_eq!(numbers.line(), 3);
    /// # Ok::<(), bessie_core::Error>(())
    /// ```
    pub fn take_queries(&mut self, input: &mut &[u8], n: u64, queries: &mut [u64]) -> usize {
        if self.failure.is_some() {
            return 0;
        }
        self.lexer.take_queries(input, n, queries)
    }

    /// The sign and digits of the latest number that was pushed, as they were written. O(1).
    #[must_use]
    pub fn spelling(&self) -> &Excerpt {
        &self.spelling
    }

    /// The line of the latest number that was pushed, from 1, to place a fault in its value. O(1).
    #[must_use]
    pub fn line(&self) -> u64 {
        self.lexer.token_line().max(1)
    }
}

impl Default for Numbers {
    fn default() -> Self {
        Self::new()
    }
}
