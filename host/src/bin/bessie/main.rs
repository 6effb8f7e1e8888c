//! The `bessie` command.

#![forbid(unsafe_code)]

mod args;
mod check;
mod failure;
mod files;
mod generate;
mod pile;
mod plain;
mod progress;
mod send;
mod trace;
mod validate;

use std::process::ExitCode;

use bessie::Options;

use crate::args::{Args, Command, Solve};
use crate::failure::Failure;
use crate::files::Input;

fn main() -> ExitCode {
    match run(Args::read()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        None => solve(&args.solve),
        Some(Command::Pile(source)) => pile::run(&Input::open(&source.file)?),
        Some(Command::Trace(source)) => trace::run(&Input::open(&source.file)?),
        Some(Command::Validate(source)) => validate::run(&Input::open(&source.file)?),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Gen(args)) => generate::run(&args),
        Some(Command::Send(args)) => send::run(&args),
    }
}

fn solve(args: &Solve) -> Result<(), Failure> {
    let input = Input::open(&args.source.file)?;
    let options = Options::new().inverse(args.inverse).memory(args.memory.unwrap_or(usize::MAX));
    input.read_with(options)?.write_answers(files::stdout()).map_err(|error| input.blame(error))
}
