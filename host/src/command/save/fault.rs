//! Why a save failed, and what became of the old file.

use std::{fmt, io};

pub enum Fault {
    OwnInput,
    NotAnIndex,
    Unreadable(io::Error),
    #[cfg(unix)]
    DiskInUse,
    #[cfg(unix)]
    UnreadableDisk(io::Error),
    /// There was no old file, or it is a device, or it could not be opened or emptied.
    NotWritten(io::Error),
    Unchanged(io::Error),
    Lost(io::Error),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OwnInput => f.write_str("the index would replace its own input"),
            Self::NotAnIndex => f.write_str(
                "this is not an index, so it is not replaced; the index's path comes first, as in \
                `bessie --save-index INDEX PROBLEM`; if you do mean to replace it, empty or delete \
                it first",
            ),
            Self::Unreadable(cause) => write!(
                f,
                "cannot read it to see if it is an index: {cause}; to replace it, delete it first"
            ),
            #[cfg(unix)]
            Self::DiskInUse => f.write_str(
                "this device holds something other than an index, so it is not written; if you do \
                mean to overwrite it, use `--save-index - > PATH`",
            ),
            #[cfg(unix)]
            Self::UnreadableDisk(cause) => write!(
                f,
                "cannot read this device to see what it holds: {cause}; to overwrite it unseen, use \
                `--save-index - > PATH`"
            ),
            Self::NotWritten(cause) => write!(f, "cannot write: {cause}"),
            Self::Unchanged(cause) => {
                write!(f, "cannot replace it: {cause}; the old file is unchanged")
            }
            Self::Lost(cause) => write!(f, "cannot write: {cause}; the old index is lost"),
        }
    }
}
