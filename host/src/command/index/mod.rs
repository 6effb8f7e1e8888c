//! `bessie --index`: what a stored index holds.

use std::io::{BufRead, Read, Write};
use std::path::Path;

use bessie_core::{Numbers, OpenError, Pile, Shuffle};

use super::args::{self, Solve};
use super::failure::Failure;
use super::files::{self, Input};
use crate::decode::decode;
use crate::lines::write_lines;
use crate::{Error, memory};

/// Every index is longer than this, and gives its length in it.
const HEADER_SIZE: usize = 36;
/// The format allows 96 MiB.
const MAX_SIZE: usize = 128 << 20;

const WHOLE_PROBLEM: &str = "it starts with this N and M, so it looks like a whole problem, but each \
    number is taken as a query; give only the queries, or solve it with `bessie FILE`";

pub fn run(args: &Solve) -> Result<(), Failure> {
    let index = Input::open(&args.index)?;
    let bytes = load(&index)?;
    let shuffle = Shuffle::from_bytes(&bytes).map_err(|error| index.fault(error))?;
    if let Some(n) = args.n {
        let pile = shuffle.deal(n).map_err(|error| index.fault(error))?;
        let queries = Input::open(&args.source.file)?;
        if index.is_standard_input() && queries.is_standard_input() && !index.leaves_the_rest() {
            args::refuse_usage(None, args::INDEX_AND_QUERIES);
        }
        return answer(pile, shuffle.m(), args.inverse, &queries);
    }
    files::print(|output| {
        if args.destinations {
            return write_lines(output, shuffle.positions().map(u64::from));
        }
        let (m, size) = (shuffle.m(), shuffle.stored_size());
        let checksum = bytes[..size].last_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        writeln!(output, "m={m} bytes={size} crc32={checksum:08x}")
    })
}

/// Reads no byte past the index, so that a pipe need not end. If the index is bad, the bytes
/// are enough for [`Shuffle::from_bytes`] to say why.
fn load(index: &Input) -> Result<Vec<u8>, Failure> {
    let read_more = |count: usize, bytes: &mut Vec<u8>| {
        let read = index.take(count as u64).read_to_end(bytes);
        read.map_err(|error| index.blame(Error::Read(error)))
    };
    let mut header = Vec::new();
    read_more(HEADER_SIZE, &mut header)?;
    let needed = match Shuffle::from_bytes(&header) {
        Err(OpenError::CutShort { needed, given: HEADER_SIZE, .. }) => needed,
        _ => return Ok(header),
    };
    if needed > MAX_SIZE {
        return Err(index.fault(format_args!("{}: it claims {needed} bytes", OpenError::Damaged)));
    }
    let mut bytes = memory::zeroed(needed).ok_or_else(|| {
        index.fault(format_args!("there is not enough memory for an index of {needed} bytes"))
    })?;
    // Only the room was wanted.
    bytes.clear();
    bytes.extend(header);
    read_more(needed - HEADER_SIZE, &mut bytes)?;
    Ok(bytes)
}

/// Answers what has come before it reads again, since that may wait for a typist.
fn answer(pile: Pile, m: u32, inverse: bool, input: &Input) -> Result<(), Failure> {
    if input.is_changed_by_writing_to(Path::new("-")) {
        return Err(input.fault("the answers would be written to it, and read as more queries"));
    }
    let ask = if inverse { Pile::position_of } else { Pile::card_at };
    let (mut text, mut numbers, mut answers) = (decode(input), Numbers::new(), Vec::new());
    let mut first_two = Vec::new();
    loop {
        let block = text.fill_buf().map_err(|error| input.blame(Error::Read(error)))?;
        let length = block.len();
        let read = if length == 0 { b" " } else { block }.iter().try_for_each(|&byte| {
            if let Some(query) = numbers.push(byte).map_err(|error| input.blame(error.into()))? {
                if first_two.len() < 2 {
                    first_two.push(query);
                    if first_two == [pile.n(), m.into()] {
                        input.warn(WHOLE_PROBLEM);
                    }
                }
                let blame = |error| input.fault(format_args!("line {}: {error}", numbers.line()));
                answers.push(ask(&pile, query).map_err(blame)?);
            }
            Ok(())
        });
        files::print(|output| write_lines(output, answers.drain(..)))?;
        if length == 0 || read.is_err() {
            return read;
        }
        text.consume(length);
    }
}
