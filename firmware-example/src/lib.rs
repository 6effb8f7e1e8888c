//! The serve loop: problems in and answers out, over any embedded-io port.
//!
//! It knows nothing of boards or of logging, so it runs on the host too. The
//! protocol is in the repository's `docs/protocol.md`.
//!
//! ```
//! use bessie_firmware::Server;
//! use core::convert::Infallible;
//!
//! /// A mock, with what it will receive and what it has sent.
//! struct Uart(&'static [u8], Vec<u8>);
//!
//! impl embedded_io::ErrorType for Uart {
//!     type Error = Infallible;
//! }
//! impl embedded_io::Read for Uart {
//!     fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
//!         self.0.read(buffer)
//!     }
//! }
//! impl embedded_io::Write for Uart {
//!     fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
//!         self.1.extend(bytes);
//!         Ok(bytes.len())
//!     }
//!     fn flush(&mut self) -> Result<(), Infallible> {
//!         Ok(())
//!     }
//! }
//!
//! let mut uart = Uart(b"5 3 2  3 1 2  1 2\r", Vec::new());
//! let mut buffer = [0; bessie_core::min_buffer_size(1000)];
//! let mut server = Server::new(&mut buffer, 255);
//! while server.step(&mut uart, |report| println!("{report:?}"))? {}
//! assert!(uart.1.starts_with(b"# ready max-m=1000 window=255\r\n4\r\n5\r\n# done crc32="));
//! # Ok::<(), bessie_core::StreamError<Infallible>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, clippy::missing_errors_doc)]

mod line;

use core::fmt::Display;

use bessie_core::{Error, Event, Header, Solver, StreamError, max_m};
use crc::{CRC_32_ISO_HDLC, Crc, Digest};
use embedded_io::ErrorKind::{Interrupted, TimedOut};
use embedded_io::{Error as _, Read, Write};

use crate::line::send_line;

const CTRL_C: u8 = 0x03;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Something for the log. `E` is the port's error.
#[derive(Debug)]
#[non_exhaustive]
pub enum Report<'a, E> {
    /// A problem has begun.
    Begun(Header),
    /// Its last answer is sent.
    Solved,
    /// A Ctrl-C came in the middle of it.
    Abandoned,
    /// It is bad, or too large.
    Refused(&'a Error),
    /// The port lost or damaged a byte.
    Damaged(&'a E),
}

/// Answers problem after problem.
pub struct Server<'a> {
    solver: Solver<&'a mut [u8]>,
    checksum: Digest<'static, u32>,
    state: State,
    max_m: u32,
    window: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// `# ready` is still to be said.
    Starting,
    Idle,
    Solving,
    /// After an error, so that the rest of a file is not read as a new problem.
    AwaitingCtrlC,
}

impl<'a> Server<'a> {
    /// `window` is how many bytes the port can hold while nothing reads it. It
    /// must be at least 32, the least that a sender may count on.
    pub fn new(buffer: &'a mut [u8], window: usize) -> Self {
        Self {
            max_m: max_m(buffer.len()),
            solver: Solver::new(buffer),
            checksum: CRC.digest(),
            state: State::Starting,
            window,
        }
    }

    /// Says `# ready` if that is due, or else waits for one byte and acts on it.
    ///
    /// Returns `false` at the end of the input, which a UART never has. The cost
    /// is that of [`Solver::feed`].
    ///
    /// # Errors
    ///
    /// Only those of writing. Input is then ignored until Ctrl-C, as after an
    /// `# error`. A read that times out or is interrupted does nothing. Any other
    /// failed read counts as a lost byte, which the sender is told of.
    pub fn step<P: Read + Write>(
        &mut self,
        port: &mut P,
        mut log: impl FnMut(Report<'_, P::Error>),
    ) -> Result<bool, StreamError<P::Error>> {
        let mut byte = [0];
        let sent = match self.state {
            State::Starting => self.start(port),
            state => match (port.read(&mut byte), byte) {
                (Ok(0), _) => return Ok(false),
                (Ok(_), [CTRL_C]) => {
                    if state == State::Solving {
                        log(Report::Abandoned);
                    }
                    self.start(port)
                }
                _ if state == State::AwaitingCtrlC => Ok(()),
                // Boards and adapters send one as they power up.
                (Ok(_), [0]) if state == State::Idle => Ok(()),
                (Ok(_), [byte]) => self.take(byte, port, log),
                (Err(error), _) if matches!(error.kind(), Interrupted | TimedOut) => Ok(()),
                (Err(error), _) => {
                    log(Report::Damaged(&error));
                    self.refuse(port, &format_args!("line {}: {error}", self.solver.line()))
                }
            },
        };
        sent.map(|()| true).inspect_err(|_| self.state = State::AwaitingCtrlC)
    }

    fn start<P: Write>(&mut self, port: &mut P) -> Result<(), StreamError<P::Error>> {
        self.solver.reset();
        self.checksum = CRC.digest();
        self.state = State::Idle;
        send_line(port, format_args!("# ready max-m={} window={}", self.max_m, self.window))
    }

    fn take<P: Write>(
        &mut self,
        byte: u8,
        port: &mut P,
        mut log: impl FnMut(Report<'_, P::Error>),
    ) -> Result<(), StreamError<P::Error>> {
        if byte.is_ascii_graphic() {
            self.state = State::Solving;
        }
        let mut input = &[byte][..];
        loop {
            match self.solver.feed(&mut input) {
                Ok(None) => return Ok(()),
                Ok(Some(Event::Header(header))) => {
                    log(Report::Begun(header));
                    sum(&mut self.checksum, [header.n, header.m.into(), header.q]);
                }
                // Read back from the buffer, so that the checksum vouches for what is stored.
                Ok(Some(Event::Shuffle)) => {
                    if let Some(shuffle) = self.solver.shuffle() {
                        sum(&mut self.checksum, shuffle.positions().map(u64::from));
                    }
                }
                Ok(Some(Event::Answer { query, answer, .. })) => {
                    sum(&mut self.checksum, [query, answer]);
                    send_line(port, format_args!("{answer}"))?;
                }
                Ok(Some(Event::Done)) => {
                    log(Report::Solved);
                    let checksum = self.checksum.clone().finalize();
                    send_line(port, format_args!("# done crc32={checksum:08x}"))?;
                    return self.start(port);
                }
                Ok(Some(_)) => {}
                Err(error) => {
                    log(Report::Refused(&error));
                    return self.refuse(port, &error);
                }
            }
        }
    }

    fn refuse<P: Write>(
        &mut self,
        port: &mut P,
        cause: &dyn Display,
    ) -> Result<(), StreamError<P::Error>> {
        self.state = State::AwaitingCtrlC;
        send_line(port, format_args!("# error {cause}; press Ctrl-C"))
    }
}

fn sum(checksum: &mut Digest<'_, u32>, numbers: impl IntoIterator<Item = u64>) {
    numbers.into_iter().for_each(|number| checksum.update(&number.to_le_bytes()));
}
