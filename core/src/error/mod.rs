//! What can be wrong with a problem.

mod excerpt;
mod message;
mod open;

use core::num::NonZeroU64;

pub use self::excerpt::Excerpt;
pub(crate) use self::excerpt::is_invisible;
pub use self::open::OpenError;
pub(crate) use self::open::VERSION;

/// What is wrong with the input or the buffer, and where.
///
/// It displays as one line, such as `line 4: position 3 is used twice, by P[1] and P[3]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Error {
    kind: ErrorKind,
    line: Option<NonZeroU64>,
}

impl Error {
    /// The cause, with the values at fault.
    #[must_use]
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The line at fault, from 1. There is none without text, nor when the text
    /// ends too early.
    #[must_use]
    pub fn line(&self) -> Option<u64> {
        self.line.map(NonZeroU64::get)
    }

    pub(crate) fn new(kind: ErrorKind) -> Self {
        Self { kind, line: None }
    }

    pub(crate) fn on_line(self, line: u64) -> Self {
        Self { line: NonZeroU64::new(line), ..self }
    }
}

impl From<OpenError> for Error {
    fn from(cause: OpenError) -> Self {
        Self::new(ErrorKind::Open(cause))
    }
}

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number is 0, or above its limit.
    #[non_exhaustive]
    OutOfRange {
        /// Which number.
        field: Field,
        /// Its value, unless that is too large for a `u64`.
        value: Option<u64>,
        /// Its limit.
        max: u64,
    },
    /// M is larger than N.
    #[non_exhaustive]
    DeckTooSmall {
        /// The cards in the deck.
        n: u64,
        /// The cards in a shuffle.
        m: u32,
    },
    /// The buffer cannot hold a shuffle of M cards.
    #[non_exhaustive]
    BufferTooSmall {
        /// The cards in a shuffle.
        m: u32,
        /// The least size that would do, in bytes.
        needed: usize,
        /// The buffer's size.
        given: usize,
    },
    /// `P[first]` and `P[second]` are equal.
    #[non_exhaustive]
    Repeated {
        /// Their value.
        position: u32,
        /// The earlier index, from 1.
        first: u32,
        /// The later index.
        second: u32,
    },
    /// The text ends before `N M Q` is complete.
    #[non_exhaustive]
    MissingHeader {
        /// How many of the three numbers there were.
        given: u32,
    },
    /// The permutation is too short.
    #[non_exhaustive]
    MissingPositions {
        /// How many destinations there were.
        given: u32,
        /// How many there should be.
        m: u32,
    },
    /// The text ends before the last query.
    #[non_exhaustive]
    MissingQueries {
        /// How many queries there were.
        given: u64,
        /// How many there should be.
        q: u64,
    },
    /// A destination was pushed into a full [`Builder`](crate::Builder).
    #[non_exhaustive]
    ExtraPosition {
        /// How many there should be.
        m: u32,
    },
    /// A number follows the last query.
    #[non_exhaustive]
    ExtraQuery {
        /// How many there should be.
        q: u64,
    },
    /// A word of the text is not a number.
    #[non_exhaustive]
    NotANumber {
        /// The word.
        found: Excerpt,
    },
    /// The text goes on after a Ctrl-Z, where some programs would stop reading.
    TextAfterCtrlZ,
    /// A stored index did not open, and `?` passed that on.
    Open(OpenError),
    /// The reader of an earlier [`Solver::solve`](crate::Solver::solve) failed, and may have lost
    /// a byte.
    ReadFailed,
    /// The writer of an earlier [`Solver::solve`](crate::Solver::solve) failed, and may have lost
    /// part of an answer.
    WriteFailed,
}

/// Names a number, in [`ErrorKind::OutOfRange`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Field {
    /// The number of cards in the deck.
    N,
    /// The number of cards in a shuffle.
    M,
    /// The number of queries.
    Q,
    /// `P[i]`, with its index from 1.
    P(u32),
    /// A query in the text, with its index from 1.
    Query(u64),
    /// The same, for an [inverse](crate::Solver::inverse) solver.
    InverseQuery(u64),
    /// The argument of [`Pile::card_at`](crate::Pile::card_at).
    Position,
    /// The argument of [`Pile::position_of`](crate::Pile::position_of).
    Card,
    /// A number from [`Numbers`](crate::Numbers), which knows of no problem.
    Number,
}

impl Field {
    /// Passes a value from 1 to `max`.
    pub(crate) fn check(self, value: u64, max: u64) -> Result<u64, Error> {
        if (1..=max).contains(&value) { Ok(value) } else { Err(self.refuse(Some(value), max)) }
    }

    pub(crate) fn refuse(self, value: Option<u64>, max: u64) -> Error {
        Error::new(ErrorKind::OutOfRange { field: self, value, max })
    }
}
