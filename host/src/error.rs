use std::{fmt, io};

/// Why a problem was not solved to its end.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The text is bad, or needs more than [`Options::memory`](crate::Options::memory).
    Input(bessie_core::Error),
    /// The input could not be read.
    Read(io::Error),
    /// The output could not be written.
    Write(io::Error),
    /// The system refused the memory for the shuffle.
    #[non_exhaustive]
    Allocation {
        /// The size asked for.
        bytes: usize,
    },
}

impl From<bessie_core::Error> for Error {
    fn from(error: bessie_core::Error) -> Self {
        Self::Input(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Read(error) => write!(f, "cannot read: {error}"),
            Self::Write(error) => write!(f, "cannot write the output: {error}"),
            Self::Allocation { bytes } => {
                write!(f, "cannot allocate the {bytes} bytes that this M takes")
            }
        }
    }
}

impl std::error::Error for Error {}
