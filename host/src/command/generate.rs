//! `bessie gen`: inputs that break wrong solutions.
//!
//! A seed must give the same bytes on every platform and in every release, so
//! the order of the draws is fixed.

use std::iter;

use bessie_core::{Shuffle, min_buffer_size};

use super::args::{self, Gen};
use super::failure::Failure;
use super::output::print;
use super::random::Random;
use super::shape::Shape;
use super::{layout, limits};
use crate::memory;

pub fn run(args: &Gen) -> Result<(), Failure> {
    let n = args.n.unwrap_or(limits::MAX_N);
    // With M = N the window would never move.
    let m = args.m.unwrap_or((n / 2 + 1).min(limits::MAX_M.into()) as u32);
    if u64::from(m) > n {
        args::refuse_usage(Some("gen"), &format!("M ({m}) is larger than N ({n})"));
    }
    let q = args.q.unwrap_or(n.min(limits::MAX_Q));
    let numbers = problem(n, m, q, args.shape, args.seed)
        .ok_or_else(|| Failure::no_memory(format_args!("M = {m}")))?;
    print(|output| layout::write_problem(output, numbers))
}

/// Every number of a problem, for a valid `n` and `m`, or `None` for lack of memory.
pub fn problem(
    n: u64,
    m: u32,
    q: u64,
    shape: Shape,
    seed: u64,
) -> Option<impl Iterator<Item = u64>> {
    let mut random = Random(seed);
    let destinations = shape.destinations(m, &mut random)?;
    let edges = edges(n, &destinations)?;
    // With queries enough, every position is asked.
    let every_position = (q >= n).then_some(1..=n).into_iter().flatten();
    let asked_first = edges.clone();
    let others = every_position.filter(move |position| !asked_first.contains(position));

    let chosen = edges.into_iter().chain(others).map(Some).chain(iter::repeat(None));

    // Q may be far too large to store, so each query is drawn only as it is written.
    let queries = (0..q).zip(chosen).map(move |(number, chosen)| {
        // Half the random ones go to the top M cards of the pile, where the cycles matter.
        let bound = if number.is_multiple_of(2) { n } else { m.into() };
        chosen.unwrap_or_else(|| 1 + random.below(bound))
    });

    let header = [n, m.into(), q].into_iter();
    Some(header.chain(destinations.into_iter().map(u64::from)).chain(queries))
}

/// The positions at which a solution changes its case.
fn edges(n: u64, destinations: &[u32]) -> Option<Vec<u64>> {
    let m = destinations.len() as u64;
    let mut buffer = memory::zeroed(min_buffer_size(m as u32))?;
    let pile = Shuffle::new(&mut buffer, destinations)
        .and_then(|shuffle| shuffle.deal(n))
        .expect("a valid problem");
    // Cards M and N are the first and the last to start down the path.
    let [first, last] = [m, n].map(|card| pile.position_of(card).expect("a card of the deck"));
    let mut edges = Vec::new();
    for edge in [1, m - 1, m, n, first, last, first + 1, first - 1] {
        if (1..=n).contains(&edge) && !edges.contains(&edge) {
            edges.push(edge);
        }
    }
    Some(edges)
}
