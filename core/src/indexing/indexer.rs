//! Turns a permutation's links into an index, one cycle after another.
//!
//! The path comes first, from slot M. The cycles follow in the order of
//! their least slots, and each starts there.

use super::slot_set::SlotSet;
use crate::index::{Cells, Layout, Summary};

pub(crate) struct Indexer<'a> {
    pub layout: Layout,
    pub cells: Cells<&'a mut [u8]>,
    pub unvisited: SlotSet<'a>,
    next_spare: u32,
    records: u32,
    /// The cycles of all slots below this are built.
    pub scanned: u32,
}

/// The way from one waypoint to the next.
struct Stretch {
    reached: u32,
    links: u32,
}

impl<'a> Indexer<'a> {
    /// `unvisited` must hold every slot below M.
    pub fn new(layout: Layout, cells: Cells<&'a mut [u8]>, unvisited: SlotSet<'a>) -> Self {
        Self { layout, cells, unvisited, next_spare: layout.m + 1, records: 0, scanned: 0 }
    }

    /// Walks each cycle that has an unvisited slot below `end`.
    #[cfg_attr(target_pointer_width = "64", inline(never))] // It has two callers there.
    pub fn walk_cycles_below(&mut self, end: u32) {
        while let Some(least) = self.unvisited.first_between(self.scanned, end) {
            self.scanned = least + 1;
            // Slot 0 is on the path, which starts at slot M.
            let start = if least == 0 { self.layout.m } else { least };
            self.walk_cycle(start);
        }
    }

    #[inline(always)]
    fn walk_cycle(&mut self, start: u32) {
        let mut waypoint = start;
        let mut length = 0;
        let mut spare = self.next_spare;
        loop {
            let link = self.cells.get(waypoint);
            let Stretch { reached, links } = self.walk_stretch(link, start);
            let is_short_cycle = length == 0 && reached == start && start != self.layout.m;
            if is_short_cycle {
                return;
            }
            self.place_waypoint(waypoint, link, spare);
            waypoint = reached;
            length += links;
            spare += 1;
            if reached == start {
                self.add_record(length);
                return;
            }
        }
    }

    /// Walks on from a waypoint's link, for a stride in all or back to `start`.
    #[inline(always)]
    fn walk_stretch(&mut self, mut slot: u32, start: u32) -> Stretch {
        let mut links = 1;
        // The start stays in the set, where the scan has passed it.
        while slot != start {
            self.unvisited.remove(slot);
            if links == self.layout.stride() {
                break;
            }
            slot = self.cells.get_inline(slot);
            links += 1;
        }
        Stretch { reached: slot, links }
    }

    #[inline]
    pub fn place_waypoint(&mut self, slot: u32, link: u32, spare: u32) {
        self.cells.set(slot, spare);
        self.cells.set(spare, link);
    }

    /// Gives the next cycle its record and its spare cells, and returns the first of those.
    #[inline]
    pub fn add_record(&mut self, length: u32) -> u32 {
        let record = self.layout.record_cell(self.records);
        let first_spare = self.next_spare;
        self.cells.set(record, first_spare);
        self.cells.set(record + 1, length);
        self.records += 1;
        self.next_spare += self.layout.waypoints_in(length);
        first_spare
    }

    /// Walks the cycles that are left.
    pub fn finish(mut self) -> Summary {
        self.walk_cycles_below(self.layout.m);
        let Self { layout, cells, records, next_spare: spares_end, .. } = self;
        let path_length = cells.get(layout.path_length_cell());
        Summary { layout, path_length, records, spares_end }
    }
}
