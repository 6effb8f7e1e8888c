//! `bessie send`: solve on a device.

mod fault;
mod link;
mod serial;
mod session;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};

use crate::args::Send;
use crate::failure::Failure;
use crate::files::{self, Input};
use crate::plain;
use crate::progress::Progress;

pub fn run(args: &Send) -> Result<(), Failure> {
    let numbers = read_numbers(&Input::open(&args.source.file)?)?;
    let mut port = serial::Serial::open(&args.port, args.baud).map_err(|error| {
        Failure::at(&args.port, format_args!("cannot open it as a serial port: {error}"))
    })?;
    let nonce = RandomState::new().hash_one(());
    let answers = session::solve(&mut port, &numbers, nonce, Progress::new(true))
        .map_err(|fault| Failure::at(&args.port, fault))?;
    files::print(|output| plain::write_lines(output, answers))
}

/// Reads the whole file first, so that the device never sees bad input.
fn read_numbers(input: &Input) -> Result<Vec<u64>, Failure> {
    let mut reader = input.read_header()?;
    let header = reader.header();
    let mut numbers = vec![header.n, header.m.into(), header.q];
    numbers
        .extend(reader.shuffle().map_err(|error| input.blame(error))?.positions().map(u64::from));
    while let Some((query, _)) = reader.next_answer().map_err(|error| input.blame(error))? {
        numbers
            .try_reserve(1)
            .map_err(|_| input.fault("there is no memory for so many queries"))?;
        numbers.push(query);
    }
    Ok(numbers)
}
