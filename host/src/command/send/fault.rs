//! Why a device gave no answers.

use std::time::Duration;
use std::{fmt, io};

use crate::command::failure::quote;

pub const ATTEMPTS: u32 = 3;

const ADVICE: &str = "check the cable and the baud rate, and that no other program uses the port";
const IF_SLOW: &str = "a slow line needs a longer --timeout";

#[derive(Debug)]
pub enum Fault {
    Port(io::Error),
    /// Not one byte came.
    NoReply,
    PositionsOnly,
    TooLarge {
        m: u32,
        max_m: u64,
    },
    SmallAllowance {
        allowance: usize,
        needed: usize,
    },
    /// The only kind that another attempt may get past.
    Line(Symptom),
}

/// What was seen of a bad line. Any of these can be a single damaged byte.
#[derive(Debug)]
pub enum Symptom {
    OutOfStep,
    Silent { waited: Duration, answers: usize },
    EarlyReady,
    Refused,
    Garbled(String),
    Checksum,
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Port(error)
    }
}

impl From<Symptom> for Fault {
    fn from(symptom: Symptom) -> Self {
        Self::Line(symptom)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Port(error) => write!(f, "the port failed ({error}); is the device unplugged?"),
            Self::NoReply => write!(f, "no reply from bessie-firmware ({IF_SLOW}); {ADVICE}"),
            Self::PositionsOnly => f.write_str(
                "this firmware answers from a stored index, and takes only positions: type them \
                 at a serial terminal",
            ),
            Self::TooLarge { m, max_m } => {
                write!(f, "M ({m}) is too large for this device; its limit is {max_m}")
            }
            Self::SmallAllowance { allowance, needed } => write!(
                f,
                "the device's window={allowance} is too small for a query of {needed} bytes; \
                 its firmware must allow at least 32"
            ),
            Self::Line(symptom) => write!(
                f,
                "the file is good, but the line failed {ATTEMPTS} times (the last time, {symptom}); {ADVICE}"
            ),
        }
    }
}

impl fmt::Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfStep => write!(f, "no whole reply came to a test problem; {IF_SLOW}"),
            Self::Silent { waited, answers } => {
                let noun = if *answers == 1 { "answer" } else { "answers" };
                write!(
                    f,
                    "nothing moved for {} s, after {answers} {noun}; {IF_SLOW}",
                    waited.as_secs()
                )
            }
            Self::EarlyReady => f.write_str("`# ready` came before any checksum"),
            // Its own words would describe damaged input as if it were the user's.
            Self::Refused => f.write_str("the device refused what it received"),
            Self::Garbled(line) => write!(f, "the unexpected line {} came", quote(line.as_bytes())),
            Self::Checksum => f.write_str("the checksum did not match"),
        }
    }
}
