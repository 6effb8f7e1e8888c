//! The device's side of the protocol.

use core::fmt::{self, Display};

use bessie_core::{Error, Event, Header, Solver, StreamError, max_m};
use embedded_io::{Error as _, ErrorKind, Read, Write};

use crate::checksum::Checksum;
use crate::line::{Unsent, send_answer, send_line};

const NUL: u8 = 0x00;
const CTRL_C: u8 = 0x03;

/// Something for the log. `E` is the port's error.
#[derive(Debug)]
#[non_exhaustive]
pub enum Report<'a, E> {
    /// A problem has begun.
    Begun(Header),
    /// Its last answer is sent.
    Solved,
    /// A Ctrl-C, or the end of the input, came in the middle of it.
    Abandoned,
    /// It is bad, or too large.
    Refused(&'a Error),
    /// A read failed, so the port lost or damaged a byte, or lost its connection. Each failure is
    /// reported.
    Damaged(&'a E),
}

/// Answers problem after problem. With sockets, make one for each connection.
pub struct Server<'a> {
    solver: Solver<&'a mut [u8]>,
    checksum: Checksum,
    state: State,
    max_m: u32,
    allowance: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// `# ready` is still to be said.
    Starting,
    Idle,
    Solving,
    /// After an error, so that the rest of a file is not read as a new problem.
    AwaitingCtrlC,
}

impl<'a> Server<'a> {
    /// `allowance` is how many bytes the port can hold while nothing reads it, which
    /// `# ready` gives as `window=`. It must be at least 32, as senders count on that.
    pub fn new(buffer: &'a mut [u8], allowance: usize) -> Self {
        Self {
            max_m: max_m(buffer.len()),
            solver: Solver::new(buffer),
            checksum: Checksum::new(),
            state: State::Starting,
            allowance,
        }
    }

