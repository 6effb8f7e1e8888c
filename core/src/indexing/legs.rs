//! Builds with many walks at once, so that their cache misses overlap.
//!
//! One walk must wait for each link, and past the cache that is nearly all its time. But
//! a second walk does not know how far round its cycle it starts. So every 2^k-th slot is
//! a *mark*, and a *leg* runs from one mark to the next on its cycle. With marks 8 apart:
//!
//! ```text
//! slot     8 → 5 → 3 → 12 → 16 → 9 → 4 → 8
//! leg      1 ─────────────→ 2 ─────────→
//! offset   5   6   0   1    2    3   4
//! ```
//!
//! 1. [`measure`] walks many legs at once. Leg 1 has 4 links and ends at leg 2, and its
//!    least slot is 3, after 2 links.
//! 2. [`chain`] adds up the legs of a cycle. This one has 7 slots and starts at slot 3, so
//!    leg 2 starts at offset 2. That tells which of each leg's slots are waypoints: its *run*.
//!    Cycles with no mark get a single walk, in their turn.
//! 3. [`place`] walks many runs at once, and places their waypoints.
//!
//! The index comes out cell for cell as a single walk would leave it. The legs are kept
//! in cells that it never uses, since callers count on a small stack.

use core::array;

use heapless::Vec;

use super::indexer::Indexer;
use super::scout::{self, WALKS};
use super::slot_set::SlotSet;
use crate::index::{Cells, Layout};
use crate::platform::IS_DESKTOP;

/// With fewer, the walks that overlap do not repay a second pass.
const MIN_LEGS: u32 = 8;
/// With more, finding the next cycle among them is slow.
const MAX_LEGS: u32 = 512;

/// The marks, and a table with a row of four cells for the leg that starts at each.
#[derive(Clone, Copy)]
pub(crate) struct Legs {
    pub spacing_log: u32,
    pub first_cell: u32,
}

/// A row until its cycle is chained.
#[derive(Clone, Copy)]
struct Leg {
    least: u32,
    links_to_least: u32,
    length: u32,
    next: u32,
}

/// The waypoints of one leg. Once it is chained, its row is M + 1 and then these.
#[derive(Clone, Copy)]
struct Run {
    slot: u32,
    spare: u32,
    count: u32,
}

impl Legs {
    /// Gives `None` where several walks cannot pay.
    pub fn fit(layout: Layout) -> Option<Self> {
        if !IS_DESKTOP || layout.m < 1 << 16 {
            return None;
        }
        let room = layout.unused_cells();
        let most = MAX_LEGS.min(room.len() as u32 / 4);
        let spacing_log = layout.m.checked_div(most)?.max(512).ilog2() + 1;
        (layout.m >> spacing_log >= MIN_LEGS)
            .then_some(Self { spacing_log, first_cell: room.start })
    }

    /// Whether most marks lead far from where their neighbours do. Otherwise one walk has few
    /// misses, and is quicker.
    pub fn are_scattered(self, indexer: &Indexer) -> bool {
        let last = indexer.layout.m >> self.spacing_log;
        let marks = (0..last).map(|number| number << self.spacing_log);
        let is_scattered =
            |&mark: &u32| indexer.cells.get(mark).abs_diff(indexer.cells.get(mark + 1)) > 256;
        marks.filter(is_scattered).count() > last as usize / 2
    }

    /// Builds every cycle.
    #[inline(never)]
    pub fn build_cycles(self, indexer: &mut Indexer) {
        let (m, count) = (indexer.layout.m, (indexer.layout.m >> self.spacing_log) + 1);
        measure(indexer, self, count);
        while let Some((least, home)) =
            (0..count).map(|number| (indexer.cells.get(self.first_cell + 4 * number), number)).min()
            && least <= m
        {
            scout::walk_cycles_below(indexer, least);
            chain(indexer, self, home);
        }
        scout::walk_cycles_below(indexer, m);
        place(indexer, self, count);
    }

    fn row(self, cells: &Cells<&mut [u8]>, number: u32) -> [u32; 4] {
        array::from_fn(|column| cells.get(self.first_cell + 4 * number + column as u32))
    }

    fn set_row(self, cells: &mut Cells<&mut [u8]>, number: u32, row: [u32; 4]) {
        (self.first_cell + 4 * number..).zip(row).for_each(|(cell, value)| cells.set(cell, value));
    }

