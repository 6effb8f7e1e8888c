//! What can be wrong with a stored index.

use core::fmt;

/// The version of the stored index that this release writes, and the latest that it reads.
pub(crate) const VERSION: u32 = 1;

/// Why [`Shuffle::from_bytes`](crate::Shuffle::from_bytes) found no index.
///
/// `?` turns it into an [`Error`](crate::Error).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum OpenError {
    /// The bytes start with nothing but 0x00 or 0xFF, as erased flash does.
    Blank,
    /// The bytes are something else.
    NotAnIndex,
    /// The bytes end before the index does.
    #[non_exhaustive]
    CutShort {
        /// The size of the index, or of its header if that is cut too.
        needed: usize,
        /// How many bytes there are.
        given: usize,
    },
    /// The checksum is wrong, or the header makes no sense.
    Damaged,
    /// The index is whole, but a later release wrote it.
    #[non_exhaustive]
    LaterVersion {
        /// The version of its format.
        version: u32,
    },
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => {
                f.write_str("the bytes start blank, but an index must start at the first byte")
            }
            Self::NotAnIndex => f.write_str("the bytes are not an index"),
            Self::CutShort { needed, given } => {
                write!(f, "the index is cut short: it ends after {given} bytes, and needs {needed}")
            }
            Self::Damaged => f.write_str("the index is damaged"),
            Self::LaterVersion { version } => {
                write!(f, "the index is of version {version}; this release reads up to {VERSION}")
            }
        }
    }
}

impl core::error::Error for OpenError {}
