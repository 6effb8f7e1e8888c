//! `bessie trace`: the deal, simulated card by card.

use std::io::{self, Write};

use super::failure::Failure;
use super::input::Input;
use super::output::print;

const MAX_CARDS: u64 = 100;

pub fn run(input: &Input) -> Result<(), Failure> {
    let mut reader = input.read_header()?;
    let n = reader.header().n;
    if n > MAX_CARDS {
        return Err(input.fault(format_args!(
            "N ({n}) is too large to trace; the limit is {MAX_CARDS}. \
             For any deck, `bessie explain POSITION` follows one card, and `bessie pile` prints \
             the pile"
        )));
    }
    let destinations: Vec<_> =
        reader.shuffle().map_err(|error| input.blame(error))?.positions().collect();
    print(|output| simulate(output, n, &destinations))
}

fn simulate(output: &mut impl Write, n: u64, destinations: &[u32]) -> io::Result<()> {
    let mut deck: Vec<_> = (1..=n).collect();
    let mut pile = Vec::new();
    while !deck.is_empty() {
        write!(output, "{deck:?}")?;
        if deck.len() >= destinations.len() {
            for (card, &destination) in deck.clone().into_iter().zip(destinations) {
                deck[destination as usize - 1] = card;
            }
            write!(output, " -> {deck:?}")?;
        }
        let card = deck.remove(0);
        writeln!(output, " (put {card} face down)")?;
        pile.insert(0, card);
    }
    writeln!(output, "pile, from the top: {pile:?}")
}
