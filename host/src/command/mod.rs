//! The `bessie` command.

mod args;
mod check;
mod explain;
mod failure;
mod generate;
mod identity;
mod index;
mod input;
mod layout;
mod limits;
mod magic;
mod output;
mod pile;
mod progress;
mod random;
mod save;
mod send;
mod shape;
mod trace;
mod validate;

use std::io;
use std::process::ExitCode;

use self::args::{Args, Command, Solve};
use self::failure::Failure;
use self::input::Input;
use crate::Options;

/// Runs the command with the arguments of this process.
pub fn run_command() -> ExitCode {
    match run(Args::read()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        None if args.solve.index.is_some() => index::run(&args.solve),
        None => solve(&args.solve),
        Some(Command::Pile(source)) => pile::run(&Input::open(&source.file)?),
        Some(Command::Trace(source)) => trace::run(&Input::open(&source.file)?),
        Some(Command::Validate(source)) => validate::run(&Input::open(&source.file)?),
        Some(Command::Explain(args)) => explain::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Gen(args)) => generate::run(&args),
        Some(Command::Send(args)) => send::run(&args),
    }
}

fn solve(args: &Solve) -> Result<(), Failure> {
    let input = Input::open(&args.source.file).map_err(|failure| match failure {
        Failure::Message(cause) if args.names_solve() => {
            Failure::Message(format!("{cause}; {}", args::NO_SOLVE))
        }
        failure => failure,
    });
    let options = Options::new().inverse(args.inverse);
    let options = if let Some(bytes) = args.memory { options.memory(bytes) } else { options };
    if let Some(path) = &args.save_index {
        return save::run(input, &options, path);
    }
    let input = input?;
    input.read_with(options)?.write_answers(io::stdout()).map_err(|error| input.blame(error))
}
