//! Any power of a permutation, from its links and a few waypoints.
//!
//! Cell `i` of `0..=M` holds the slot that follows slot `i`. The cycle through
//! slot M is the *path*. Along the path, and along each cycle longer than the
//! stride, every stride-th slot is a *waypoint*: its cell holds the index, above
//! M, of a spare cell, and the spare cell holds the link. Spare cells are handed
//! out in cycle order, so a jump round a cycle is arithmetic on their indices.
//! Each such cycle has a record of its first spare cell and its length.

use crate::cells::Cells;
use crate::layout::Layout;
use crate::slot_set::SlotSet;

/// What must be remembered, outside the buffer, of the cycles in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Index {
    pub layout: Layout,
    /// Slots on the path, which runs from slot M to slot 0.
    pub path_length: u32,
    records: u32,
}

/// The first of a record's two cells. Record 0 is the path's.
fn record_cell(layout: Layout, record: u32) -> u32 {
    layout.cell_count - 2 * (record + 1)
}

impl Index {
    /// Places the waypoints. `unvisited` must hold every slot below M.
    #[inline(never)] // The footprint benchmark sets a breakpoint here.
    pub fn build(layout: Layout, mut cells: Cells<&mut [u8]>, mut unvisited: SlotSet) -> Self {
        let mut next_spare = layout.m + 1;
        let mut records = 0;
        let mut start = layout.m;
        let mut scanned = 0;
        loop {
            let first_spare = next_spare;
            let (mut slot, mut length) = (start, 0);
            loop {
                let (waypoint, link) = (slot, cells.get(slot));
                let stretch_end = length + layout.stride();
                unvisited.remove(slot);
                slot = link;
                length += 1;
                while slot != start && length != stretch_end {
                    unvisited.remove(slot);
                    slot = cells.get(slot);
                    length += 1;
                }
                let is_short_cycle = slot == waypoint && start != layout.m;
                if is_short_cycle {
                    break;
                }
                cells.set(waypoint, next_spare);
                cells.set(next_spare, link);
                next_spare += 1;
                if slot == start {
                    cells.set(record_cell(layout, records), first_spare);
                    cells.set(record_cell(layout, records) + 1, length);
                    records += 1;
                    break;
                }
            }
            let Some(next) = unvisited.first_from(scanned) else {
                let path_length = cells.get(record_cell(layout, 0) + 1);
                return Self { layout, path_length, records };
            };
            (start, scanned) = (next, next + 1);
        }
    }
}

/// Where a slot lies.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// On the path, `offset` steps after slot M.
    Path {
        offset: u32,
    },
    Circling(Circling),
}

/// A place on a cycle other than the path.
#[derive(Clone, Copy)]
pub(crate) struct Circling {
    length: u32,
    anchor: Anchor,
}

#[derive(Clone, Copy)]
enum Anchor {
    /// The cycle is short, and is walked from this slot.
    Slot(u32),
    /// The place is `offset` steps after the waypoint that owns `first_spare`.
    Waypoint { first_spare: u32, offset: u32 },
}

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Forward,
    Back,
}

#[derive(Clone, Copy)]
pub(crate) struct Cycles<'a> {
    cells: Cells<&'a [u8]>,
    pub index: Index,
}

impl<'a> Cycles<'a> {
    pub fn new(buffer: &'a [u8], index: Index) -> Self {
        let bytes = buffer.get(index.layout.bitmap_size()..).unwrap_or_default();
        Self { cells: Cells::new(bytes, index.layout.width), index }
    }

    /// The slot after `slot`.
    pub fn next(&self, slot: u32) -> u32 {
        let link = self.cells.get(slot);
        if link > self.index.layout.m { self.cells.get(link) } else { link }
    }

    /// Walks, for at most a stride, to a waypoint or round a short cycle.
    pub fn locate(&self, slot: u32) -> Place {
        let layout = self.index.layout;
        let (mut link, mut walked) = (self.cells.get(slot), 0);
        while link <= layout.m {
            walked += 1;
            if link == slot {
                return Place::Circling(Circling { length: walked, anchor: Anchor::Slot(slot) });
            }
            link = self.cells.get(link);
        }
        let record = self.record_owning(link);
        let first_spare = self.cells.get(record_cell(layout, record));
        let length = self.cells.get(record_cell(layout, record) + 1);
        let reached = (link - first_spare) << layout.stride_log;
        let offset = reached.checked_sub(walked).unwrap_or_else(|| length - walked);
        if record == 0 {
            Place::Path { offset }
        } else {
            Place::Circling(Circling { length, anchor: Anchor::Waypoint { first_spare, offset } })
        }
    }

    fn record_owning(&self, spare: u32) -> u32 {
        let (mut record, mut candidates) = (0, self.index.records);
        while candidates > 1 {
            let half = candidates / 2;
            if self.cells.get(record_cell(self.index.layout, record + half)) <= spare {
                record += half;
            }
            candidates -= half;
        }
        record
    }

    /// The slot `offset` steps after slot M, for `offset < path_length`.
    pub fn on_path(&self, offset: u32) -> u32 {
        let m = self.index.layout.m;
        if offset == 0 { m } else { self.after_waypoint(m + 1, offset) }
    }

    /// The slot `steps` away from a place.
    pub fn turn(&self, from: Circling, direction: Direction, steps: u64) -> u32 {
        let Circling { length, anchor } = from;
        let steps = match direction {
            Direction::Forward => remainder(steps, length),
            Direction::Back => length - remainder(steps, length),
        };
        match anchor {
            Anchor::Slot(slot) => self.walk(slot, steps),
            Anchor::Waypoint { first_spare, offset } => {
                let offset = match offset + steps {
                    0 => length,
                    sum if sum > length => sum - length,
                    sum => sum,
                };
                self.after_waypoint(first_spare, offset)
            }
        }
    }

    /// For `offset` in `1..=length`, so that the walk starts from a spare cell
    /// and stops before it would leave the next waypoint.
    fn after_waypoint(&self, first_spare: u32, offset: u32) -> u32 {
        let layout = self.index.layout;
        let stretches = (offset - 1) >> layout.stride_log;
        self.walk(first_spare + stretches, offset - (stretches << layout.stride_log))
    }

    fn walk(&self, cell: u32, links: u32) -> u32 {
        (0..links).fold(cell, |cell, _| self.cells.get(cell))
    }
}

/// `value % modulus`, for a modulus in `1..1 << 24`.
fn remainder(value: u64, modulus: u32) -> u32 {
    if usize::BITS >= 64 {
        value.checked_rem(modulus.into()).unwrap_or(0) as u32
    } else {
        remainder_by_bytes(value, modulus)
    }
}

/// Spares a Cortex-M0 the kilobyte of code that divides a `u64`.
fn remainder_by_bytes(value: u64, modulus: u32) -> u32 {
    let digits = value.to_be_bytes().into_iter();
    digits.fold(0, |rest, byte| (rest * 256 + u32::from(byte)).checked_rem(modulus).unwrap_or(0))
}

#[cfg(test)]
mod tests;
