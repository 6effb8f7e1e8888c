//! `bessie check`: someone's answers against the right ones.

use std::io::{BufRead, Read, Write};

use bessie_core::Numbers;

use super::args::{self, Check};
use super::failure::Failure;
use super::input::Input;
use super::magic;
use super::output::print;
use crate::Error;
use crate::decode::decode;

/// Longer than any answer.
const MAX_DIGITS: usize = 22;

pub fn run(args: &Check) -> Result<(), Failure> {
    let input = Input::open(&Some(&args.input))?;
    let output = Input::open(&Some(&args.output))?;
    // A regular file that is opened by name gets a reader of its own. A stream cannot.
    let are_both_standard_input = input.is_standard_input()? && output.is_standard_input()?;
    let is_one_stream = are_both_standard_input && !input.is_regular_file()?;
    if is_one_stream || (input.is_dash() && output.is_dash()) {
        args::refuse_usage(Some("check"), "INPUT and OUTPUT cannot both be standard input");
    }
    let mut reader = input.read_header()?;
    let q = reader.header().q;
    let mut answers = decode(&output);
    let mut numbers = Numbers::new();

    let mut query = 0_u64;
    while let Some((position, card)) = reader.next_answer().map_err(|error| input.blame(error))? {
        query += 1;
        let cause = match next_word(&mut answers, &mut numbers) {
            // Judges compare words, not values, so `04` is not `4`.
            Ok(Some(given)) if given == card.to_string() => continue,
            Ok(Some(given)) => format!("{given} was given, but the card is {card}"),
            Ok(None) => {
                let cause = format!("answers are missing: it ends after {} of {q}", query - 1);
                return Err(output.fault(cause));
            }
            Err(Error::Input(error)) if !magic::is_an_index(&error) => error.to_string(),
            Err(error) => return Err(output.blame(error)),
        };
        return Err(output.fault(format_args!("query {query} (position {position}): {cause}")));
    }
    match next_word(&mut answers, &mut numbers).map_err(|error| output.blame(error))? {
        Some(extra) => {
            let cause = format!("there are extra answers: {extra} follows the {q} expected");
            Err(output.fault(cause))
        }
        None => print(|output| writeln!(output, "right: {q} of {q}")),
    }
}

/// The next number, as it was written.
fn next_word(text: &mut impl BufRead, numbers: &mut Numbers) -> Result<Option<String>, Error> {
    loop {
        let byte = text.bytes().next().transpose().map_err(Error::Read)?;
        // No blank need follow the last number.
        let number = numbers.push(byte.unwrap_or(b' '))?;
        let spelling = numbers.spelling().as_bytes();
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
