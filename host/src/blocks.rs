//! Text that is read a block at a time, and parsed where it lies.

use std::io::{self, BufRead, Read, Write};

use crate::Error;
use crate::decode::{Text, decode};

pub(crate) struct Blocks<R> {
    text: Text<R>,
    ended: bool,
}

impl<R: Read> Blocks<R> {
    pub fn new(input: R) -> Self {
        Self { text: decode(input), ended: false }
    }

    /// Whether what has been read is all that there will be.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Acts as if the input ended with the block in hand.
    pub fn stop_reading(&mut self) {
        self.ended = true;
    }

    /// Lets `parse` take bytes off the front of what has been read.
    pub fn take<T>(&mut self, parse: impl FnOnce(&mut &[u8]) -> T) -> T {
        let mut rest = self.text.buffer();
        let outcome = parse(&mut rest);
        let taken = self.text.buffer().len() - rest.len();
        self.text.consume(taken);
        outcome
    }

    /// Reads another block, once the last is all taken. The read may wait for a typist, who
    /// must see the answers so far, so `output` is flushed first.
    pub fn read_more(&mut self, output: &mut impl Write) -> Result<(), Error> {
        output.flush().map_err(Error::Write)?;
        match self.text.fill_buf() {
            Ok(block) => self.ended = block.is_empty(),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::Read(error)),
        }
        Ok(())
    }
}
