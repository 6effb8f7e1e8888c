//! A problem from its text: the lexer makes numbers of the bytes, and the parser knows which
//! is due. [`Solver`] is their public face.

mod lexer;
mod numbers;
mod parser;
mod stream;

use core::fmt;

use self::lexer::Lexer;
pub use self::numbers::Numbers;
use self::parser::Parser;
pub use self::parser::{Event, Header};
pub use self::stream::StreamError;
use crate::error::Error;
use crate::owned::OwnedShuffle;
use crate::shuffle::Shuffle;

/// Solves a problem from its text. It does no I/O, and resumes at any byte.
///
/// `B` is the buffer: `&mut [u8]`, `&mut [u8; SIZE]`, `Vec<u8>` or the like. It
/// may hold anything, and serves every M up to [`max_m`](crate::max_m) of its size.
///
/// Numbers are decimal, and may have a plus sign or leading zeros. A blank is
/// any white space of Unicode, in UTF-8. Lines end in LF, CRLF, CR or telnet's CR NUL.
/// A final Ctrl-Z is ignored, and so are a byte-order mark and the zero-width marks
/// U+200B to U+200D and U+2060, except inside a number.
pub struct Solver<B> {
    buffer: B,
    parser: Parser,
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Solver<B> {
    /// A solver that expects a header. O(1).
    pub const fn new(buffer: B) -> Self {
        Self { buffer, parser: Parser::new(Lexer::new(), false) }
    }

    /// Whether the queries are cards, and the answers their positions. O(1).
    #[must_use]
    pub const fn inverse(mut self, inverse: bool) -> Self {
        self.parser.inverse = inverse;
        self
    }

    /// Takes bytes off the front of `input` up to the next event.
    ///
    /// Call it until it returns `None`, even once `input` is empty: one byte can
    /// lead to two events. A number ends at the blank or line end after it, and no
    /// byte past that is taken before the number's event.
    ///
    /// A byte costs O(1), and a query what it costs a [`Pile`](crate::Pile). The calls that
    /// start and end the permutation take O(M), so in an interrupt handler only
    /// queue the bytes.
    ///
    /// # Errors
    ///
    /// Bad text, or a buffer too small for its M. Every later call gives the same
    /// error and takes nothing, until [`reset`](Self::reset).
    pub fn feed(&mut self, input: &mut &[u8]) -> Result<Option<Event>, Error> {
        self.parser.feed(self.buffer.as_mut(), input)
    }

    /// A shortcut for millions of queries: moves a run of them from `input` to `queries`,
    /// and returns how many. They give no event, so answer them from the
    /// [`shuffle`](Self::shuffle). O(1) each.
    ///
    /// It takes only queries that are due, in range, plainly written and well inside
    /// `input`. So it never fails, and may take none: call [`feed`](Self::feed) in between.
    ///
    /// What is plain depends on the platform:
    ///
    /// - On 64 bits, up to nineteen digits, with any run of spaces, tabs, CRs and LFs before
    ///   and after. Even when it takes no query, it may take such blanks.
    /// - On 32 bits, a number up to 2.6 billion, with no blank before it, and LF, CRLF or
    ///   a space after it.
    pub fn take_queries(&mut self, input: &mut &[u8], queries: &mut [u64]) -> usize {
        self.parser.take_queries(input, queries)
    }

    /// Like [`feed`](Self::feed), for the end of the input, which may end the
    /// last number. Call it until it returns `None`.
    ///
    /// # Errors
    ///
    /// Those of `feed`, and one of the `Missing` [kinds](crate::ErrorKind) if the text
    /// ends too early.
    pub fn finish(&mut self) -> Result<Option<Event>, Error> {
        match self.feed(&mut &b" "[..])? {
            None => self.parser.check_complete().map(|()| None),
            event => Ok(event),
        }
    }

    /// Drops the problem in hand and expects a new one. O(1).
    ///
    /// Blanks may be left over from the last problem, so lines now count from the
    /// new header.
    pub fn reset(&mut self) {
        self.parser = Parser::new(self.parser.lexer.restarted(), self.parser.inverse);
    }

    /// Replaces the buffer, typically with one sized from [`Event::Header`]. O(1).
    ///
    /// # Errors
    ///
    /// If it is too late to change buffers, the solver keeps its own, and the error holds
    /// `buffer`. It is too late once you have called `feed` or `finish` again after that event,
    /// or once the solver has failed. A [`reset`](Self::reset) makes it possible again.
    pub fn set_buffer(&mut self, buffer: B) -> Result<(), B> {
        if !self.parser.is_before_permutation() {
            return Err(buffer);
        }
        self.buffer = buffer;
        Ok(())
    }

    /// Ends the solver, and gives its buffer back for another use. O(1).
    pub fn into_buffer(self) -> B {
        self.buffer
    }

    /// Ends the solver, and keeps its [`shuffle`](Self::shuffle) together with the buffer. O(1).
    ///
    /// # Errors
    ///
    /// Gives the solver back, unchanged, if it has no shuffle.
    #[expect(clippy::result_large_err, reason = "there is no allocator to box it")]
    pub fn into_shuffle(self) -> Result<OwnedShuffle<B>, Self> {
        match self.parser.summary() {
            Some(summary) => Ok(OwnedShuffle::built_in(self.buffer, summary)),
            None => Err(self),
        }
    }

    /// The problem's header, from [`Event::Header`] until a reset. O(1).
    pub fn header(&self) -> Option<Header> {
        self.parser.header()
    }

    /// The problem's shuffle, from [`Event::Shuffle`] until an error or a reset. O(1).
    #[inline(always)] // A call would cost small programs a `memcpy`.
    pub fn shuffle(&self) -> Option<Shuffle<'_>> {
        Some(Shuffle::in_buffer(self.buffer.as_ref(), self.parser.summary()?))
    }

    /// The line that the next byte is on, to place a fault of the transport. O(1).
    pub fn line(&self) -> u64 {
        self.parser.lexer.line()
    }
}

impl<B> fmt::Debug for Solver<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("parser", &self.parser).finish_non_exhaustive()
    }
}
