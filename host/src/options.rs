use std::io::{Read, Write};

use bessie_core::{Header, buffer_size_for, max_buffer_size, min_buffer_size};

use crate::error::Error;
use crate::reader::Reader;
use crate::store::write_shuffle;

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
    /// It asks for [`buffer_size_for`] the header, and makes do with less if it must.
    ///
    /// Too small a [`memory`](Self::memory) is no error here. The call that reads the permutation
    /// reports it: the first of [`Reader::shuffle`], [`Reader::into_shuffle`],
    /// [`Reader::next_answer`] and [`Reader::write_answers`].
    ///
    /// # Errors
    ///
    /// [`Error::Input`], [`Error::Read`] or [`Error::Allocation`].
    pub fn read<R: Read>(&self, input: R) -> Result<Reader<R>, Error> {
        Reader::new(input, self, |Header { m, q, .. }| self.buffer_sizes(m, q))
    }

    /// For a reader that will be asked for every card, whatever its Q.
    #[cfg(feature = "cli")]
    pub(crate) fn read_for_pile<R: Read>(&self, input: R) -> Result<Reader<R>, Error> {
        Reader::new(input, self, |Header { n, m, .. }| self.buffer_sizes(m, n))
    }

    /// The best for `q` queries comes first.
    fn buffer_sizes(&self, m: u32, q: u64) -> [usize; 3] {
        let sizes = [buffer_size_for(m, q), max_buffer_size(m), min_buffer_size(m)];
        let limit = self.memory.unwrap_or(usize::MAX);
        sizes.map(|size| size.min(limit))
    }

    /// Like [`write_index`](crate::write_index), but with [`memory`](Self::memory) it
    /// writes the index that a buffer of that size would hold.
    ///
    /// # Errors
    ///
    /// Those of `write_index`.
    pub fn write_index(&self, input: impl Read, output: impl Write) -> Result<(), Error> {
        let mut reader = self.read_for_index(input)?;
        write_shuffle(reader.shuffle()?, output).map_err(Error::Write)
    }

    /// No other size will do, since the index's bytes follow from it.
    pub(crate) fn read_for_index<R: Read>(&self, input: R) -> Result<Reader<R>, Error> {
        Reader::new(input, self, |Header { m, .. }| {
            let asked = self.memory.unwrap_or(min_buffer_size(m));
            let most_that_is_used = buffer_size_for(m, u64::MAX);
            [asked.min(most_that_is_used)]
        })
    }
}