    /// [`step_block`](Self::step_block) with a block of one byte, for a port whose
    /// `read` waits for a full buffer. It takes several times the work for each byte.
    ///
    /// # Errors
    ///
    /// Those of `step_block`.
    pub fn step<P: Read + Write>(
        &mut self,
        port: &mut P,
        log: impl FnMut(Report<'_, P::Error>),
    ) -> Result<bool, StreamError<P::Error>> {
        self.step_block(port, &mut [0], log)
    }

    /// Says `# ready` if that is due, or else reads once into `block` and acts on all
    /// that came. 32 bytes make a good block, and an empty one counts as one byte.
    ///
    /// Returns `false` at the end of the input, which a UART never has. A problem in hand is then
    /// dropped with an `# error`, whether or not that line can be sent. A query that no blank has
    /// ended may have been cut, and gets no answer.
    ///
    /// The cost is that of [`Solver::feed`]: the step that ends a permutation takes O(M).
    ///
    /// # Errors
    ///
    /// The first failed write, or a read that finds the connection gone: `ConnectionReset`,
    /// `ConnectionAborted`, `NotConnected` or `BrokenPipe`. No problem is then in hand, and input is
    /// ignored until Ctrl-C, as after an `# error`.
    ///
    /// A failed write drops the rest of its block. A Ctrl-C in that rest gets no `# ready`, so its
    /// sender must send another.
    ///
    /// A read that times out or is interrupted does nothing. Any other failed read counts as a lost
    /// byte: `log` gets each, and the sender the first.
    pub fn step_block<P: Read + Write>(
        &mut self,
        port: &mut P,
        block: &mut [u8],
        mut log: impl FnMut(Report<'_, P::Error>),
    ) -> Result<bool, StreamError<P::Error>> {
        // An empty read would pass for the end of the input.
        let block = if block.is_empty() { &mut [0][..] } else { block };
        let sent = if self.state == State::Starting {
            self.start(port)
        } else {
            match port.read(block) {
                Ok(0) => {
                    // The next client's header must not be taken for the rest of this problem.
                    if self.state == State::Solving {
                        log(Report::Abandoned);
                        // The client may be gone. A plain `&str` would link the code that pads it.
                        let _ = self.refuse_here(port, &format_args!("the input ends mid-problem"));
                    }
                    return Ok(false);
                }
                Ok(length) => self.take_block(block.get(..length).unwrap_or(block), port, log),
                Err(error) if has_lost_nothing(error.kind()) => Ok(()),
                Err(error) => {
                    log(Report::Damaged(&error));
                    if has_lost_the_connection(error.kind()) {
                        self.state = State::AwaitingCtrlC;
                        return Err(StreamError::Read(error));
                    }
                    self.refuse_here(port, &error)
                }
            }
        };
        sent.map_err(Unsent::into_stream_error)?;
        Ok(true)
    }

    /// Stops at a failed write. The caller may then turn to another client, so the rest of the
    /// block must not begin a problem.
    #[inline(always)]
    fn take_block<P: Write>(
        &mut self,
        mut rest: &[u8],
        port: &mut P,
        mut log: impl FnMut(Report<'_, P::Error>),
    ) -> Result<(), Unsent<P::Error>> {
        while let [byte, after @ ..] = rest {
            let sent = match (self.state, *byte) {
                (state, CTRL_C) => {
                    rest = after;
                    if state == State::Solving {
                        log(Report::Abandoned);
                    }
                    self.start(port)
                }
                // Boards and adapters send a NUL as they power up.
                (State::AwaitingCtrlC, _) | (State::Idle, NUL) => {
                    rest = after;
                    Ok(())
                }
                (_, byte) => {
                    if byte.is_ascii_graphic() {
                        self.state = State::Solving;
                    }
                    // Until a problem has begun, any byte may be a NUL, so they go one by one.
                    let more = if self.state == State::Solving { before_ctrl_c(after) } else { 0 };
                    let offered = 1 + more;
                    let mut text = rest.get(..offered).unwrap_or_default();
                    let sent = self.take_text(&mut text, port, &mut log);
                    let taken = offered - text.len();
                    rest = rest.get(taken..).unwrap_or_default();
                    sent
                }
            };
            if sent.is_err() {
                // The sender has lost a line.
                self.state = State::AwaitingCtrlC;
                return sent;
            }
        }
        Ok(())
    }

    fn start<P: Write>(&mut self, port: &mut P) -> Result<(), Unsent<P::Error>> {
        self.solver.reset();
        self.checksum = Checksum::new();
        let Self { max_m, allowance, .. } = self;
        let sent = send_line(port, format_args!("# ready max-m={max_m} window={allowance}"));
        self.state = if sent.is_ok() { State::Idle } else { State::AwaitingCtrlC };
        sent
    }

    /// Takes bytes off `text` until it is empty, or its problem has ended.
    fn take_text<P: Write>(
        &mut self,
        text: &mut &[u8],
        port: &mut P,
        mut log: impl FnMut(Report<'_, P::Error>),
    ) -> Result<(), Unsent<P::Error>> {
        loop {
            match self.solver.feed(text) {
                Ok(None) => return Ok(()),
                Ok(Some(Event::Header(header))) => {
                    log(Report::Begun(header));
                    for number in [header.n, header.m.into(), header.q] {
                        self.checksum.add(number);
                    }
                }
                // Read back from the buffer, so that the checksum vouches for what is stored.
                Ok(Some(Event::Shuffle)) => {
                    if let Some(shuffle) = self.solver.shuffle() {
                        self.checksum.add_all(shuffle.positions());
                    }
                }
                Ok(Some(Event::Answer { query, answer, .. })) => {
                    self.checksum.add(query);
                    self.checksum.add(answer);
                    send_answer(port, answer)?;
                }
                Ok(Some(Event::Done)) => {
                    log(Report::Solved);
                    let checksum = self.checksum.value();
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

    /// For a fault of the port, which knows no line of its own.
    fn refuse_here<P: Write>(
        &mut self,
        port: &mut P,
        cause: &dyn Display,
    ) -> Result<(), Unsent<P::Error>> {
        self.refuse(port, &format_args!("line {}: {cause}", self.solver.line()))
    }

    /// Only the first fault is told.
    fn refuse<P: Write>(
        &mut self,
        port: &mut P,
        cause: &dyn Display,
    ) -> Result<(), Unsent<P::Error>> {
        if self.state == State::AwaitingCtrlC {
            return Ok(());
        }
        self.state = State::AwaitingCtrlC;
        send_line(port, format_args!("# error {cause}; press Ctrl-C"))
    }
}

impl fmt::Debug for Server<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut server = f.debug_struct("Server");
        server.field("state", &self.state).field("max_m", &self.max_m).finish_non_exhaustive()
    }
}

fn has_lost_nothing(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::Interrupted | ErrorKind::TimedOut)
}

fn has_lost_the_connection(kind: ErrorKind) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, NotConnected};

    matches!(kind, ConnectionReset | ConnectionAborted | NotConnected | BrokenPipe)
}

fn before_ctrl_c(bytes: &[u8]) -> usize {
    bytes.iter().position(|&byte| byte == CTRL_C).unwrap_or(bytes.len())
}
