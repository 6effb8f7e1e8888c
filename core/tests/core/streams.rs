//! The embedded-io driver, on ports that misbehave.

use bessie_core::StreamError;
use embedded_io::{ErrorKind, ErrorType, Read, Write};

use crate::{SAMPLE, new_solver};

const ANSWERS: &[u8] = b"4\n5\n3\n1\n2\n";

/// Like a UART, it has no end, and takes a byte at a time.
#[derive(Default)]
struct Port {
    input: &'static [u8],
    unflushed: Vec<u8>,
    sent: Vec<u8>,
    calls: usize,
    /// The call that fails, and how.
    fault: Option<(usize, ErrorKind)>,
}

impl Port {
    fn new(input: &'static str, fault: Option<(usize, ErrorKind)>) -> Self {
        Self { input: input.as_bytes(), fault, ..Self::default() }
    }

    fn count_call(&mut self) -> Result<(), ErrorKind> {
        self.calls += 1;
        self.fault.filter(|&(call, _)| call == self.calls).map_or(Ok(()), |(_, kind)| Err(kind))
    }
}

impl ErrorType for Port {
    type Error = ErrorKind;
}

impl Read for Port {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        assert_eq!(self.unflushed, [], "it would block with answers unsent");
        assert_ne!(self.input, [], "it would block for ever");
        self.count_call()?;
        Ok(self.input.read(buffer).unwrap())
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.count_call()?;
        self.unflushed.push(bytes[0]);
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.count_call()?;
        self.sent.append(&mut self.unflushed);
        Ok(())
    }
}

fn calls_for_the_sample() -> usize {
    let mut port = Port::new(SAMPLE, None);
    new_solver().solve(&mut port).unwrap();
    assert_eq!(port.sent, ANSWERS);
    port.calls
}

#[test]
fn problems_back_to_back_lose_no_byte() {
    let mut port = Port::new("100 3 1 3 1 2 1\r\n1 1 0 1\n5 3 1 3 1 2 2\nrest", None);
    let mut solver = new_solver();
    for (sent, unread) in [("99\n", 27), ("99\n", 18), ("99\n5\n", 4)] {
        solver.solve(&mut port).unwrap();
        assert_eq!((&port.sent[..], port.input.len()), (sent.as_bytes(), unread));
    }
}

#[test]
fn an_interruption_at_any_call_is_retried() {
    for call in 1..=calls_for_the_sample() {
        let mut port = Port::new(SAMPLE, Some((call, ErrorKind::Interrupted)));
        assert_eq!(new_solver().solve(&mut port), Ok(()));
        assert_eq!(port.sent, ANSWERS);
    }
}

#[test]
fn a_failure_at_any_call_comes_back() {
    let mut failed_reads = 0;
    for call in 1..=calls_for_the_sample() {
        let (mut port, mut solver) =
            (Port::new(SAMPLE, Some((call, ErrorKind::Other))), new_solver());
        match solver.solve(&mut port).unwrap_err() {
            StreamError::Read(ErrorKind::Other) => {
                failed_reads += 1;
                assert_eq!((solver.solve(&mut port), &port.sent[..]), (Ok(()), ANSWERS));
            }
            error => {
                assert_eq!(error, StreamError::Write(ErrorKind::Other));
                assert!(ANSWERS.starts_with(&port.sent));
            }
        }
    }
    assert_eq!(failed_reads, SAMPLE.len());
}

#[test]
fn an_end_at_any_byte_keeps_the_answers_before_it() {
    for end in 0..=SAMPLE.len() {
        let mut sent = Vec::new();
        let result = new_solver().solve_split(&mut &SAMPLE.as_bytes()[..end], &mut sent);
        assert_eq!(result.is_ok(), end >= SAMPLE.len() - 1, "{end}");
        assert_eq!(sent, ANSWERS[..end.saturating_sub(12).next_multiple_of(2)], "{end}");
    }
}

#[test]
fn a_writer_that_takes_nothing_is_an_error() {
    struct Stuck;
    impl ErrorType for Stuck {
        type Error = ErrorKind;
    }
    impl Write for Stuck {
        fn write(&mut self, _: &[u8]) -> Result<usize, ErrorKind> {
            Ok(0)
        }
        fn flush(&mut self) -> Result<(), ErrorKind> {
            Ok(())
        }
    }
    let error = new_solver().solve_split(&mut SAMPLE.as_bytes(), &mut Stuck).unwrap_err();
    assert_eq!(error.to_string(), "cannot write the output: the writer took no bytes");
}

#[test]
fn errors_show_their_cause() {
    let show = |error: StreamError<&str>| error.to_string();
    assert_eq!(show(StreamError::Read("overrun")), "cannot read the input: overrun");
    assert_eq!(show(StreamError::Write("unplugged")), "cannot write the output: unplugged");
    let error = new_solver().solve(&mut Port::new("0 ", None)).unwrap_err();
    assert_eq!(error.to_string(), "line 1: N is 0; it must be at least 1");
}
