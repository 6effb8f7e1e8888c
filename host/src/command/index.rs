//! `bessie --index`: what a stored index holds.

use std::io::{BufRead, Read, Write};
use std::path::Path;

use bessie_core::{Numbers, OpenError, Pile, Shuffle};

use super::args::Solve;
use super::failure::Failure;
use super::files::{self, Input};
use crate::decode::decode;
use crate::lines::write_lines;
use crate::{Error, memory};

/// What is read before the header is trusted with memory.
const START: usize = 64 << 10;
/// The format allows 96 MiB.
const MAX_SIZE: usize = 128 << 20;

pub fn run(args: &Solve) -> Result<(), Failure> {
    let index = Input::open(&args.index)?;
    let bytes = load(&index)?;
    let shuffle = Shuffle::from_bytes(&bytes).map_err(|error| index.fault(error))?;
    if let Some(n) = args.n {
        let pile = shuffle.deal(n).map_err(|error| index.fault(error))?;
        return answer(pile, args.inverse, &Input::open(&args.source.file)?);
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

/// The bytes that the header asks for, or enough to show what is wrong.
fn load(index: &Input) -> Result<Vec<u8>, Failure> {
    let read_up_to = |size: usize, mut bytes: Vec<u8>| {
        let read = index.take((size - bytes.len()) as u64).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| index.blame(Error::Read(error)))
    };
    let start = read_up_to(START, Vec::new())?;
    let Err(OpenError::CutShort { needed, given: START, .. }) = Shuffle::from_bytes(&start) else {
        return Ok(start);
    };
    if needed > MAX_SIZE {
        return Err(index.fault(format_args!("{}: it claims {needed} bytes", OpenError::Damaged)));
    }
    let mut bytes = memory::zeroed(needed).ok_or_else(|| {
        index.fault(format_args!("there is not enough memory for an index of {needed} bytes"))
    })?;
    bytes.clone_from(&start);
    read_up_to(needed, bytes)
}

/// Answers what has come before it reads again, since that may wait for a typist.
fn answer(pile: Pile, inverse: bool, input: &Input) -> Result<(), Failure> {
    if files::identify(Path::new("-")).is_some_and(|output| input.is_the_file(&output)) {
        return Err(input.fault("the answers would be written to it, and read as more queries"));
    }
    let ask = if inverse { Pile::position_of } else { Pile::card_at };
    let (mut text, mut numbers, mut answers) = (decode(input), Numbers::new(), Vec::new());
    loop {
        let block = text.fill_buf().map_err(|error| input.blame(Error::Read(error)))?;
        let length = block.len();
        let read = if length == 0 { b" " } else { block }.iter().try_for_each(|&byte| {
            if let Some(query) = numbers.push(byte).map_err(|error| input.blame(error.into()))? {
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
