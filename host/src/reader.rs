use std::fmt;
use std::io::{self, Read, Write};

use bessie_core::{Event, Header, OwnedShuffle, Pile, Shuffle, Solver};

use crate::answer::{self, Queries};
use crate::blocks::Blocks;
use crate::memo::Memo;
use crate::{Error, Options, memory};

/// With more queries than this for each card of the shuffle, it pays to keep answers.
const QUERIES_PER_CARD: u64 = 4;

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
    text: Blocks<R>,
    solver: Solver<Vec<u8>>,
    options: Options,
    /// The bytes that the solver's buffer takes.
    buffer_size: usize,
}

impl<R: Read> Reader<R> {
    /// Reads the header, and takes the first of its `sizes` that the system grants.
    pub(crate) fn new<const N: usize>(
        input: R,
        options: &Options,
        sizes: impl FnOnce(Header) -> [usize; N],
    ) -> Result<Self, Error> {
        let mut reader = Self {
            text: Blocks::new(input),
            solver: Solver::new(Vec::new()).inverse(options.inverse),
            options: options.clone(),
            buffer_size: 0,
        };
        // The first event is the header.
        reader.next_event(&mut io::sink())?;

        let sizes = sizes(reader.header());
        let Some(buffer) = sizes.into_iter().find_map(memory::zeroed) else {
            return Err(Error::Allocation { bytes: sizes[N - 1] });
        };
        reader.buffer_size = buffer.len();
        reader.solver.set_buffer(buffer).expect("nothing was fed since the header");
        Ok(reader)
    }

    /// N, M and Q. O(1).
    pub fn header(&self) -> Header {
        self.solver.header().expect("a problem starts with its header")
    }

    /// The shuffle. The first call reads it, in O(M), and looks no further.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] or [`Error::Read`].
    pub fn shuffle(&mut self) -> Result<Shuffle<'_>, Error> {
        if self.solver.shuffle().is_none() {
            // The event after the header is the shuffle.
            self.next_event(&mut io::sink())?;
        }
        Ok(self.solver.shuffle().expect("the shuffle follows the header"))
    }

    /// The [`shuffle`](Self::shuffle) with its buffer, to keep once the reader is gone.
    ///
    /// # Errors
    ///
    /// Those of `shuffle`.
    pub fn into_shuffle(mut self) -> Result<OwnedShuffle<Vec<u8>>, Error> {
        self.shuffle()?;
        Ok(self.solver.into_shuffle().expect("the shuffle has been read"))
    }

    /// The next query and its answer, or `None` once the input has ended well.
    ///
    /// It costs one [query](bessie_core::Pile), after reading the shuffle if need be.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] or [`Error::Read`].
    pub fn next_answer(&mut self) -> Result<Option<(u64, u64)>, Error> {
        self.read_to_answer(&mut io::sink())
    }

    /// Writes the remaining answers, as [`solve`](crate::solve) does.
    ///
    /// # Errors
    ///
    /// Those of `solve`.
    pub fn write_answers(mut self, output: impl Write) -> Result<(), Error> {
        let memory_left = self.options.memory.unwrap_or(usize::MAX) - self.buffer_size;
        let memo = Memo::new(self.header().m, self.options.inverse, memory_left);
        answer::write_answers(&mut self, memo, output)
    }

    fn read_to_answer(&mut self, output: &mut impl Write) -> Result<Option<(u64, u64)>, Error> {
        while let Some(event) = self.next_event(output)? {
            if let Event::Answer { query, answer, .. } = event {
                return Ok(Some((query, answer)));
            }
        }
        Ok(None)
    }

    /// Flushes `output` before each read.
    fn next_event(&mut self, output: &mut impl Write) -> Result<Option<Event>, Error> {
        loop {
            let event = self.text.take(|rest| self.solver.feed(rest))?;
            if let Some(event) = event {
                if self.options.interactive && event == Event::Done {
                    self.text.stop_reading();
                }
                return Ok(Some(event));
            }
            if self.text.has_ended() {
                return Ok(self.solver.finish()?);
            }
            self.text.read_more(output)?;
        }
    }
}

impl<R: Read> Queries for Reader<R> {
    type Error = Error;

    fn take_batch(&mut self, batch: &mut [u64]) -> usize {
        self.text.take(|rest| self.solver.take_queries(rest, batch))
    }

    fn answer_next(&mut self, output: &mut impl Write) -> Result<Option<u64>, Error> {
        Ok(self.read_to_answer(output)?.map(|(_query, answer)| answer))
    }

    fn prepare_pile(&mut self) -> Result<Pile<'_>, Error> {
        let n = self.header().n;
        Ok(self.shuffle()?.deal(n)?)
    }

    fn repeat_often(&self) -> bool {
        let Header { m, q, .. } = self.header();
        q / QUERIES_PER_CARD > m.into()
    }

    fn blame(&self, error: Error) -> Error {
        error
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("header", &self.solver.header()).finish_non_exhaustive()
    }
}
