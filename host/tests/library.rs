//! The library, on readers and writers that misbehave.

use std::cell::RefCell;
use std::io::{self, ErrorKind, Read, Write};

use bessie::{Error, Options};

const SAMPLE: &[u8] = b"5 3 5\n3\n1\n2\n1\n2\n3\n4\n5\n";
const ANSWERS: &[u8] = b"4\n5\n3\n1\n2\n";

/// Moves a byte at a time, and fails once, before the byte at `fault.0`.
struct Flaky<T> {
    inner: T,
    moved: usize,
    fault: Option<(usize, ErrorKind)>,
}

fn flaky<T>(inner: T, at: usize, kind: ErrorKind) -> Flaky<T> {
    Flaky { inner, moved: 0, fault: Some((at, kind)) }
}

impl<T> Flaky<T> {
    fn pass(&mut self, transfer: impl FnOnce(&mut T) -> io::Result<usize>) -> io::Result<usize> {
        match self.fault.take_if(|(at, _)| *at == self.moved) {
            Some((_, ErrorKind::WriteZero)) => Ok(0),
            Some((_, kind)) => Err(kind.into()),
            None => transfer(&mut self.inner).inspect(|length| self.moved += length),
        }
    }
}

impl Read for Flaky<&[u8]> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.pass(|text| text.take(1).read(buffer))
    }
}

impl Write for Flaky<Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pass(|written| written.write(&bytes[..1]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn utf_16() -> Vec<u8> {
    [0xff, 0xfe].into_iter().chain(SAMPLE.iter().flat_map(|&byte| [byte, 0])).collect()
}

#[test]
fn a_failed_read_at_any_byte_keeps_the_answers_before_it() {
    for at in 0..=SAMPLE.len() {
        let mut answers = Vec::new();
        let outcome = bessie::solve(flaky(SAMPLE, at, ErrorKind::TimedOut), &mut answers);
        assert!(matches!(outcome, Err(Error::Read(error)) if error.kind() == ErrorKind::TimedOut));
        assert_eq!(answers, ANSWERS[..at.saturating_sub(12) / 2 * 2], "{at}");
    }
}

#[test]
fn a_failed_or_empty_write_at_any_byte_is_an_error() {
    for at in 0..ANSWERS.len() {
        for kind in [ErrorKind::StorageFull, ErrorKind::WriteZero] {
            let mut output = flaky(Vec::new(), at, kind);
            let outcome = bessie::solve(SAMPLE, &mut output);
            assert!(matches!(outcome, Err(Error::Write(error)) if error.kind() == kind));
            assert!(ANSWERS.starts_with(&output.inner));
        }
    }
}

#[test]
fn an_interruption_at_any_byte_changes_nothing() {
    for text in [SAMPLE, &utf_16(), &[b"\xef\xbb\xbf", SAMPLE].concat()] {
        for at in 0..=text.len() {
            let mut output = flaky(Vec::new(), at % ANSWERS.len(), ErrorKind::Interrupted);
            bessie::solve(flaky(text, at, ErrorKind::Interrupted), &mut output).unwrap();
            assert_eq!(output.inner, ANSWERS, "{at}");
        }
    }
}

/// Like a judge that sends each query only once it has the last answer.
#[derive(Default)]
struct Judge {
    lines_sent: usize,
    unflushed: Vec<u8>,
    received: Vec<u8>,
}

struct End<'a>(&'a RefCell<Judge>);

impl Read for End<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut judge = self.0.borrow_mut();
        let Some(mut line) =
            [&b"5"[..], b" 3", b" 2 3 1 2 ", b"1\n", b"2\n"].get(judge.lines_sent).copied()
        else {
            panic!("it would wait for ever");
        };
        assert_eq!(judge.received, if line == b"2\n" { &b"4\n"[..] } else { b"" });
        judge.lines_sent += 1;
        line.read(buffer)
    }
}

impl Write for End<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().unflushed.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let Judge { unflushed, received, .. } = &mut *self.0.borrow_mut();
        received.append(unflushed);
        Ok(())
    }
}

#[test]
fn answers_are_flushed_before_a_read() {
    let judge = RefCell::default();
    Options::new().interactive(true).read(End(&judge)).unwrap().write_answers(End(&judge)).unwrap();
    assert_eq!(judge.borrow().received, b"4\n5\n");
}

#[test]
fn a_reader_repeats_an_error_of_the_text() {
    let mut reader = Options::new().read(&b"5 3 1  3 1 2  9 "[..]).unwrap();
    for _ in 0..2 {
        assert!(matches!(reader.next_answer(), Err(Error::Input(_))));
        assert!(matches!(reader.shuffle(), Err(Error::Input(_))));
    }
}

#[test]
fn a_reader_gives_up_its_shuffle_whether_or_not_it_has_read_it() {
    for answers_before in [0, 2, 6] {
        let mut reader = Options::new().read(SAMPLE).unwrap();
        for _ in 0..answers_before {
            reader.next_answer().unwrap();
        }
        let kept = reader.into_shuffle().unwrap();
        assert!(kept.shuffle().deal(5).unwrap().cards().eq([4, 5, 3, 1, 2]));
    }
}

#[test]
fn too_little_memory_is_told_by_the_call_that_reads_the_permutation() {
    let reader = Options::new().memory(6).read(SAMPLE).unwrap();
    let message = reader.into_shuffle().unwrap_err().to_string();
    assert_eq!(message, "line 1: M (3) is too large for a buffer of 6 bytes; it needs 7 bytes");
}
