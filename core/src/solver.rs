//! The grammar of a problem: header, permutation, queries.

use core::fmt;

use crate::builder::Progress;
use crate::cycles::{Cycles, Index};
use crate::error::{Error, ErrorKind, Field};
use crate::lexer::{Lexer, Token};
use crate::pile::Pile;
use crate::shuffle::{Shuffle, check_deck};
use crate::{MAX_M, MAX_N};

/// The first three numbers of a problem, already checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Header {
    /// The number of cards in the deck.
    pub n: u64,
    /// The number of cards in a shuffle.
    pub m: u32,
    /// The number of queries.
    pub q: u64,
}

/// What a [`Solver`] has come to. A problem gives these in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// The header is read. There is still time to [`Solver::set_buffer`].
    Header(Header),
    /// The permutation is read and indexed: see [`Solver::shuffle`].
    Shuffle,
    /// A query is read and answered. This comes Q times.
    #[non_exhaustive]
    Answer {
        /// The position asked for or, if [inverse](Solver::inverse), the card.
        query: u64,
        /// The card there or, if inverse, its position.
        answer: u64,
    },
    /// The problem is complete. Only blanks may follow, until [`Solver::reset`].
    Done,
}

/// Solves a problem from its text. It does no I/O, and resumes at any byte.
///
/// `B` is the buffer: `&mut [u8]`, `&mut [u8; SIZE]`, `Vec<u8>` or the like. It
/// may hold anything, and serves every M up to [`max_m`](crate::max_m) of its size.
///
/// Numbers are decimal, and may have a plus sign or leading zeros. Blanks are
/// ASCII white space and the no-break, typographic and ideographic spaces of
/// UTF-8. Lines end in LF, CRLF or CR. A byte-order mark and a final Ctrl-Z are
/// ignored.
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
    /// A byte costs O(1), and a query what it costs a [`Pile`]. The calls that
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

    /// Like [`feed`](Self::feed), for the end of the input, which may end the
    /// last number. Call it until it returns `None`.
    ///
    /// # Errors
    ///
    /// Those of `feed`, and [`ErrorKind::MissingHeader`],
    /// [`ErrorKind::MissingPositions`] or [`ErrorKind::MissingQueries`].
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
        self.parser = Parser::new(Lexer::counting_from_first_word(), self.parser.inverse);
    }

    /// Replaces the buffer, typically with one sized from [`Event::Header`]. O(1).
    ///
    /// # Errors
    ///
    /// Gives `buffer` back if the old one is in use, which it is from the first
    /// `feed` after that event until a reset.
    pub fn set_buffer(&mut self, buffer: B) -> Result<(), B> {
        if !matches!(self.parser.stage, Stage::N | Stage::M | Stage::Q | Stage::Announced) {
            return Err(buffer);
        }
        self.buffer = buffer;
        Ok(())
    }

    /// The problem's shuffle, from [`Event::Shuffle`] until an error or a reset. O(1).
    pub fn shuffle(&self) -> Option<Shuffle<'_>> {
        match self.parser.stage {
            Stage::Queries { index, .. } | Stage::Done(index) => {
                Some(Shuffle::view(self.buffer.as_ref(), index))
            }
            _ => None,
        }
    }

    /// The line that the next byte is on, to place a fault of the transport. O(1).
    pub fn line(&self) -> u64 {
        self.parser.lexer.line()
    }

    pub(crate) fn is_done(&self) -> bool {
        matches!(self.parser.stage, Stage::Done(_))
    }
}

impl<B> fmt::Debug for Solver<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("parser", &self.parser).finish_non_exhaustive()
    }
}

/// The solver without its buffer, so that its code is compiled once.
#[derive(Debug)]
struct Parser {
    lexer: Lexer,
    header: Header,
    stage: Stage,
    inverse: bool,
}

#[derive(Debug)]
enum Stage {
    N,
    M,
    Q,
    /// The header has been reported, and the buffer is still untouched.
    Announced,
    Positions(Progress),
    Queries {
        index: Index,
        answered: u64,
    },
    Done(Index),
    Failed(Error),
}

impl Parser {
    const fn new(lexer: Lexer, inverse: bool) -> Self {
        Self { lexer, header: Header { n: 0, m: 0, q: 0 }, stage: Stage::N, inverse }
    }

