//! Between the passes: adds up the legs of one cycle, and works out where its waypoints are.
//!
//! A cycle starts at its least slot, and the leg that has that slot is its *home* leg.

use core::ops::Range;

use super::Legs;
use super::table::{Leg, Run, Table};
use crate::indexing::indexer::Indexer;

/// Leg 0 starts at slot 0, which is on the path.
const HOME_OF_PATH: u32 = 0;

/// A cycle or the path, once it has been added up.
struct Ring {
    /// The slot at offset 0.
    start: u32,
    /// The links from there to the end of the home leg.
    rest_of_home: u32,
    /// The number of the leg after the home leg.
    first_leg: u32,
    length: u32,
    /// A short cycle has no waypoints, and so no spare cells.
    first_spare: Option<u32>,
}

/// Records the cycle of the leg numbered `home`, and turns each of its legs into a run.
pub(super) fn chain_cycle(
    indexer: &mut Indexer,
    legs: Legs,
    table: Table,
    home: u32,
    home_leg: Leg,
) {
    let ring = record_ring(indexer, table, home, home_leg);
    turn_legs_into_runs(indexer, legs, table, &ring);
}

fn record_ring(indexer: &mut Indexer, table: Table, home: u32, home_leg: Leg) -> Ring {
    let mut length = home_leg.length;
    let mut number = home_leg.next;
    while number != home
        && let Some(leg) = table.leg(&indexer.cells, number)
    {
        length += leg.length;
        number = leg.next;
    }

    let is_path = home == HOME_OF_PATH;
    let has_waypoints = is_path || length > indexer.layout.stride();
    let first_spare = if has_waypoints { Some(indexer.add_record(length)) } else { None };

    // The path starts at slot M, which is one link after slot 0.
    let start = if is_path { indexer.layout.m } else { home_leg.least_slot };
    let links_to_start = if is_path { 1 } else { home_leg.links_to_least };
    let rest_of_home = home_leg.length - links_to_start;
    Ring { start, rest_of_home, first_leg: home_leg.next, length, first_spare }
}

/// The ring starts inside its home leg. So the first leg's run also covers the rest of the
/// home leg, and the home leg's run comes last and stops at the ring's start.
fn turn_legs_into_runs(indexer: &mut Indexer, legs: Legs, table: Table, ring: &Ring) {
    let mut number = ring.first_leg;
    let mut first_slot = ring.start;
    let mut offsets = 0..ring.rest_of_home;
    // It ends on coming round to the first leg, whose row holds a run by then.
    while let Some(leg) = table.leg(&indexer.cells, number) {
        offsets.end = ring.length.min(offsets.end + leg.length);
        let run = match ring.first_spare {
            Some(first_spare) => run_within(indexer, &offsets, first_slot, first_spare),
            None => Run::default(),
        };
        table.set_run(&mut indexer.cells, number, run);

        number = leg.next;
        first_slot = legs.mark(number);
        offsets.start = offsets.end;
    }
}

/// The waypoints among a ring's `offsets`. `first_slot` is the slot at `offsets.start`.
fn run_within(indexer: &Indexer, offsets: &Range<u32>, first_slot: u32, first_spare: u32) -> Run {
    let layout = indexer.layout;
    let waypoints_before = layout.waypoints_in(offsets.start);
    let waypoint_offset = waypoints_before * layout.stride();
    let mut slot = first_slot;
    for _ in offsets.start..waypoint_offset {
        slot = indexer.cells.get(slot);
    }
    let count = layout.waypoints_in(offsets.end) - waypoints_before;
    Run { slot, spare: first_spare + waypoints_before, count }
}
