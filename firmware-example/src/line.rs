//! Formats a line straight into a port.

use core::fmt;

use bessie_core::StreamError;
use embedded_io::{Error as _, ErrorKind, Write};

/// Not `write_fmt`, which panics on a write of 0 bytes and gives up on `Interrupted`.
pub fn send_line<P: Write>(
    port: &mut P,
    text: fmt::Arguments,
) -> Result<(), StreamError<P::Error>> {
    let mut line = Line { port, outcome: Ok(()) };
    // The cause of a failure is in `outcome`.
    let _ = fmt::write(&mut line, format_args!("{text}\r\n"));
    line.outcome?;
    loop {
        match port.flush() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            flushed => return flushed.map_err(StreamError::Write),
        }
    }
}

struct Line<'a, P: Write> {
    port: &'a mut P,
    outcome: Result<(), StreamError<P::Error>>,
}

impl<P: Write> fmt::Write for Line<'_, P> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut rest = text.as_bytes();
        while !rest.is_empty() && self.outcome.is_ok() {
            match self.port.write(rest) {
                Ok(0) => self.outcome = Err(StreamError::WriteZero),
                Ok(written) => rest = rest.get(written..).unwrap_or_default(),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.outcome = Err(StreamError::Write(error)),
            }
        }
        self.outcome.as_ref().map_or(Err(fmt::Error), |()| Ok(()))
    }
}
