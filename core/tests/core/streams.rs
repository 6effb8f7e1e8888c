//! The embedded-io driver, on ports that misbehave.

use bessie_core::ErrorKind::{ReadFailed, WriteFailed};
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
    /// The call that fails, and how. A read then loses its byte, unless it is only too early.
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
        self.count_call().inspect_err(|kind| {
            if !matches!(kind, ErrorKind::Interrupted | ErrorKind::TimedOut) {
                self.input = &self.input[1..];
            }
        })?;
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

/// Two problems whose numbers are still good with a digit lost.
const TWO_PROBLEMS: &str = "100 3 2  3 1 2  12 34\n250 3 1  3 1 2  17\n";
const THEIR_ANSWERS: &[u8] = b"89\n67\n234\n";

fn calls_for(text: &'static str, answers: &[u8]) -> usize {
    let (mut port, mut solver) = (Port::new(text, None), new_solver());
    while !port.input.is_empty() {
        solver.solve(&mut port).unwrap();
    }
    assert_eq!(port.sent, answers);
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
fn the_longest_answers_are_sent_whole() {
    let mut port = Port::new("1000000000000000000 1 2  1  1 2\n", None);
    assert_eq!(new_solver().solve(&mut port), Ok(()));
    assert_eq!(port.sent, b"1000000000000000000\n999999999999999999\n");
}

#[test]
fn an_interruption_at_any_call_is_retried() {
    for call in 1..=calls_for(SAMPLE, ANSWERS) {
        let mut port = Port::new(SAMPLE, Some((call, ErrorKind::Interrupted)));
        assert_eq!(new_solver().solve(&mut port), Ok(()));
        assert_eq!(port.sent, ANSWERS);
    }
}

#[test]
fn a_caller_that_ignores_a_failure_at_any_call_never_sends_a_wrong_answer() {
    for kind in [ErrorKind::Other, ErrorKind::TimedOut] {
        let mut failed_reads = 0;
        for call in 1..=calls_for(TWO_PROBLEMS, THEIR_ANSWERS) {
            let (mut port, mut solver) =
                (Port::new(TWO_PROBLEMS, Some((call, kind))), new_solver());
            let failure = (0..2).find_map(|_| solver.solve(&mut port).err()).unwrap();
            failed_reads += usize::from(failure == StreamError::Read(kind));
            let cause = match failure {
                StreamError::Read(ErrorKind::TimedOut) => {
                    while !port.input.is_empty() {
                        solver.solve(&mut port).unwrap();
                    }
                    assert_eq!(port.sent, THEIR_ANSWERS);
                    continue;
                }
                StreamError::Read(ErrorKind::Other) => ReadFailed,
                _ => {
                    assert_eq!(failure, StreamError::Write(kind));
                    WriteFailed
                }
            };
            for _ in 0..3 {
                let later = solver.solve(&mut port);
                assert!(matches!(later, Err(StreamError::Input(error)) if *error.kind() == cause));
            }
            assert_eq!(port.calls, call, "the port was used after its failure");
            assert!(THEIR_ANSWERS.starts_with(&[port.sent, port.unflushed].concat()));

            solver.reset();
            let mut port = Port::new(SAMPLE, None);
            assert_eq!((solver.solve(&mut port), &port.sent[..]), (Ok(()), ANSWERS));
        }
        assert_eq!(failed_reads, TWO_PROBLEMS.len());
    }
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
    let (mut solver, mut input) = (new_solver(), SAMPLE.as_bytes());
    let mut message = || solver.solve_split(&mut input, &mut Stuck).unwrap_err().to_string();
    assert_eq!(message(), "cannot write the output: the writer took no bytes");
    assert_eq!(message(), "an earlier write failed, so an answer may be lost");
}

#[test]
fn errors_show_their_cause() {
    let show = |error: StreamError<&str>| error.to_string();
    assert_eq!(show(StreamError::Read("overrun")), "cannot read the input: overrun");
    assert_eq!(show(StreamError::Write("unplugged")), "cannot write the output: unplugged");
    let error = new_solver().solve(&mut Port::new("0 ", None)).unwrap_err();
    assert_eq!(error.to_string(), "line 1: N is 0; it must be at least 1");
    assert_eq!(ReadFailed.to_string(), "an earlier read failed, so a byte may be lost");
}
