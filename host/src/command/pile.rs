//! `bessie pile`: every card, from the top.

use std::io::{self, IsTerminal};

use super::failure::Failure;
use super::files::{self, Input};
use super::progress::Progress;
use crate::lines::write_lines;

const CARDS_PER_UPDATE: usize = 1 << 16;

pub fn run(input: &Input) -> Result<(), Failure> {
    let mut reader = input.read_header()?;
    let n = reader.header().n;
    let shuffle = reader.shuffle().map_err(|error| input.blame(error))?;
    let mut cards = shuffle.deal(n).map_err(|error| input.fault(error))?.cards();
    // On a terminal the cards themselves show progress, and a bar would garble them.
    let mut progress = Progress::new(!io::stdout().is_terminal());
    files::print(|output| {
        for written in (0..n).step_by(CARDS_PER_UPDATE) {
            progress.set(written, n);
            write_lines(output, cards.by_ref().take(CARDS_PER_UPDATE))?;
        }
        Ok(())
    })
}
