//! `bessie explain`: how the card at one position got there.

use std::io::{self, Write};

use bessie_core::Shuffle;

use super::args::Explain;
use super::failure::Failure;
use super::input::Input;
use super::output::print;
use crate::memory;

/// Where a card goes in the window. Each distance is in shuffles.
enum Route {
    /// The card starts `offset` after place M.
    Path {
        length: u64,
        offset: u64,
    },
    Cycle {
        length: u64,
    },
}

impl Route {
    fn describe(&self, m: u64) -> String {
        let path = |length| {
            format!("the path, which leads from place {m} to the pile in {}", shuffles(length))
        };
        match *self {
            Self::Path { length, offset: 0 } => format!("it was on {}", path(length)),
            Self::Path { length, offset } => {
                format!("it began {} along {}", shuffles(offset), path(length))
            }
            Self::Cycle { length } => {
                format!("it was on a cycle, a whole turn of which takes {}", shuffles(length))
            }
        }
    }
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
    print(|output| tell(output, n, m, args.position, card, route))
}

/// Gives `None` for lack of memory.
fn route_through(place: usize, shuffle: Shuffle) -> Option<Route> {
    let m = shuffle.m() as usize;
    // Where a shuffle and the deal after it take each place. The pile is 0.
    let mut next_place: Vec<u32> = memory::zeroed(m + 1)?;
    for (next, destination) in next_place[1..].iter_mut().zip(shuffle.positions()) {
        *next = destination - 1;
    }
    // Gives how many shuffles take a card to the pile or back to its start, and which of the two.
    let walk_from = |start: usize| {
        let mut here = start;
        let mut shuffles = 0;
        loop {
            here = next_place[here] as usize;
            shuffles += 1;
            if here == 0 || here == start {
                return (shuffles, here);
            }
        }
    };
    let (distance, end) = walk_from(place);
    if end == place {
        return Some(Route::Cycle { length: distance });
    }
    let length = if place == m { distance } else { walk_from(m).0 };
    Some(Route::Path { length, offset: length - distance })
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
    writeln!(output, "{}", route.describe(m))?;

    // The top M - 1 cards of the pile are those that were left when the shuffling stopped.
    if position >= m {
        return writeln!(output, "it was dealt after {}", shuffles(n - position + 1));
    }
    let all = n - m + 1;
    let place = m - position;
    writeln!(
        output,
        "the shuffling stopped after {}, and left it at place {place}",
        shuffles(all)
    )?;
    if let Route::Cycle { length } = route {
        let remainder = all % length;
        let distance = shuffles(remainder);
        writeln!(
            output,
            "{all} mod {length} is {remainder}, so it ended {distance} past its start"
        )?;
    }
    Ok(())
}

fn shuffles(count: u64) -> String {
    format!("{count} {}", if count == 1 { "shuffle" } else { "shuffles" })
}
