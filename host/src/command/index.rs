//! `bessie --index`: what a stored index holds.

use std::io::{self, BufWriter, Read, Write};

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

/// After a fault, dropping `output` still writes the answers before it.
fn answer(pile: Pile, inverse: bool, input: &Input) -> Result<(), Failure> {
    let ask = if inverse { Pile::position_of } else { Pile::card_at };
    let (mut text, mut numbers) = (decode(input), Numbers::new());
    let mut output = BufWriter::new(io::stdout());
    loop {
        // The next read may wait for a typist.
        if text.buffer().is_empty() {
            output.flush().map_err(Failure::writing)?;
        }
        let byte = text.by_ref().bytes().next().transpose();
        let byte = byte.map_err(|error| input.blame(Error::Read(error)))?;
        let query =
            numbers.push(byte.unwrap_or(b' ')).map_err(|error| input.blame(error.into()))?;
        if let Some(query) = query {
            let answer = ask(&pile, query)
                .map_err(|error| input.fault(format_args!("line {}: {error}", numbers.line())))?;
            write_lines(&mut output, [answer]).map_err(Failure::writing)?;
        }
        if byte.is_none() {
            return output.flush().map_err(Failure::writing);
        }
    }
}
