//! The grammar of a problem: header, permutation, queries.

use super::lexer::{Lexer, Token};
use crate::error::{Error, ErrorKind, Field};
use crate::index::{Index, MAX_M, Summary};
use crate::indexing::Intake;
use crate::pile::{MAX_N, Pile};
use crate::platform::IS_WIDE;
use crate::shuffle::check_deck;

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

/// What a [`Solver`](crate::Solver) has come to. A problem gives these in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// The header is read. There is still time to [set the buffer](crate::Solver::set_buffer).
    Header(Header),
    /// The permutation is read and indexed: see [`Solver::shuffle`](crate::Solver::shuffle).
    Shuffle,
    /// A query is read and answered. This comes Q times.
    #[non_exhaustive]
    Answer {
        /// The position asked for or, if [inverse](crate::Solver::inverse), the card.
        query: u64,
        /// The card there or, if inverse, its position.
        answer: u64,
    },
    /// The problem is complete. Only blanks may follow, until a [reset](crate::Solver::reset).
    Done,
}

/// The solver without its buffer, so that its code is compiled once.
#[derive(Debug)]
pub(crate) struct Parser {
    pub lexer: Lexer,
    pub inverse: bool,
    header: Header,
    has_header: bool,
    stage: Stage,
}

#[derive(Debug)]
enum Stage {
    N,
    M,
    Q,
    /// The header has been reported, and the buffer is still untouched.
    Announced,
    Permutation(Intake),
    Queries {
        summary: Summary,
        answered: u64,
    },
    Done(Summary),
    Failed(Error),
}

impl Parser {
    pub const fn new(lexer: Lexer, inverse: bool) -> Self {
        Self {
            lexer,
            header: Header { n: 0, m: 0, q: 0 },
            has_header: false,
            stage: Stage::N,
            inverse,
        }
    }

    pub fn header(&self) -> Option<Header> {
        self.has_header.then_some(self.header)
    }

    #[inline(always)]
    pub fn summary(&self) -> Option<Summary> {
        match self.stage {
            Stage::Queries { summary, .. } | Stage::Done(summary) => Some(summary),
            _ => None,
        }
    }

    pub fn is_before_permutation(&self) -> bool {
        matches!(self.stage, Stage::N | Stage::M | Stage::Q | Stage::Announced)
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done(_))
    }

    #[inline]
    pub fn feed(&mut self, buffer: &mut [u8], input: &mut &[u8]) -> Result<Option<Event>, Error> {
        // Most of a device's blocks need no more than this.
        if !IS_WIDE && let Stage::Permutation(intake) = &mut self.stage {
            take_destinations(&mut self.lexer, input, intake, buffer);
            if input.is_empty() && intake.due() > 0 {
                return Ok(None);
            }
        }
        self.advance_or_fail(buffer, input)
    }

    #[inline(never)]
    fn advance_or_fail(
        &mut self,
        buffer: &mut [u8],
        input: &mut &[u8],
    ) -> Result<Option<Event>, Error> {
        // A new error is stored, and the second turn returns it. One copy of it saves flash.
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

    /// Refuses all further text, for a fault that lies outside it.
    #[inline(never)] // Its error then takes no room in the frame that lies under the deepest call.
    pub fn fail(&mut self, kind: ErrorKind) {
        self.stage = Stage::Failed(Error::new(kind));
    }

    pub fn take_queries(&mut self, input: &mut &[u8], queries: &mut [u64]) -> usize {
        let Stage::Queries { answered, .. } = &mut self.stage else { return 0 };
        let due = usize::try_from(self.header.q - *answered).unwrap_or(usize::MAX);
        let room = queries.len().min(due);
        let queries = queries.get_mut(..room).unwrap_or_default();
        let count = self.lexer.take_queries(input, self.header.n, queries);
        *answered += count as u64;
        count
    }

    fn advance(&mut self, buffer: &mut [u8], input: &mut &[u8]) -> Result<Option<Event>, Error> {
        loop {
            // First, what needs no token.
            match &mut self.stage {
                Stage::Announced => {
                    self.stage = Stage::Permutation(Intake::start(buffer, self.header.m.into())?);
                }
                Stage::Permutation(intake) => {
                    take_destinations(&mut self.lexer, input, intake, buffer);
                    if intake.due() == 0 {
                        let summary = intake.finish(buffer)?;
                        self.stage = Stage::Queries { summary, answered: 0 };
                        return Ok(Some(Event::Shuffle));
                    }
                }
                &mut Stage::Queries { summary, answered } if answered == self.header.q => {
                    self.stage = Stage::Done(summary);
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
                self.has_header = true;
                self.stage = Stage::Announced;
                return Ok(Some(Event::Header(*header)));
            }
            Stage::Permutation(intake) => {
                let destination = up_to(Field::P(intake.count + 1), header.m.into())?;
                intake.push(buffer, destination)?;
            }
            Stage::Queries { summary, answered } => {
                *answered += 1;
                let pile = Pile::new(Index::in_buffer(buffer, *summary), header.n);
                let field = if self.inverse {
                    Field::InverseQuery(*answered)
                } else {
                    Field::Query(*answered)
                };
                let query = up_to(field, header.n)?;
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

    pub fn check_complete(&mut self) -> Result<(), Error> {
        let missing_header = |given| Error::new(ErrorKind::MissingHeader { given });
        let error = match self.stage {
            Stage::N => missing_header(0),
            Stage::M => missing_header(1),
            Stage::Q => missing_header(2),
            Stage::Permutation(intake) => intake.missing(),
            Stage::Queries { answered, .. } => {
                Error::new(ErrorKind::MissingQueries { given: answered, q: self.header.q })
            }
            Stage::Done(_) | Stage::Announced | Stage::Failed(_) => return Ok(()),
        };
        self.stage = Stage::Failed(error.clone());
        Err(error)
    }
}

/// Takes the destinations that are plainly written and good.
#[inline(always)]
fn take_destinations(lexer: &mut Lexer, input: &mut &[u8], intake: &mut Intake, buffer: &mut [u8]) {
    intake.write_with(buffer, |writer, due| {
        lexer.take_plain(input, due, |destination| writer.try_push(destination))
    });
}
