use std::fmt;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use bessie_core::{Event, Header, Shuffle, Solver, max_buffer_size};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{Error, Options};

/// Larger blocks save system calls, but each page costs a fault.
const BLOCK_SIZE: usize = 32 * 1024;

/// A problem whose header has been read, made by [`Options::read`].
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
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(input: R, options: &Options) -> Result<Self, Error> {
        let mut events = Events::new(input, options);
        let Some(Event::Header(header)) = events.next(&mut io::sink())? else {
            unreachable!("a problem starts with its header");
        };
        let bytes = max_buffer_size(header.m).min(options.memory.unwrap_or(usize::MAX));
        // Zeroed by the system, so the pages that a shuffle leaves alone cost nothing.
        let buffer = bytemuck::try_zeroed_vec(bytes).map_err(|()| Error::Allocation { bytes })?;
        events.solver.set_buffer(buffer).expect("nothing was fed since the header");
        Ok(Self { events, header })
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
        if self.events.solver.shuffle().is_none() {
            self.events.next(&mut io::sink())?;
        }
        Ok(self.events.solver.shuffle().expect("the shuffle follows the header"))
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
        let mut digits = itoa::Buffer::new();
        let outcome = loop {
            match self.events.next_answer(&mut output) {
                Ok(Some((_, answer))) => {
                    output.write_all(digits.format(answer).as_bytes()).map_err(Error::Write)?;
                    output.write_all(b"\n").map_err(Error::Write)?;
                }
                end => break end.map(drop),
            }
        };
        output.flush().map_err(Error::Write).and(outcome)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("header", &self.header).finish_non_exhaustive()
    }
}

/// A solver that pulls its own input.
struct Events<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    solver: Solver<Vec<u8>>,
    interactive: bool,
    /// No more is to be read.
    ended: bool,
}

impl<R: Read> Events<R> {
    fn new(input: R, options: &Options) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        Self {
            input: BufReader::with_capacity(BLOCK_SIZE, text),
            solver: Solver::new(Vec::new()).inverse(options.inverse),
            interactive: options.interactive,
            ended: false,
        }
    }

    /// Flushes `output` before each read, since a read may block.
    fn next(&mut self, output: &mut impl Write) -> Result<Option<Event>, Error> {
        loop {
            let mut rest = self.input.buffer();
            let event = self.solver.feed(&mut rest);
            let taken = self.input.buffer().len() - rest.len();
            self.input.consume(taken);
            if let Some(event) = event? {
                self.ended |= self.interactive && event == Event::Done;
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

    fn next_answer(&mut self, output: &mut impl Write) -> Result<Option<(u64, u64)>, Error> {
        while let Some(event) = self.next(output)? {
            if let Event::Answer { query, answer, .. } = event {
                return Ok(Some((query, answer)));
            }
        }
        Ok(None)
    }
}