    fn feed(&mut self, buffer: &mut [u8], input: &mut &[u8]) -> Result<Option<Event>, Error> {
        loop {
            if let Stage::Failed(error) = &self.stage {
                return Err(error.clone());
            }
            match self.advance(buffer, input) {
                Ok(event) => return Ok(event),
                Err(error) => self.stage = Stage::Failed(error.on_line(self.lexer.token_line())),
            }
        }
    }

    fn advance(&mut self, buffer: &mut [u8], input: &mut &[u8]) -> Result<Option<Event>, Error> {
        loop {
            // First, what needs no token.
            match &mut self.stage {
                Stage::Announced => {
                    self.stage = Stage::Positions(Progress::start(buffer, self.header.m.into())?);
                }
                Stage::Positions(progress) => {
                    take_plain_positions(&mut self.lexer, input, progress, buffer);
                    if progress.count == self.header.m {
                        self.stage =
                            Stage::Queries { index: progress.finish(buffer)?, answered: 0 };
                        return Ok(Some(Event::Shuffle));
                    }
                }
                &mut Stage::Queries { index, answered } if answered == self.header.q => {
                    self.stage = Stage::Done(index);
                    return Ok(Some(Event::Done));
                }
                _ => {}
            }
            let value = match self.lexer.next(input) {
                None => return Ok(None),
                Some(Token::Number(value)) => Some(value),
                Some(Token::TooLarge) => None,
                Some(Token::Fault(kind)) => return Err(Error::new(kind)),
            };
            if let Some(event) = self.take(buffer, value)? {
                return Ok(Some(event));
            }
        }
    }

    /// Takes the next number, which is `None` if too large for a `u64`.
    fn take(&mut self, buffer: &mut [u8], value: Option<u64>) -> Result<Option<Event>, Error> {
        let up_to = |field: Field, max| match value {
            Some(value) => field.check(value, max),
            None => Err(field.refuse(None, max)),
        };
        let header = &mut self.header;
        match &mut self.stage {
            Stage::N => {
                header.n = up_to(Field::N, MAX_N)?;
                self.stage = Stage::M;
            }
            Stage::M => {
                header.m = up_to(Field::M, MAX_M.into())? as u32;
                check_deck(header.n, header.m)?;
                self.stage = Stage::Q;
            }
            Stage::Q => {
                header.q = value.ok_or_else(|| Field::Q.refuse(None, u64::MAX))?;
                self.stage = Stage::Announced;
                return Ok(Some(Event::Header(*header)));
            }
            Stage::Positions(progress) => {
                progress.push(buffer, up_to(Field::P(progress.count + 1), header.m.into())?)?;
            }
            Stage::Queries { index, answered } => {
                *answered += 1;
                let pile = Pile::new(Cycles::new(buffer, *index), header.n);
                let field = if self.inverse { Field::InverseQuery } else { Field::Query };
                let query = up_to(field(*answered), header.n)?;
                let answer =
                    if self.inverse { pile.trace_forward(query) } else { pile.trace_back(query) };
                return Ok(Some(Event::Answer { query, answer }));
            }
            Stage::Done(_) => return Err(Error::new(ErrorKind::ExtraQuery { q: header.q })),
            // Both are dealt with before a token is read.
            Stage::Announced | Stage::Failed(_) => {}
        }
        Ok(None)
    }

    fn check_complete(&mut self) -> Result<(), Error> {
        let missing_header = |given| Error::new(ErrorKind::MissingHeader { given });
        let error = match self.stage {
            Stage::N => missing_header(0),
            Stage::M => missing_header(1),
            Stage::Q => missing_header(2),
            Stage::Positions(progress) => progress.missing(),
            Stage::Queries { answered, .. } => {
                Error::new(ErrorKind::MissingQueries { given: answered, q: self.header.q })
            }
            Stage::Done(_) | Stage::Announced | Stage::Failed(_) => return Ok(()),
        };
        self.stage = Stage::Failed(error.clone());
        Err(error)
    }
}

/// The hot loop of the main job. Out of line, it has the registers to itself.
#[cfg_attr(target_pointer_width = "64", inline(never))]
fn take_plain_positions(
    lexer: &mut Lexer,
    input: &mut &[u8],
    progress: &mut Progress,
    buffer: &mut [u8],
) {
    let mut filler = progress.filler(buffer);
    lexer.take_plain(input, |position| filler.try_push(position));
    *progress = filler.progress;
}
