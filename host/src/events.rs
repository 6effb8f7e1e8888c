//! A solver that pulls its own input.

use std::io::{self, BufRead, Read, Write};

use bessie_core::{Event, Header, Shuffle, Solver};

use crate::error::Error;
use crate::text::{self, Text};

pub(crate) struct Events<R> {
    input: Text<R>,
    solver: Solver<Vec<u8>>,
    interactive: bool,
    /// No more is to be read.
    ended: bool,
}

impl<R: Read> Events<R> {
    pub fn new(input: R, inverse: bool, interactive: bool) -> Self {
        let solver = Solver::new(Vec::new()).inverse(inverse);
        Self { input: text::decode(input), solver, interactive, ended: false }
    }

    pub fn read_header(&mut self) -> Result<Header, Error> {
        self.next(&mut io::sink())?;
        Ok(self.solver.header().expect("a problem starts with its header"))
    }

    pub fn set_buffer(&mut self, buffer: Vec<u8>) {
        self.solver.set_buffer(buffer).expect("nothing was fed since the header");
    }

    /// Reads only if the shuffle is still to come.
    pub fn read_shuffle(&mut self) -> Result<Shuffle<'_>, Error> {
        if self.solver.shuffle().is_none() {
            self.next(&mut io::sink())?;
        }
        Ok(self.solver.shuffle().expect("the shuffle follows the header"))
    }

    /// Lets the solver take from what has been read.
    pub fn with_input<T>(&mut self, feed: impl FnOnce(&mut Solver<Vec<u8>>, &mut &[u8]) -> T) -> T {
        let mut rest = self.input.buffer();
        let outcome = feed(&mut self.solver, &mut rest);
        let taken = self.input.buffer().len() - rest.len();
        self.input.consume(taken);
        outcome
    }

    /// Flushes `output` before each read, since a read may block.
    fn next(&mut self, output: &mut impl Write) -> Result<Option<Event>, Error> {
        loop {
            if let Some(event) = self.with_input(Solver::feed)? {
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

    pub fn next_answer(&mut self, output: &mut impl Write) -> Result<Option<(u64, u64)>, Error> {
        while let Some(event) = self.next(output)? {
            if let Event::Answer { query, answer, .. } = event {
                return Ok(Some((query, answer)));
            }
        }
        Ok(None)
    }
}
