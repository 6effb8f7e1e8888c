//! `bessie pile`: every card, from the top.

use std::io::{self, IsTerminal};

use super::failure::Failure;
use super::input::Input;
use super::output::print;
use super::progress::Progress;
use crate::Options;
use crate::lines::write_lines;

/// Walks that follow one another closely can wait for memory at the same time. So this many cards
/// are worked out before any of them is written.
const BATCH_SIZE: usize = 2048;

pub fn run(input: &Input) -> Result<(), Failure> {
    let mut reader = Options::new().read_for_pile(input).map_err(|error| input.blame(error))?;
    let n = reader.header().n;
    let shuffle = reader.shuffle().map_err(|error| input.blame(error))?;
    let mut cards = shuffle.deal(n).map_err(|error| input.fault(error))?.cards();
    // On a terminal the cards themselves show progress, and a bar would garble them.
    let mut progress = Progress::new(!io::stdout().is_terminal());
    print(|output| {
        let mut batch = Vec::with_capacity(BATCH_SIZE);
        for written in (0..n).step_by(BATCH_SIZE) {
            progress.set(written, n);
            batch.extend(cards.by_ref().take(BATCH_SIZE));
            write_lines(output, batch.drain(..))?;
        }
        Ok(())
    })
}
