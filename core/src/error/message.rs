//! The wording of errors, which the host, the firmware and C share.

use core::fmt::{self, Write};

use super::excerpt::Excerpt;
use super::{Error, ErrorKind, Field};
use crate::decimal::Decimal;

impl core::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line().map(Decimal) {
            write!(f, "line {line}: ")?;
        }
        self.kind().fmt(f)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfRange { field, value, max } => {
                let max = Decimal(max);
                let range = match field {
                    Field::N | Field::M | Field::Q | Field::Number => {
                        return match value {
                            Some(0) => write!(f, "{field} is 0; it must be at least 1"),
                            Some(value) => {
                                let value = Decimal(value);
                                write!(f, "{field} is too large ({value}); the limit is {max}")
                            }
                            None => write!(f, "{field} is too large; the limit is {max}"),
                        };
                    }
                    Field::P(_) | Field::Query(_) | Field::Position => Word("positions"),
                    Field::InverseQuery(_) | Field::Card => Word("cards"),
                };
                match value.map(Decimal) {
                    Some(value) => write!(f, "{field} is {value}; {range} run from 1 to {max}"),
                    None => write!(f, "{field} is too large; {range} run from 1 to {max}"),
                }
            }
            Self::DeckTooSmall { n, m } => write!(f, "M ({m}) is larger than N ({})", Decimal(n)),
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
                write!(f, "the input ends after {} of {}", Decimal(given), Queries(q))
            }
            Self::ExtraPosition { m } => write!(f, "there are more positions than M ({m})"),
            Self::ExtraQuery { q } => {
                write!(f, "there are more numbers than the header's {}", Queries(q))
            }
            Self::NotANumber { ref found } => not_a_number(found, f),
            Self::TextAfterCtrlZ => f.write_str("the input goes on after a Ctrl-Z"),
            Self::Open(cause) => cause.fmt(f),
            Self::ReadFailed => f.write_str("an earlier read failed, so a byte may be lost"),
            Self::WriteFailed => f.write_str("an earlier write failed, so an answer may be lost"),
        }
    }
}

fn not_a_number(found: &Excerpt, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let is_text = found.is_text();
    #[expect(clippy::manual_contains, reason = "`contains` would link memchr")]
    if is_text && found.as_bytes().iter().any(|&byte| byte == b',') {
        write!(f, "a comma was found in {found}; ")?;
    } else {
        write!(f, "a number was expected, but {found} was found; ")?;
    }
    if !is_text {
        f.write_str(
            "the file is not UTF-8 text, and may be compressed, or UTF-16 without a byte-order mark",
        )
    } else if found.looks_like_digits() {
        f.write_str("it looks like ")?;
        for &digit in found.as_bytes().iter().filter(|byte| byte.is_ascii_digit()) {
            f.write_char(digit.into())?;
        }
        f.write_str(", but is not")
    } else {
        f.write_str("write numbers as plain digits, with spaces or line ends between them")
    }
}

/// A count of queries.
struct Queries(u64);

impl fmt::Display for Queries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Decimal(self.0).fmt(f)?;
        f.write_str(if self.0 == 1 { " query" } else { " queries" })
    }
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
            Self::Query(index) | Self::InverseQuery(index) => {
                write!(f, "query {}", Decimal(*index))
            }
            Self::Position => f.write_str("the position"),
            Self::Card => f.write_str("the card"),
            Self::Number => f.write_str("a number"),
        }
    }
}
