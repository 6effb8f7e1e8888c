//! Runs ahead of the single walk, round many short cycles at once.
//!
//! It changes nothing, but the walk then finds those cycles' cells in the cache.

use core::hint::black_box;

use heapless::Vec;

use super::WALKS;
use super::indexer::Indexer;

/// From here on, the cells outgrow a processor's own cache.
const MIN_M: u32 = 1 << 19;
/// The processor overlaps the misses of shorter cycles by itself.
const MIN_LINKS: u32 = 3;
/// The cells of walks this long still fit in the cache.
const MAX_LINKS: u32 = 1024;

struct Scout {
    start: u32,
    slot: u32,
}

/// [`Indexer::walk_cycles_below`], with scouts where they pay.
pub(crate) fn walk_cycles_below(indexer: &mut Indexer, end: u32) {
    if indexer.layout.m >= MIN_M {
        while let Some(last_start) = scout_ahead(indexer, end) {
            indexer.walk_cycles_below(last_start + 1);
        }
    }
    indexer.walk_cycles_below(end);
}

/// Sends scouts from the next unvisited slots below `end`, and gives the last of those slots.
/// Gives `None` if there is no such slot, or if the cycles are too short to gain.
fn scout_ahead(indexer: &mut Indexer, end: u32) -> Option<u32> {
    let mut scouts = Vec::<Scout, WALKS>::new();
    let mut from = indexer.scanned;
    for _ in 0..WALKS {
        let Some(start) = indexer.unvisited.first_between(from, end) else { break };
        // There is room for each turn of the loop.
        let _ = scouts.push(Scout { start, slot: start });
        from = start + 1;
    }
    let last_start = scouts.last()?.start;

    let cells = indexer.cells.reborrow();
    let mut links = 0;
    while !scouts.is_empty() && links < MAX_LINKS {
        for scout in &mut scouts {
            scout.slot = cells.get(scout.slot);
        }
        scouts.retain(|scout| scout.slot != scout.start);
        links += 1;
    }
    // The loads are the whole point, so the optimiser must not cut the walk short.
    black_box(links);
    (links >= MIN_LINKS).then_some(last_start)
}
