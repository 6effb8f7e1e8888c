//! Tells a stored index from anything else, by its magic number.

use bessie_core::{ErrorKind, OpenError, Shuffle};

pub const AN_INDEX: &str = "this is a stored index, not text: read it with `bessie --index PATH`";

/// The bytes of the magic number.
pub const SIZE: usize = 4;

/// Whether the word at fault is the start of an index.
pub fn is_an_index(error: &bessie_core::Error) -> bool {
    match error.kind() {
        ErrorKind::NotANumber { found, .. } => {
            found.as_bytes().get(..SIZE).is_some_and(starts_as_an_index)
        }
        _ => false,
    }
}

/// Whether these bytes, which are at most [`SIZE`], could be the first of an index.
pub fn starts_as_an_index(start: &[u8]) -> bool {
    matches!(Shuffle::from_bytes(start), Err(OpenError::CutShort { .. }))
}
