//! What can be wrong, and the wording that the host and the firmware share.

use core::fmt;
use core::num::NonZeroU64;

use crate::excerpt::Excerpt;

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
        /// How many positions there were.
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
    /// A position was pushed into a full [`Builder`](crate::Builder).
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

impl core::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        self.kind.fmt(f)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfRange { field, value, max } => {
                let range = match field {
                    Field::N | Field::M | Field::Q => {
                        return match value {
                            Some(0) => write!(f, "{field} is 0; it must be at least 1"),
                            Some(value) => {
                                write!(f, "{field} is too large ({value}); the limit is {max}")
                            }
                            None => write!(f, "{field} is too large; the limit is {max}"),
                        };
                    }
                    Field::P(_) | Field::Query(_) | Field::Position => Word("positions"),
                    Field::InverseQuery(_) | Field::Card => Word("cards"),
                };
                match value {
                    Some(value) => write!(f, "{field} is {value}; {range} run from 1 to {max}"),
                    None => write!(f, "{field} is too large; {range} run from 1 to {max}"),
                }
            }
            Self::DeckTooSmall { n, m } => write!(f, "M ({m}) is larger than N ({n})"),
            Self::BufferTooSmall { m, needed, given } => write!(
                f,
                "M ({m}) is too large for a buffer of {given} bytes; it needs {needed} bytes"
            ),
            Self::Repeated { position, first, second } => {
                write!(f, "position {position} is used twice, by P[{first}] and P[{second}]")
            }
            Self::MissingHeader { given: 0 } => {
                f.write_str("`N M Q` was expected, but the input is empty")
            }
            Self::MissingHeader { given } => {
                write!(f, "`N M Q` was expected, but the input ends after {given} of the 3")
            }
            Self::MissingPositions { given, m } => {
                write!(f, "the input ends after {given} of the shuffle's {m} positions")
            }
            Self::MissingQueries { given, q } => {
                write!(f, "the input ends after {given} of {q} {}", queries(q))
            }
            Self::ExtraPosition { m } => write!(f, "there are more positions than M ({m})"),
            Self::ExtraQuery { q } => {
                write!(f, "there are more numbers than the header's {q} {}", queries(q))
            }
            Self::NotANumber { ref found } => {
                #[expect(clippy::manual_contains, reason = "`contains` would link memchr")]
                if found.as_bytes().iter().any(|&byte| byte == b',') {
                    write!(f, "a comma was found in {found}")?;
                } else {
                    write!(f, "a number was expected, but {found} was found")?;
                }
                f.write_str("; numbers are plain digits apart by blanks")
            }
            Self::TextAfterCtrlZ => f.write_str("the input goes on after a Ctrl-Z"),
        }
    }
}

fn queries(count: u64) -> Word {
    Word(if count == 1 { "query" } else { "queries" })
}

/// Formatting a `str` would link a kilobyte of code for padding.
struct Word(&'static str);

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::N => f.write_str("N"),
            Self::M => f.write_str("M"),
            Self::Q => f.write_str("Q"),
            Self::P(index) => write!(f, "P[{index}]"),
            Self::Query(index) | Self::InverseQuery(index) => write!(f, "query {index}"),
            Self::Position => f.write_str("the position"),
            Self::Card => f.write_str("the card"),
        }
    }
}
