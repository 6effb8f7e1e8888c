//! The second pass: walks many runs at once, and places their waypoints.

use heapless::Vec;

use super::table::{Run, Table};
use crate::indexing::WALKS;
use crate::indexing::indexer::Indexer;

#[inline(never)] // Its loop has the registers to itself.
pub(super) fn place_waypoints(indexer: &mut Indexer, table: Table) {
    let stride = indexer.layout.stride();
    let mut waiting = 0..table.rows;
    // What is left of each run that is being walked.
    let mut runs = Vec::<Run, WALKS>::new();
    loop {
        while !runs.is_full() {
            let Some(number) = waiting.next() else { break };
            let run = table.run(&indexer.cells, number);
            if run.count > 0 {
                // There is room.
                let _ = runs.push(run);
            }
        }
        if runs.is_empty() {
            return;
        }

        for run in &mut runs {
            let link = indexer.cells.get(run.slot);
            indexer.place_waypoint(run.slot, link, run.spare);
            *run = Run { slot: link, spare: run.spare + 1, count: run.count - 1 };
        }
        runs.retain(|run| run.count > 0);

        // Each has followed one link, and its next waypoint is a stride after the last.
        let cells = indexer.cells.reborrow();
        for _ in 1..stride {
            for run in &mut runs {
                run.slot = cells.get(run.slot);
            }
        }
    }
}