    fn unchained(self, indexer: &Indexer, number: u32) -> Option<Leg> {
        let [least, links_to_least, length, next] = self.row(&indexer.cells, number);
        (least <= indexer.layout.m).then_some(Leg { least, links_to_least, length, next })
    }
}

/// A leg that is being measured.
struct Walk {
    slot: u32,
    number: u32,
    length: u32,
    least: (u32, u32),
}

#[inline(never)] // Its loop has the registers to itself.
fn measure(indexer: &mut Indexer, legs: Legs, count: u32) {
    let mut waiting = (0..count).map(|number| {
        let mark = number << legs.spacing_log;
        Walk { slot: mark, number, length: 0, least: (mark, 0) }
    });
    let (mut cells, mut unvisited) = (indexer.cells.reborrow(), SlotSet(indexer.unvisited.0));
    let is_mark = |slot: u32| slot & ((1 << legs.spacing_log) - 1) == 0;
    let mut walks = Vec::new();
    while refill(&mut walks, &mut waiting) {
        let mut has_ended = false;
        while !has_ended {
            // The loads have a loop of their own, so that all are under way at once.
            walks.iter_mut().for_each(|walk| walk.slot = cells.get(walk.slot));
            for Walk { slot, length, least, .. } in &mut walks {
                unvisited.remove(*slot);
                *length += 1;
                if is_mark(*slot) {
                    has_ended = true;
                } else if *slot < least.0 {
                    *least = (*slot, *length);
                }
            }
        }
        for &Walk { slot, number, length, least } in walks.iter().filter(|it| is_mark(it.slot)) {
            legs.set_row(&mut cells, number, [least.0, least.1, length, slot >> legs.spacing_log]);
        }
        walks.retain(|walk| !is_mark(walk.slot));
    }
}

/// Records the cycle whose least slot is on the leg `home`, and turns its legs into runs.
fn chain(indexer: &mut Indexer, legs: Legs, home: u32) {
    let Some(start) = legs.unchained(indexer, home) else { return };
    let (mut length, mut number) = (start.length, start.next);
    while let Some(leg) = legs.unchained(indexer, number).filter(|_| number != home) {
        (length, number) = (length + leg.length, leg.next);
    }
    let (layout, is_path) = (indexer.layout, home == 0);
    let first_spare = (is_path || length > layout.stride()).then(|| indexer.add_record(length));

    // The cycle starts inside the home leg, whose rest goes to the leg after it.
    let (mut slot, before_start) =
        if is_path { (layout.m, 1) } else { (start.least, start.links_to_least) };
    let (mut from, mut to) = (0, start.length - before_start);
    number = start.next;
    while let Some(leg) = legs.unchained(indexer, number) {
        to = length.min(to + leg.length);
        let [waypoint, spare, count] = first_spare.map_or([0; 3], |first_spare| {
            let passed = layout.waypoints_in(from);
            let to_waypoint = (passed << layout.stride_log) - from;
            let waypoint = (0..to_waypoint).fold(slot, |slot, _| indexer.cells.get(slot));
            [waypoint, first_spare + passed, layout.waypoints_in(to) - passed]
        });
        legs.set_row(&mut indexer.cells, number, [layout.m + 1, waypoint, spare, count]);
        (number, slot, from) = (leg.next, leg.next << legs.spacing_log, to);
    }
}

#[inline(never)] // Its loop has the registers to itself.
fn place(indexer: &mut Indexer, legs: Legs, count: u32) {
    let (mut numbers, mut walks) = (0..count, Vec::new());
    loop {
        let rows = numbers.by_ref().map(|number| legs.row(&indexer.cells, number));
        let runs = rows.map(|[_, slot, spare, count]| Run { slot, spare, count });
        if !refill(&mut walks, runs.filter(|run| run.count > 0)) {
            return;
        }
        walks.retain_mut(|run| {
            let link = indexer.cells.get(run.slot);
            indexer.place_waypoint(run.slot, link, run.spare);
            *run = Run { slot: link, spare: run.spare + 1, count: run.count - 1 };
            run.count > 0
        });
        let cells = indexer.cells.reborrow();
        for _ in 1..indexer.layout.stride() {
            walks.iter_mut().for_each(|run| run.slot = cells.get(run.slot));
        }
    }
}

/// Starts walks in the place of those that have ended. Returns whether any is left.
#[inline]
fn refill<T>(walks: &mut Vec<T, WALKS>, mut waiting: impl Iterator<Item = T>) -> bool {
    while !walks.is_full() && waiting.next().is_some_and(|walk| walks.push(walk).is_ok()) {}
    !walks.is_empty()
}
