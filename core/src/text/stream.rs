//! Drives a solver over blocking embedded-io streams.

use core::{fmt, slice};

use embedded_io::{Error as _, ErrorKind as IoKind, Read, Write};

use super::Solver;
use super::parser::Event;
use crate::decimal::{MAX_DIGITS, for_each_digit};
use crate::error::{Error, ErrorKind};

/// Why [`Solver::solve`] or [`Solver::solve_split`] stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StreamError<R, W = R> {
    /// The text is bad or ends early, or the buffer is too small for it, or the port failed in an
    /// earlier call.
    Input(Error),
    /// The reader failed.
    Read(R),
    /// The writer failed.
    Write(W),
    /// The writer took no bytes, which embedded-io forbids.
    WriteZero,
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Solver<B> {
    /// Reads one problem from `port` and writes its answers back, each with an LF.
    ///
    /// Each answer is flushed before the next read. It reads a byte at a time and
    /// returns at the blank after the last query, so what follows stays in the
    /// port, and the next call solves the next problem. `Interrupted` is retried.
    /// A read of 0 bytes is the end of the input, as for [`finish`](Self::finish).
    /// The cost is that of [`feed`](Self::feed).
    ///
    /// # Errors
    ///
    /// See [`StreamError`]. Earlier answers have been sent. After a read that gave `TimedOut`,
    /// another call carries on. After any other error, later calls only name its cause: discard the
    /// rest of the problem, and [`reset`](Self::reset).
    pub fn solve<P: Read + Write>(&mut self, port: &mut P) -> Result<(), StreamError<P::Error>> {
        while let Some(answer) = self.read_to_answer(port)? {
            self.send_or_fail(port, answer)?;
        }
        Ok(())
    }

    /// [`solve`](Self::solve), for a port that comes in two halves.
    ///
    /// ```
    /// let mut solver = bessie_core::Solver::new([0; 64]);
    /// let mut rx: &[u8] = b"5 3 2  3 1 2  1 2\nmore";
    /// let mut sent = [0; 4];
    /// solver.solve_split(&mut rx, &mut &mut sent[..])?;
    /// assert_eq!((&sent, rx), (b"4\n5\n", &b"more"[..]));
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `solve`.
    pub fn solve_split<R: Read, W: Write>(
        &mut self,
        reader: &mut R,
        writer: &mut W,
    ) -> Result<(), StreamError<R::Error, W::Error>> {
        while let Some(answer) = self.read_to_answer(reader)? {
            self.send_or_fail(writer, answer)?;
        }
        Ok(())
    }

    /// Gives `None` when the problem is done.
    fn read_to_answer<R: Read, W>(
        &mut self,
        reader: &mut R,
    ) -> Result<Option<u64>, StreamError<R::Error, W>> {
        if self.parser.is_done() {
            self.reset();
        }
        loop {
            // An event may be left from the last byte. It must come before a read can block.
            let mut event = self.feed(&mut &[][..]);
            while let Ok(None) = event {
                let mut word = [0; WORD_SIZE];
                let (length, last_read) = read_word(reader, &mut word);
                // The bytes that came before a failed read are fed too, so that none is lost.
                event = self.feed(&mut word.get(..length).unwrap_or_default());
                if let Ok(None) = event {
                    match last_read {
                        Ok(ReadOutcome::GoesOn) => {}
                        Ok(ReadOutcome::Ended) => event = self.finish(),
                        Err(error) => {
                            // Only a timeout is known to have lost no byte.
                            if error.kind() != IoKind::TimedOut {
                                self.parser.fail(ErrorKind::ReadFailed);
                            }
                            return Err(StreamError::Read(error));
                        }
                    }
                }
            }
            match event.map_err(StreamError::Input)? {
                Some(Event::Answer { answer, .. }) => return Ok(Some(answer)),
                Some(Event::Done) => return Ok(None),
                _ => {}
            }
        }
    }

    /// A later answer would be glued to the part of this one that got through.
    fn send_or_fail<R, W: Write>(
        &mut self,
        writer: &mut W,
        answer: u64,
    ) -> Result<(), StreamError<R, W::Error>> {
        send(writer, answer).inspect_err(|_| self.parser.fail(ErrorKind::WriteFailed))
    }
}

/// Room for eleven digits and the blank after them. A longer number comes in parts.
const WORD_SIZE: usize = 12;

enum ReadOutcome {
    Ended,
    GoesOn,
}

/// Reads digits and the byte after them, since a whole number is quicker to feed than
/// its bytes. Gives their count, and the outcome of the last read.
fn read_word<R: Read>(reader: &mut R, word: &mut [u8]) -> (usize, Result<ReadOutcome, R::Error>) {
    for (length, byte) in word.iter_mut().enumerate() {
        match retry(|| reader.read(slice::from_mut(byte))) {
            Ok(0) => return (length, Ok(ReadOutcome::Ended)),
            Ok(_) if byte.is_ascii_digit() => {}
            Ok(_) => return (length + 1, Ok(ReadOutcome::GoesOn)),
            Err(error) => return (length, Err(error)),
        }
    }
    (word.len(), Ok(ReadOutcome::GoesOn))
}

fn send<R, W: Write>(writer: &mut W, answer: u64) -> Result<(), StreamError<R, W::Error>> {
    let mut digits = heapless::Vec::<u8, MAX_DIGITS, u8>::new();
    // There is room for any `u64`.
    let _ = for_each_digit(answer, |digit| digits.push(digit));
    // Not `write_all`, which panics on `Ok(0)` and gives up on `Interrupted`.
    for mut rest in [digits.as_slice(), b"\n"] {
        while !rest.is_empty() {
            match retry(|| writer.write(rest)).map_err(StreamError::Write)? {
                0 => return Err(StreamError::WriteZero),
                written => rest = rest.get(written..).unwrap_or_default(),
            }
        }
    }
    retry(|| writer.flush()).map_err(StreamError::Write)
}

fn retry<T, E: embedded_io::Error>(mut operation: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    loop {
        match operation() {
            Err(error) if error.kind() == IoKind::Interrupted => {}
            result => return result,
        }
    }
}

impl<R: fmt::Display, W: fmt::Display> fmt::Display for StreamError<R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the output: {error}"),
            Self::WriteZero => f.write_str("cannot write the output: the writer took no bytes"),
        }
    }
}

impl<R: core::error::Error, W: core::error::Error> core::error::Error for StreamError<R, W> {}
