//! Builds with many walks at once, so that their cache misses overlap.
//!
//! Every 2^k-th slot is a *mark*, and a *leg* runs from one mark to the next on its
//! cycle. One pass measures the legs. Chaining them tells where each lies on its
//! cycle, and a second pass places the waypoints. The index comes out cell for
//! cell as a single walk would leave it.

use heapless::Vec;

use crate::build::Build;
use crate::scout::{self, WALKS};
use crate::slot_set::SlotSet;

const MAX_LEGS: usize = 512;

/// The log2 of the marks' spacing, where several walks pay.
///
/// The tables take 14 KiB of stack, which only a cache to miss can repay.
pub(crate) fn spacing_for(m: u32) -> Option<u32> {
    let has_cache = cfg!(all(target_pointer_width = "64", not(target_os = "none")));
    (has_cache && m >= 1 << 16).then(|| ((m / MAX_LEGS as u32).max(512)).ilog2() + 1)
}

#[derive(Clone, Copy, Default)]
struct Leg {
    /// Its least slot, and the steps from its mark to there.
    least: (u32, u32),
    /// 0 once the leg is chained.
    length: u32,
    /// The leg that starts where this one ends.
    next: u16,
}

/// A leg that is being measured.
struct Walk {
    slot: u32,
    number: u32,
    leg: Leg,
}

/// The waypoints of one leg that are still to be placed.
#[derive(Clone, Copy)]
struct Run {
    slot: u32,
    spare: u32,
    count: u32,
}

/// Whether most marks lead far from where their neighbours do. Otherwise one walk has few
/// misses, and is quicker.
pub(crate) fn are_scattered(build: &Build, spacing_log: u32) -> bool {
    let last = build.layout.m >> spacing_log;
    let marks = (0..last).map(|number| number << spacing_log);
    let is_scattered =
        |&mark: &u32| build.cells.get(mark).abs_diff(build.cells.get(mark + 1)) > 256;
    marks.filter(is_scattered).count() > last as usize / 2
}

/// Builds every cycle.
#[inline(never)] // Only this frame holds the tables.
pub(crate) fn build_cycles(build: &mut Build, spacing_log: u32) {
    let mut legs = [Leg::default(); MAX_LEGS];
    let legs = legs.get_mut(..=(build.layout.m >> spacing_log) as usize).unwrap_or_default();
    measure(build, legs, spacing_log);

    let mut runs = Vec::new();
    let unchained = |(_, leg): &(usize, Leg)| leg.length > 0;
    while let Some((home, leg)) =
        legs.iter().copied().enumerate().filter(unchained).min_by_key(|(_, leg)| leg.least)
    {
        scout::walk_cycles_below(build, leg.least.0);
        chain(build, legs, &mut runs, home, spacing_log);
    }
    scout::walk_cycles_below(build, build.layout.m);
    place(build, runs.iter().copied().filter(|run| run.count > 0));
}

#[inline(never)] // Its loop has the registers to itself.
fn measure(build: &mut Build, legs: &mut [Leg], spacing_log: u32) {
    let mut waiting = (0..legs.len() as u32).map(|number| {
        let mark = number << spacing_log;
        Walk { slot: mark, number, leg: Leg { least: (mark, 0), ..Leg::default() } }
    });
    let (cells, mut unvisited) = (build.cells.reborrow(), SlotSet(build.unvisited.0));
    let is_mark = |slot: u32| slot & ((1 << spacing_log) - 1) == 0;
    let mut walks = Vec::new();
    while refill(&mut walks, &mut waiting) {
        let mut has_ended = false;
        while !has_ended {
            // The loads have a loop of their own, so that all are under way at once.
            walks.iter_mut().for_each(|walk| walk.slot = cells.get(walk.slot));
            for Walk { slot, leg, .. } in &mut walks {
                unvisited.remove(*slot);
                leg.length += 1;
                if is_mark(*slot) {
                    has_ended = true;
                } else if *slot < leg.least.0 {
                    leg.least = (*slot, leg.length);
                }
            }
        }
        walks.retain(|&Walk { slot, number, leg }| {
            let measured = legs.get_mut(number as usize).filter(|_| is_mark(slot));
            measured.map(|it| *it = Leg { next: (slot >> spacing_log) as u16, ..leg }).is_none()
        });
    }
}

/// Records the cycle whose least slot is on the leg `home`, and plans its waypoints.
fn chain(
    build: &mut Build,
    legs: &mut [Leg],
    runs: &mut Vec<Run, MAX_LEGS>,
    home: usize,
    spacing_log: u32,
) {
    let Some(&Leg { least, length: home_length, next: first }) = legs.get(home) else { return };
    let mut length = home_length;
    let mut number = usize::from(first);
    while let Some(leg) = legs.get(number).filter(|_| number != home) {
        (length, number) = (length + leg.length, leg.next.into());
    }
    let (layout, is_path) = (build.layout, home == 0);
    let first_spare = (is_path || length > layout.stride()).then(|| build.add_record(length));

    // The cycle starts inside the home leg, whose rest goes to the leg after it.
    let (mut slot, before_start) = if is_path { (layout.m, 1) } else { least };
    let (mut from, mut to) = (0, home_length - before_start);
    number = first.into();
    while let Some(leg @ Leg { length: 1.., .. }) = legs.get_mut(number) {
        to = length.min(to + leg.length);
        if let Some(first_spare) = first_spare {
            let passed = layout.waypoints_in(from);
            let to_waypoint = (passed << layout.stride_log) - from;
            let _ = runs.push(Run {
                slot: (0..to_waypoint).fold(slot, |slot, _| build.cells.get(slot)),
                spare: first_spare + passed,
                count: layout.waypoints_in(to) - passed,
            });
        }
        (leg.length, number) = (0, leg.next.into());
        (slot, from) = (u32::from(leg.next) << spacing_log, to);
    }
}

#[inline(never)] // Its loop has the registers to itself.
fn place(build: &mut Build, mut waiting: impl Iterator<Item = Run>) {
    let mut walks = Vec::new();
    while refill(&mut walks, &mut waiting) {
        walks.retain_mut(|run| {
            let link = build.cells.get(run.slot);
            build.place_waypoint(run.slot, link, run.spare);
            *run = Run { slot: link, spare: run.spare + 1, count: run.count - 1 };
            run.count > 0
        });
        let cells = build.cells.reborrow();
        for _ in 1..build.layout.stride() {
            walks.iter_mut().for_each(|run| run.slot = cells.get(run.slot));
        }
    }
}

/// Starts walks in the place of those that have ended. Returns whether any is left.
#[inline]
fn refill<T>(walks: &mut Vec<T, WALKS>, waiting: &mut impl Iterator<Item = T>) -> bool {
    while !walks.is_full() && waiting.next().is_some_and(|walk| walks.push(walk).is_ok()) {}
    !walks.is_empty()
}
