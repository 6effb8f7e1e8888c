//! Why a save failed, and what became of the old file.

use std::{fmt, io};

pub enum Fault {
    OwnInput,
    NotAnIndex,
    Unreadable(io::Error),
    #[cfg(unix)]
    Device,
    /// There was no old file, or it is a pipe, or it could not be opened or emptied.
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
            Self::Device => f.write_str(
                "this is a device, so it is not written; if you do mean to overwrite a disk, save \
                the index to a file, and copy that with `dd if=INDEX of=DEVICE conv=sync,fsync`",
            ),
            Self::NotWritten(cause) => write!(f, "cannot write: {cause}"),
            Self::Unchanged(cause) => {
                write!(f, "cannot replace it: {cause}; the old file is unchanged")
            }
            Self::Lost(cause) => write!(f, "cannot write: {cause}; the old index is lost"),
        }
    }
}
