//! The command line.

use std::env;
use std::path::{Path, PathBuf};

use bessie_core::{MAX_M, MAX_N};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand, value_parser};

use super::failure::printable;
use super::shape::Shape;

const FORMAT: &str = "\
Input: numbers separated by any blanks or line ends.
  N M Q         cards in the deck, cards in a shuffle, queries
  P[1] .. P[M]  the shuffle moves the i-th card from the top to place P[i]
  Q queries     positions in the finished pile, counted from the top
Output: the card at each of those positions, one a line.
Limits: 1 <= M <= 10000000, M <= N <= 10^18, any Q from 0.

Example:
  echo 5 3 5  3 1 2  1 2 3 4 5 | bessie      prints 4 5 3 1 2, one a line

Exit status: 0 success, 1 bad input or failed I/O, 2 wrong usage.";

pub const NO_SOLVE: &str = "there is no `solve` command: write `bessie FILE`";
pub const BOTH_STANDARD_INPUT: &str = "the index and the queries cannot both be standard input";

/// Solves USACO's "The Bessie Shuffle": which card lies at each position of the pile?
#[derive(Default, Parser)]
#[command(version, after_help = FORMAT, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: Solve,
}

#[derive(Default, clap::Args)]
pub struct Solve {
    /// Take each query as a card, and print its position in the pile
    #[arg(long)]
    pub inverse: bool,
    /// Keep the shuffle in a buffer of this size, as a device would
    #[arg(long, value_name = "BYTES")]
    pub memory: Option<usize>,
    /// Save the shuffle's index to PATH, and answer nothing. PATH may be - for standard output
    #[arg(long, value_name = "PATH", conflicts_with = "inverse")]
    pub save_index: Option<PathBuf>,
    /// Read a saved index from PATH, and print its M, size and checksum. PATH may be - for
    /// standard input
    #[arg(long, value_name = "PATH", conflicts_with_all = ["memory", "save_index"])]
    pub index: Option<PathBuf>,
    /// With --index: answer queries about a deck of N cards. FILE then holds only the queries
    #[arg(long, value_parser = value_parser!(u64).range(1..=MAX_N))]
    pub n: Option<u64>,
    /// With --index: print the shuffle, P[1] to P[M], one number a line
    #[arg(long, conflicts_with_all = ["n", "inverse", "file"])]
    pub destinations: bool,
    #[command(flatten)]
    pub source: Source,
    // Left to clap, a word after FILE would be called a subcommand.
    #[arg(hide = true)]
    extra: Vec<PathBuf>,
}

#[derive(Default, clap::Args)]
pub struct Source {
    /// The problem. Without FILE, or with -, it is read from standard input
    pub file: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the whole pile from the top, one card a line
    Pile(Source),
    /// Show the deal step by step, for a deck of up to 100 cards
    Trace(Source),
    /// Tell how the card at one position got there, for a deck of any size
    Explain(Explain),
    /// Compare a solution's output with the right answers
    Check(Check),
    /// Check that a file keeps to the judge's limits and exact layout
    Validate(Source),
    /// Print a new input, by default at the judge's limits
    Gen(Gen),
    /// Solve on a device that runs bessie-firmware, over a serial port
    Send(Send),
}

#[derive(clap::Args)]
pub struct Explain {
    /// A position in the finished pile, counted from 1 at the top
    pub position: u64,
    #[command(flatten)]
    pub source: Source,
}

#[derive(clap::Args)]
pub struct Check {
    /// The problem, or - for standard input
    pub input: PathBuf,
    /// The answers to check, or - for standard input
    pub output: PathBuf,
    /// The expected answers, or - for standard input. Both files of answers are checked, so they
    /// may come in either order
    pub expected: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Gen {
    /// Cards in the deck [default: 1000000000]
    #[arg(long, value_parser = value_parser!(u64).range(1..=MAX_N))]
    pub n: Option<u64>,
    /// Cards in a shuffle [default: about half of N, at most 100000]
    #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(MAX_M)))]
    pub m: Option<u32>,
    /// Queries [default: 5000, or N if less]
    #[arg(long)]
    pub q: Option<u64>,
    /// The kind of shuffle: random, identity, reverse, one-path, one-cycle, or cycles-L for
    /// cycles of length L
    #[arg(long, default_value = "random")]
    pub shape: Shape,
    /// The seed for the random choices. The same seed gives the same bytes on every platform
    #[arg(long, default_value_t = 1, value_name = "S")]
    pub seed: u64,
}

#[derive(clap::Args)]
pub struct Send {
    /// The serial port, such as /dev/ttyACM0 or COM3
    #[arg(long, value_name = "PATH")]
    pub port: String,
    /// The port's speed in bits a second. It has 8 data bits, no parity and 1 stop bit
    #[arg(long, default_value_t = 115_200, value_name = "RATE", value_parser = value_parser!(u32).range(1..))]
    pub baud: u32,
    /// How long to wait for a silent device [default: 5, and more for a larger problem]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,
    #[command(flatten)]
    pub source: Source,
}

impl Args {
    pub fn read() -> Self {
        // With no arguments, as on a judge, building the parser is time wasted.
        let args = if env::args_os().len() > 1 { Self::parse_or_exit() } else { Self::default() };
        if !args.solve.extra.is_empty() {
            let mut command = Self::command();
            let names: Vec<_> = command.get_subcommands().map(clap::Command::get_name).collect();
            let advice = match &args.solve.extra[..] {
                _ if args.solve.names_solve() => NO_SOLVE,
                [_] => "only one FILE can be given: to save the answers, write `bessie IN > OUT`",
                _ => "only one FILE can be given",
            };
            let message =
                format!("{advice}; a command must come first, and is one of {}", names.join(", "));
            command.error(ErrorKind::UnknownArgument, message).exit();
        }
        if let Some(message) = args.solve.conflict() {
            refuse_usage(None, message);
        }
        args
    }

    fn parse_or_exit() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // clap quotes an argument raw, so it is made to find the same fault in escaped ones.
            let escaped = env::args_os().map(|arg| printable(&arg.to_string_lossy()));
            Self::try_parse_from(escaped).err().unwrap_or(error).exit()
        })
    }
}

impl Solve {
    fn conflict(&self) -> Option<&'static str> {
        let file = self.source.file.as_deref();
        let Some(index) = self.index.as_deref() else {
            let needs_index = self.n.is_some() || self.destinations;
            return needs_index.then_some("--n and --destinations need --index PATH");
        };
        if self.n.is_none() {
            let needs_n = self.inverse || file.is_some();
            return needs_n.then_some("an index holds no N, so FILE and --inverse need --n N");
        }
        let dash = Path::new("-");
        (index == dash && file.unwrap_or(dash) == dash).then_some(BOTH_STANDARD_INPUT)
    }

    pub fn names_solve(&self) -> bool {
        self.source.file.as_deref() == Some(Path::new("solve"))
    }
}

/// Ends the program as clap does, for arguments that are wrong only together.
pub fn refuse_usage(subcommand: Option<&str>, message: &str) -> ! {
    let mut command = Args::command();
    command.build();
    let command = match subcommand {
        Some(name) => command.find_subcommand_mut(name).expect("a name from `Command`"),
        None => &mut command,
    };
    command.error(ErrorKind::ArgumentConflict, message).exit()
}
