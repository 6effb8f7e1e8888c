//! Writes a line straight into a port.
//!
//! Not by `write_all` or `write_fmt`, which panic on a write of 0 bytes and give up on
//! `Interrupted`.

use core::fmt;

use bessie_core::StreamError;
use embedded_io::{Error as _, ErrorKind, Write};

/// Why a line was not sent. It takes far less stack than the [`StreamError`] that it becomes.
pub enum Unsent<E> {
    Failed(E),
    TookNothing,
}

impl<E> Unsent<E> {
    pub fn into_stream_error(self) -> StreamError<E> {
        match self {
            Self::Failed(error) => StreamError::Write(error),
            Self::TookNothing => StreamError::WriteZero,
        }
    }
}

pub fn send_line<P: Write>(port: &mut P, text: fmt::Arguments) -> Result<(), Unsent<P::Error>> {
    let mut line = Line { port, outcome: Ok(()) };
    // The cause of a failure is in `outcome`.
    let _ = fmt::write(&mut line, text);
    line.end()
}

// Inlined, it would slow the handling of every byte.
#[inline(never)]
pub fn send_answer<P: Write>(port: &mut P, answer: u64) -> Result<(), Unsent<P::Error>> {
    // `core::fmt` divides a `u64`, which a 32-bit processor does in software.
    let Ok(small) = u32::try_from(answer) else { return send_line(port, format_args!("{answer}")) };
    let mut line = Line { port, outcome: Ok(()) };
    line.put(itoa::Buffer::new().format(small).as_bytes());
    line.end()
}

struct Line<'a, P: Write> {
    port: &'a mut P,
    outcome: Result<(), Unsent<P::Error>>,
}

impl<P: Write> Line<'_, P> {
    fn put(&mut self, mut rest: &[u8]) {
        while !rest.is_empty() && self.outcome.is_ok() {
            match self.port.write(rest) {
                Ok(0) => self.outcome = Err(Unsent::TookNothing),
                Ok(written) => rest = rest.get(written..).unwrap_or_default(),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.outcome = Err(Unsent::Failed(error)),
            }
        }
    }

    fn end(mut self) -> Result<(), Unsent<P::Error>> {
        self.put(b"\r\n");
        self.outcome?;
        loop {
            match self.port.flush() {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                flushed => return flushed.map_err(Unsent::Failed),
            }
        }
    }
}

impl<P: Write> fmt::Write for Line<'_, P> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text.as_bytes());
        if self.outcome.is_ok() { Ok(()) } else { Err(fmt::Error) }
    }
}
