//! `bessie --index`: what a stored index holds.

mod denser;
mod numbers;
mod queries;
mod stored;

use std::io::{self, Write};
use std::path::Path;

use bessie_core::Shuffle;

use self::denser::Denser;
use self::queries::BareQueries;
use self::stored::Stored;
use super::args::{self, Solve};
use super::failure::Failure;
use super::input::Input;
use super::output::print;
use crate::answer::write_answers;
use crate::lines::write_lines;
use crate::memo::Memo;

pub fn run(args: &Solve) -> Result<(), Failure> {
    let index = Input::open(&args.index)?;
    let stored = Stored::read(&index)?;
    let shuffle = Shuffle::from_bytes(&stored.bytes).map_err(|error| index.fault(error))?;

    if let Some(n) = args.n {
        let denser = Denser::new(&index, shuffle, n)?;
        let input = open_queries(args, &index)?;
        let mut queries = BareQueries::new(&input, denser, args.inverse);
        let memo = Memo::new(shuffle.m(), args.inverse, usize::MAX);
        write_answers(&mut queries, memo, io::stdout())
    } else if args.destinations {
        print(|output| write_lines(output, shuffle.positions().map(u64::from)))
    } else {
        let m = shuffle.m();
        let size = shuffle.stored_size();
        let checksum = stored.checksum();
        print(|output| writeln!(output, "m={m} bytes={size} crc32={checksum:08x}"))
    }
}

fn open_queries(args: &Solve, index: &Input) -> Result<Input, Failure> {
    let queries = Input::open(&args.source.file)?;
    // A pipe that is opened by name is read only to the end of the index, so the queries may follow
    // there. But `-` reads ahead, and each reader of a regular file starts at its first byte.
    let queries_can_follow = !index.is_dash() && !index.is_regular_file()?;
    if index.is_standard_input()? && queries.is_standard_input()? && !queries_can_follow {
        args::refuse_usage(None, args::BOTH_STANDARD_INPUT);
    }
    if queries.is_changed_by_writing_to(Path::new("-"))? {
        return Err(queries.fault("the answers would be written to it, and read as more queries"));
    }
    Ok(queries)
}
