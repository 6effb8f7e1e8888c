use std::io::Read;

use crate::{Error, Reader};

/// How to read a problem.
///
/// ```
/// let reader = bessie::Options::new().inverse(true).read("5 3 1  3 1 2  4".as_bytes())?;
/// let mut answers = Vec::new();
/// reader.write_answers(&mut answers)?;
/// assert_eq!(answers, b"1\n");
/// # Ok::<(), bessie::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) memory: Option<usize>,
    pub(crate) inverse: bool,
    pub(crate) interactive: bool,
}

impl Options {
    /// The options of [`solve`](crate::solve).
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the shuffle within `bytes`, as a device with that buffer would.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Whether the queries are cards, and the answers their positions.
    pub fn inverse(self, inverse: bool) -> Self {
        Self { inverse, ..self }
    }

    /// Whether to stop reading at the last query, rather than wait for the end of
    /// the input. Extra numbers that came in the same read are still an error.
    pub fn interactive(self, interactive: bool) -> Self {
        Self { interactive, ..self }
    }

    /// Reads as far as the header, and allocates O(M) memory for the shuffle.
    ///
    /// # Errors
    ///
    /// [`Error::Input`], [`Error::Read`] or [`Error::Allocation`].
    pub fn read<R: Read>(&self, input: R) -> Result<Reader<R>, Error> {
        Reader::new(input, self)
    }
}
