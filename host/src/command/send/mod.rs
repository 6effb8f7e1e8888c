//! `bessie send`: solve on a device.

mod fault;
mod link;
mod problem;
mod serial;
mod session;
#[cfg(test)]
mod tests;
#[cfg(unix)]
mod tty;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use self::problem::Problem;
use self::serial::Serial;
use self::session::Session;
use crate::command::args::Send;
use crate::command::failure::{Failure, warn_at};
use crate::command::input::Input;
use crate::command::output::print;
use crate::lines::write_lines;
use crate::memory;

pub fn run(args: &Send) -> Result<(), Failure> {
    let problem = read_problem(&Input::open(&args.source.file)?)?;
    let mut answers = memory::zeroed(problem.queries.len()).ok_or_else(no_memory)?;
    let timeout = args.timeout.map(|seconds| Duration::from_secs(seconds.into()));
    let port = Serial::open(&args.port, args.baud, timeout.unwrap_or(session::PATIENCE));
    let mut port = port.map_err(|cause| {
        Failure::at(&args.port, format_args!("cannot open it as a serial port: {cause}"))
    })?;
    let on_retry = |retry| warn_at(&args.port, retry);
    let random_nonce = RandomState::new().hash_one(());
    Session::new(&mut port, random_nonce, timeout)
        .solve(&problem, &mut answers, on_retry)
        .map_err(|fault| Failure::at(&args.port, fault))?;
    print(|output| write_lines(output, answers))
}

/// Reads the whole file first, so that the device never sees bad input.
fn read_problem(input: &Input) -> Result<Problem, Failure> {
    let mut reader = input.read_header()?;
    let mut queries = Vec::new();
    while let Some((query, _)) = reader.next_answer().map_err(|error| input.blame(error))? {
        queries.try_reserve(1).map_err(|_| no_memory())?;
        queries.push(query);
    }
    let n = reader.header().n;
    let shuffle = reader.shuffle().map_err(|error| input.blame(error))?;
    Problem::new(n, || shuffle.positions(), queries).ok_or_else(no_memory)
}

fn no_memory() -> Failure {
    Failure::no_memory("the whole problem, which `send` must hold")
}
