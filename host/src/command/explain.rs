//! `bessie explain`: how the card at one position got there.

use std::io::{self, Write};

use bessie_core::Shuffle;

use super::args::Explain;
use super::failure::Failure;
use super::files::{self, Input};
use crate::memory;

/// Where a card goes in the window. Each kind has its length, in shuffles.
enum Route {
    Path(u64),
    Cycle(u64),
}

pub fn run(args: &Explain) -> Result<(), Failure> {
    let input = Input::open(&args.source.file)?;
    let mut reader = input.read_header()?;
    let n = reader.header().n;
    let shuffle = reader.shuffle().map_err(|error| input.blame(error))?;
    let m = u64::from(shuffle.m());
    let pile = shuffle.deal(n).map_err(|error| input.fault(error))?;
    let card = pile.card_at(args.position).map_err(|error| input.fault(error))?;
    // A card from below the window enters it at place M.
    let first_place = card.min(m);
    let route = route_through(first_place as usize, shuffle)
        .ok_or_else(|| Failure::no_memory(format_args!("M = {m}")))?;
    files::print(|output| tell(output, n, m, args.position, card, route))
}

/// Gives `None` for lack of memory.
fn route_through(place: usize, shuffle: Shuffle) -> Option<Route> {
    let m = shuffle.m() as usize;
    // Where a shuffle and the deal after it take each place. The pile is 0.
    let mut next_place: Vec<u32> = memory::zeroed(m + 1)?;
    for (next, destination) in next_place[1..].iter_mut().zip(shuffle.positions()) {
        *next = destination - 1;
    }
    let walk_from = |start: usize| {
        let mut here = start;
        let mut shuffles = 0;
        loop {
            here = next_place[here] as usize;
            shuffles += 1;
            if here == 0 {
                return Route::Path(shuffles);
            } else if here == start {
                return Route::Cycle(shuffles);
            }
        }
    };
    Some(match walk_from(place) {
        // That was only the rest of the path.
        Route::Path(_) if place < m => walk_from(m),
        whole_route => whole_route,
    })
}

fn tell(
    output: &mut impl Write,
    n: u64,
    m: u64,
    position: u64,
    card: u64,
    route: Route,
) -> io::Result<()> {
    writeln!(output, "position {position} holds card {card}")?;
    if card <= m {
        writeln!(output, "it began in the top {m}, at place {card}")?;
    } else {
        writeln!(output, "it entered the top {m} after {}, at place {m}", shuffles(card - m))?;
    }
    match route {
        Route::Path(length) => {
            let length = shuffles(length);
            writeln!(
                output,
                "it was on the path, which leads from place {m} to the pile in {length}"
            )?;
        }
        Route::Cycle(length) => {
            let length = shuffles(length);
            writeln!(
                output,
                "it went round a cycle, which brings it back to its place in {length}"
            )?;
        }
    }
    // The top M - 1 cards of the pile are those that were left when the shuffling stopped.
    if position >= m {
        writeln!(output, "it was dealt after {}", shuffles(n - position + 1))
    } else {
        let all = shuffles(n - m + 1);
        let place = m - position;
        writeln!(output, "the shuffling stopped after {all}, and left it at place {place}")
    }
}

fn shuffles(count: u64) -> String {
    format!("{count} {}", if count == 1 { "shuffle" } else { "shuffles" })
}
