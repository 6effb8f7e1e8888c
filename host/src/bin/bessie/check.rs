//! `bessie check`: someone's answers against the right ones.

use std::io::{self, BufRead, BufReader, Bytes, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use crate::args::{self, Check};
use crate::failure::{Failure, quote};
use crate::files::{self, Input};

/// Longer than any answer, and than what `quote` shows.
const MAX_WORD: usize = 64;

pub fn run(args: &Check) -> Result<(), Failure> {
    if [&args.input, &args.output] == [Path::new("-"); 2] {
        args::refuse_usage("check", "INPUT and OUTPUT cannot both be standard input");
    }
    let (input, output) = (Input::open(&Some(&args.input))?, Input::open(&Some(&args.output))?);
    let mut reader = input.read_header()?;
    let q = reader.header().q;
    let mut bytes = BufReader::new(DecodeReaderBytes::new(&output)).bytes();
    let mut next_given =
        || next_word(&mut bytes).map_err(|error| output.blame(bessie::Error::Read(error)));

    let mut query = 0_u64;
    while let Some((position, card)) = reader.next_answer().map_err(|error| input.blame(error))? {
        query += 1;
        let cause = match next_given()? {
            Some(given) if given == card.to_string().as_bytes() => continue,
            Some(given) => format!(
                "query {query} (position {position}): {} was given, but the card is {card}",
                show(&given)
            ),
            None => format!("answers are missing: it ends after {} of {q}", query - 1),
        };
        return Err(output.fault(cause));
    }
    match next_given()? {
        Some(extra) => Err(output.fault(format_args!(
            "there are extra answers: {} follows the {q} expected",
            show(&extra)
        ))),
        None => files::print(|output| writeln!(output, "right: {q} of {q}")),
    }
}

/// Judges compare words, not values, so `04` is not `4`.
fn next_word(bytes: &mut Bytes<impl BufRead>) -> io::Result<Option<Vec<u8>>> {
    let mut word = Vec::new();
    for byte in bytes {
        match byte? {
            b' ' | b'\t'..=b'\r' | 0x1a if word.is_empty() => {}
            b' ' | b'\t'..=b'\r' | 0x1a => break,
            _ if word.len() == MAX_WORD => break,
            byte => word.push(byte),
        }
    }
    Ok((!word.is_empty()).then_some(word))
}

fn show(word: &[u8]) -> String {
    let quoted = quote(word);
    let is_number = word.len() <= 20 && word.iter().all(u8::is_ascii_digit);
    if is_number { quoted.replace('"', "") } else { quoted }
}
