use std::fmt;
use std::io::{self, BufRead, BufWriter, Read, Write};

use bessie_core::{Event, Header, Shuffle, Solver};

use crate::decode::{Text, decode};
use crate::lines::write_lines;
use crate::memo::Memo;
use crate::{Error, Options, memory};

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
    input: Text<R>,
    solver: Solver<Vec<u8>>,
    /// Its `memory` is what the solver's buffer has left.
    options: Options,
    /// No more is to be read.
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// Reads the header, and takes the first of its `sizes` that the system grants.
    pub(crate) fn new<const N: usize>(
        input: R,
        options: &Options,
        sizes: impl FnOnce(Header) -> [usize; N],
    ) -> Result<Self, Error> {
        let solver = Solver::new(Vec::new()).inverse(options.inverse);
        let mut reader =
            Self { input: decode(input), solver, options: options.clone(), ended: false };
        reader.next_event(&mut io::sink())?;
        let sizes = sizes(reader.header());
        let buffer = sizes.into_iter().find_map(memory::zeroed);
        let buffer = buffer.ok_or(Error::Allocation { bytes: sizes[N - 1] })?;
        reader.options.memory = options.memory.map(|bytes| bytes - buffer.len());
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
            self.next_event(&mut io::sink())?;
        }
        Ok(self.solver.shuffle().expect("the shuffle follows the header"))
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
        let (header, mut output, mut batch) = (self.header(), BufWriter::new(output), [0; BATCH]);
        let mut memo = Memo::new(header, &self.options);
        let outcome = loop {
            match self.read_to_answer(&mut output) {
                Ok(Some((_, answer))) => batch[0] = answer,
                end => break end.map(drop),
            }
            let more = self.with_input(|solver, rest| solver.take_queries(rest, &mut batch[1..]));
            memo.answer_all(self.shuffle()?.deal(header.n)?, &mut batch[1..=more])?;
            write_lines(&mut output, batch[..=more].iter().copied()).map_err(Error::Write)?;
        };
        output.flush().map_err(Error::Write).and(outcome)
    }

    fn read_to_answer(&mut self, output: &mut impl Write) -> Result<Option<(u64, u64)>, Error> {
        while let Some(event) = self.next_event(output)? {
            if let Event::Answer { query, answer, .. } = event {
                return Ok(Some((query, answer)));
            }
        }
        Ok(None)
    }

    /// Flushes `output` before each read, since a read may block.
    fn next_event(&mut self, output: &mut impl Write) -> Result<Option<Event>, Error> {
        loop {
            if let Some(event) = self.with_input(Solver::feed)? {
                self.ended |= self.options.interactive && event == Event::Done;
                return Ok(Some(event));
            }
            if self.ended {
                return Ok(self.solver.finish()?);
            }
            output.flush().map_err(Error::Write)?;
            match self.input.fill_buf() {
                Ok(block) => self.ended = block.is_empty(),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::Read(error)),
            }
        }
    }

    /// Lets the solver take from what has been read.
    fn with_input<T>(&mut self, feed: impl FnOnce(&mut Solver<Vec<u8>>, &mut &[u8]) -> T) -> T {
        let mut rest = self.input.buffer();
        let outcome = feed(&mut self.solver, &mut rest);
        self.input.consume(self.input.buffer().len() - rest.len());
        outcome
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("header", &self.solver.header()).finish_non_exhaustive()
    }
}
