//! Why a device gave no answers.

use std::time::Duration;
use std::{fmt, io};

use crate::failure::{printable, quote};

#[derive(Debug)]
pub enum Fault {
    Port(io::Error),
    NoReply,
    TooLarge { m: u64, max_m: u64 },
    Silent { waited: Duration, answers: usize },
    Reset,
    Reported(String),
    Garbled(String),
    Checksum,
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Port(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Port(error) => write!(f, "the port failed ({error}); is the device unplugged?"),
            Self::NoReply => {
                f.write_str("no reply from bessie-firmware; check the port and the baud rate")
            }
            Self::TooLarge { m, max_m } => {
                write!(f, "M ({m}) is too large for this device; its limit is {max_m}")
            }
            Self::Silent { waited, answers } => {
                write!(
                    f,
                    "the device was silent for {} s, after {answers} answers",
                    waited.as_secs()
                )
            }
            Self::Reset => f.write_str("the device was reset before it had finished"),
            Self::Reported(cause) => write!(f, "the device reports: {}", printable(cause)),
            Self::Garbled(line) => {
                write!(f, "the device sent the unexpected line {}", quote(line.as_bytes()))
            }
            Self::Checksum => {
                f.write_str("the checksum does not match: bytes were damaged on the way")
            }
        }
    }
}
