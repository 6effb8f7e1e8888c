//! Runs ahead of the single walk, round many short cycles at once.
//!
//! It changes nothing, but the walk then finds those cycles' cells in the cache.

use core::hint::black_box;
use core::iter::successors;

use super::indexer::Indexer;

/// About as many cache misses as a processor can wait for at once.
pub(crate) const WALKS: usize = 16;
/// From here on, the cells outgrow a processor's own cache.
const MIN_M: u32 = 1 << 19;
/// The cells of walks this long still fit in it.
const MAX_LINKS: u32 = 1024;

/// [`Indexer::walk_cycles_below`], with scouts where they pay.
pub(crate) fn walk_cycles_below(indexer: &mut Indexer, end: u32) {
    while indexer.layout.m >= MIN_M
        && let Some(last) = scout(indexer, end)
    {
        indexer.walk_cycles_below(last + 1);
    }
    indexer.walk_cycles_below(end);
}

/// Gives the last slot that a scout started from, unless the cycles are too short to gain.
fn scout(indexer: &mut Indexer, end: u32) -> Option<u32> {
    let first = indexer.unvisited.first_between(indexer.scanned, end);
    let starts = successors(first, |&start| indexer.unvisited.first_between(start + 1, end));
    let mut walks = heapless::Vec::<_, WALKS>::new();
    starts.take(WALKS).for_each(|start| _ = walks.push((start, start)));
    let (&(last, _), cells) = (walks.last()?, indexer.cells.reborrow());
    let rounds = (0..MAX_LINKS).take_while(|_| {
        walks.iter_mut().for_each(|(_, slot)| *slot = cells.get(*slot));
        walks.retain(|(start, slot)| slot != start);
        !walks.is_empty()
    });
    (black_box(rounds.count()) > 1).then_some(last)
}
