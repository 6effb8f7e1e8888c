//! The input format of docs/input.md, read a word at a time from a whole text.
#![allow(dead_code, reason = "the tests and the fuzz targets each use a part")]

use bessie_core::{Error, ErrorKind, MAX_M, MAX_N, min_buffer_size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    BufferTooSmall,
    OutOfRange,
    DeckTooSmall,
    Repeated,
    BadText,
    Missing,
    Extra,
}

const MARKS: [&str; 5] = ["\u{200b}", "\u{200c}", "\u{200d}", "\u{2060}", "\u{feff}"];

/// With its line, or 0.
pub type Fault = (Cause, u64);

/// The product's error in these terms. Its message must be short and printable.
pub fn fault_of(error: &Error) -> Fault {
    let message = error.to_string();
    assert!(message.len() < 300 && message.bytes().all(|byte| matches!(byte, b' '..=b'~')));
    let cause = match error.kind() {
        ErrorKind::BufferTooSmall { .. } => Cause::BufferTooSmall,
        ErrorKind::OutOfRange { .. } => Cause::OutOfRange,
        ErrorKind::DeckTooSmall { .. } => Cause::DeckTooSmall,
        ErrorKind::Repeated { .. } => Cause::Repeated,
        ErrorKind::NotANumber { .. } | ErrorKind::TextAfterCtrlZ => Cause::BadText,
        ErrorKind::ExtraQuery { .. } => Cause::Extra,
        _ => Cause::Missing,
    };
    (cause, error.line().unwrap_or(0))
}

/// As much of a problem as was good.
#[derive(Default)]
pub struct Problem {
    pub n: u64,
    pub destinations: Vec<u32>,
    pub queries: Vec<u64>,
}

impl Problem {
    pub fn cards_at(&self, queries: &[u64]) -> Vec<u64> {
        if queries.is_empty() {
            return Vec::new();
        }
        crate::model::by_squaring(self.n, &self.destinations, queries)
    }
}

/// A file: one problem, and nothing after it.
pub fn read_file(text: &[u8], buffer_size: usize) -> (Problem, Result<(), Fault>) {
    let text = [text, b" "].concat();
    let mut problem = Problem::default();
    let mut words = Words { rest: &text, line: 1, word_line: 0, after_ctrl_z: false };
    let outcome = words.problem(&mut problem, buffer_size).and_then(|()| match words.number() {
        Err((Cause::Missing, _)) => Ok(()),
        Ok(_) | Err((Cause::OutOfRange, _)) => Err((Cause::Extra, words.word_line)),
        Err(fault) => Err(fault),
    });
    (problem, outcome)
}

/// Takes a problem off a stream. Lines count from its header.
pub fn read_next(text: &mut &[u8], buffer_size: usize) -> (Problem, Result<(), Fault>) {
    while let Some(length) = blank_or_mark(text) {
        *text = &text[length..];
    }
    let mut words = Words { rest: text, line: 1, word_line: 0, after_ctrl_z: false };
    let mut problem = Problem::default();
    let outcome = words.problem(&mut problem, buffer_size);
    *text = words.rest;
    (problem, outcome)
}

struct Words<'a> {
    rest: &'a [u8],
    line: u64,
    word_line: u64,
    after_ctrl_z: bool,
}

impl Words<'_> {
    fn problem(&mut self, problem: &mut Problem, buffer_size: usize) -> Result<(), Fault> {
        problem.n = self.up_to(MAX_N)?;
        let m = self.up_to(MAX_M.into())?;
        self.require(m <= problem.n, Cause::DeckTooSmall)?;
        let q = self.number()?;
        self.require(min_buffer_size(m as u32) <= buffer_size, Cause::BufferTooSmall)?;
        for _ in 0..m {
            let destination = self.up_to(m)? as u32;
            self.require(!problem.destinations.contains(&destination), Cause::Repeated)?;
            problem.destinations.push(destination);
        }
        for _ in 0..q {
            problem.queries.push(self.up_to(problem.n)?);
        }
        Ok(())
    }

    fn require(&self, holds: bool, cause: Cause) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err((cause, self.word_line)) }
    }

    fn up_to(&mut self, max: u64) -> Result<u64, Fault> {
        let number = self.number()?;
        self.require((1..=max).contains(&number), Cause::OutOfRange).map(|()| number)
    }

    fn number(&mut self) -> Result<u64, Fault> {
        while let Some(length) = blank_or_mark(self.rest) {
            self.skip(length);
        }
        let end = (0..self.rest.len()).find(|&i| blank(&self.rest[i..]).is_some());
        let word = self.rest.split_off(..end.ok_or((Cause::Missing, 0))?).unwrap();
        self.word_line = self.line;
        let mut word = word;
        while let Some(before) = MARKS.iter().find_map(|mark| word.strip_suffix(mark.as_bytes())) {
            word = before;
        }
        let word = word.strip_prefix(b"+").unwrap_or(word);
        let digits = &word[..word.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        let number = str::from_utf8(digits).unwrap().parse();
        self.require(digits.is_empty() || number.is_ok(), Cause::OutOfRange)?;
        self.require(number.is_ok() && digits == word && !self.after_ctrl_z, Cause::BadText)?;
        self.skip(blank(self.rest).unwrap());
        Ok(number.unwrap())
    }

    fn skip(&mut self, length: usize) {
        let blank = self.rest.split_off(..length).unwrap();
        self.line += u64::from(matches!(blank, b"\r\n" | b"\r\0" | b"\r" | b"\n"));
        self.after_ctrl_z |= blank == b"\x1a";
    }
}

/// The length of the blank that `text` starts with.
fn blank(text: &[u8]) -> Option<usize> {
    let first = text[..text.len().min(3)].utf8_chunks().next()?.valid().chars().next()?;
    let is_blank = first.is_whitespace() || first == '\x1a';
    is_blank.then_some(if matches!(text, [b'\r', b'\n' | 0, ..]) { 2 } else { first.len_utf8() })
}

fn blank_or_mark(text: &[u8]) -> Option<usize> {
    blank(text).or(MARKS.iter().any(|mark| text.starts_with(mark.as_bytes())).then_some(3))
}
