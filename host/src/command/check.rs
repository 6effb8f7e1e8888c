//! `bessie check`: someone's answers against the right ones.

use std::io::{Read, Write};

use bessie_core::Numbers;

use super::args::{self, Check};
use super::failure::Failure;
use super::input::Input;
use super::magic;
use super::output::print;
use crate::Error;
use crate::decode::{Text, decode};

/// Longer than any answer.
const MAX_DIGITS: usize = 22;

pub fn run(args: &Check) -> Result<(), Failure> {
    let open = |path| Input::open(&Some(path));
    let input = open(&args.input)?;
    let output = open(&args.output)?;
    let expected = args.expected.as_ref().map(open).transpose()?;

    refuse_shared_stream(&input, &output, "INPUT and OUTPUT")?;
    let mut files = vec![Answers::new(&output)];
    // Judges differ on which of the two is the submission, so neither is trusted.
    if let Some(expected) = &expected {
        refuse_shared_stream(&input, expected, "INPUT and EXPECTED")?;
        refuse_shared_stream(&output, expected, "OUTPUT and EXPECTED")?;
        files.push(Answers::new(expected));
    }

    let mut reader = input.read_header()?;
    let q = reader.header().q;
    while let Some((position, card)) = reader.next_answer().map_err(|error| input.blame(error))? {
        for answers in &mut files {
            answers.check_next(position, card, q)?;
        }
    }
    for answers in &mut files {
        answers.check_end(q)?;
    }
    print(|output| writeln!(output, "right: {q} of {q}"))
}

fn refuse_shared_stream(first: &Input, second: &Input, names: &str) -> Result<(), Failure> {
    // A regular file that is opened by name gets a reader of its own. A stream cannot.
    let are_both_standard_input = first.is_standard_input()? && second.is_standard_input()?;
    let is_one_stream = are_both_standard_input && !first.is_regular_file()?;
    if is_one_stream || (first.is_dash() && second.is_dash()) {
        args::refuse_usage(Some("check"), &format!("{names} cannot both be standard input"));
    }
    Ok(())
}

/// A file of answers, as far as it has been checked.
struct Answers<'a> {
    file: &'a Input,
    text: Text<&'a Input>,
    numbers: Numbers,
    right_so_far: u64,
}

impl<'a> Answers<'a> {
    fn new(file: &'a Input) -> Self {
        Self { file, text: decode(file), numbers: Numbers::new(), right_so_far: 0 }
    }

    fn check_next(&mut self, position: u64, card: u64, q: u64) -> Result<(), Failure> {
        let cause = match self.next_word() {
            // Judges compare words, not values, so `04` is not `4`.
            Ok(Some(given)) if given == card.to_string() => {
                self.right_so_far += 1;
                return Ok(());
            }
            Ok(Some(given)) => format!("{given} was given, but the card is {card}"),
            Ok(None) => {
                let count = self.right_so_far;
                let cause = format!("answers are missing: it ends after {count} of {q}");
                return Err(self.file.fault(cause));
            }
            Err(Error::Input(error)) if !magic::is_an_index(&error) => error.to_string(),
            Err(error) => return Err(self.file.blame(error)),
        };
        let query = self.right_so_far + 1;
        Err(self.file.fault(format_args!("query {query} (position {position}): {cause}")))
    }

    fn check_end(&mut self, q: u64) -> Result<(), Failure> {
        match self.next_word().map_err(|error| self.file.blame(error))? {
            Some(extra) => {
                let cause = format!("there are extra answers: {extra} follows the {q} expected");
                Err(self.file.fault(cause))
            }
            None => Ok(()),
        }
    }

    /// The next number, as it was written.
    fn next_word(&mut self) -> Result<Option<String>, Error> {
        loop {
            let byte = self.text.by_ref().bytes().next().transpose().map_err(Error::Read)?;
            // No blank need follow the last number.
            let number = self.numbers.push(byte.unwrap_or(b' '))?;
            let spelling = self.numbers.spelling().as_bytes();
            if number.is_some() {
                return Ok(Some(spelling.escape_ascii().to_string()));
            }
            // Leading zeros could go on for ever.
            if spelling.len() > MAX_DIGITS {
                return Ok(Some(format!("{}...", spelling.escape_ascii())));
            }
            if byte.is_none() {
                return Ok(None);
            }
        }
    }
}
