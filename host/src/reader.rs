use std::fmt;
use std::io::{self, BufWriter, Read, Write};

use bessie_core::{Header, Shuffle, buffer_size_for};

use crate::error::Error;
use crate::events::Events;
use crate::memo::Memo;
use crate::{buffer, digits};

/// How many queries are answered at once.
const BATCH: usize = 128;

/// A problem whose header has been read, made by [`Options::read`](crate::Options::read).
///
/// ```
/// let mut reader = bessie::Options::new().read("5 3 1  3 1 2  2".as_bytes())?;
/// assert_eq!(reader.shuffle()?.deal(5)?.card_at(1)?, 4);
/// assert_eq!(reader.next_answer()?, Some((2, 5)));
/// assert_eq!(reader.next_answer()?, None);
/// # Ok::<(), bessie::Error>(())
/// ```
pub struct Reader<R> {
    events: Events<R>,
    header: Header,
    inverse: bool,
    memory_left: usize,
}

impl<R: Read> Reader<R> {
    /// What it allocates for the problem stays within `limit`.
    pub(crate) fn new(
        input: R,
        inverse: bool,
        interactive: bool,
        limit: usize,
    ) -> Result<Self, Error> {
        let mut events = Events::new(input, inverse, interactive);
        let header = events.read_header()?;
        let buffer = buffer::allocate(header.m, buffer_size_for(header.m, header.q).min(limit))?;
        let memory_left = limit - buffer.len();
        events.set_buffer(buffer);
        Ok(Self { events, header, inverse, memory_left })
    }

    /// N, M and Q. O(1).
    pub fn header(&self) -> Header {
        self.header
    }

    /// The shuffle. The first call reads it, in O(M), and looks no further.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] or [`Error::Read`].
    pub fn shuffle(&mut self) -> Result<Shuffle<'_>, Error> {
        self.events.read_shuffle()
    }

    /// The next query and its answer, or `None` once the input has ended well.
    ///
    /// It costs one [query](bessie_core::Pile), after reading the shuffle if need be.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] or [`Error::Read`].
    pub fn next_answer(&mut self) -> Result<Option<(u64, u64)>, Error> {
        self.events.next_answer(&mut io::sink())
    }

    /// Writes the remaining answers, as [`solve`](crate::solve) does.
    ///
    /// # Errors
    ///
    /// Those of `solve`.
    pub fn write_answers(mut self, output: impl Write) -> Result<(), Error> {
        let mut output = BufWriter::new(output);
        let mut memo = Memo::new(self.header, self.inverse, self.memory_left);
        let (mut batch, mut text) = ([0; BATCH], Vec::new());
        let outcome = loop {
            match self.events.next_answer(&mut output) {
                Ok(Some((_, answer))) => batch[0] = answer,
                end => break end.map(drop),
            }
            let more =
                self.events.with_input(|solver, rest| solver.take_queries(rest, &mut batch[1..]));
            let pile = self.events.read_shuffle()?.deal(self.header.n)?;
            memo.answer_all(pile, &mut batch[1..=more])?;
            digits::format_lines(&batch[..=more], &mut text);
            output.write_all(&text).map_err(Error::Write)?;
        };
        output.flush().map_err(Error::Write).and(outcome)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("header", &self.header).finish_non_exhaustive()
    }
}
