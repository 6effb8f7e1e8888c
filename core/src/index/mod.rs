//! Any power of a permutation, from its links and a few waypoints.
//!
//! Cell `i` of `0..=M` holds the slot that follows slot `i`. The ring through slot M
//! is the *path*, and the others are *cycles*. Along the path, and along each cycle
//! longer than the stride, every stride-th slot is a *waypoint*: its cell holds the
//! number, above M, of a spare cell, and the spare cell holds the link. Spare cells
//! are handed out in order, so a jump round a ring is arithmetic on their numbers.
//! Each such ring has a record of its first spare cell and its length.
//!
//! A stored index may hold anything, so sums of cells wrap and walks are counted.

mod cells;
mod layout;

pub(crate) use self::cells::*;
pub use self::layout::*;
use crate::platform::IS_WIDE;

/// What must be remembered of an index, beside its cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub layout: Layout,
    /// Slots on the path, which runs from slot M to slot 0.
    pub path_length: u32,
    pub records: u32,
    /// The first spare cell that is not in use.
    pub spares_end: u32,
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

/// A place on a cycle.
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
pub(crate) struct Index<'a> {
    pub cells: Cells<&'a [u8]>,
    pub summary: Summary,
}

impl<'a> Index<'a> {
    /// The index that was built in `buffer`.
    pub fn in_buffer(buffer: &'a [u8], summary: Summary) -> Self {
        let bytes = buffer.get(summary.layout.bitmap_size()..).unwrap_or_default();
        Self { cells: Cells::new(bytes, summary.layout.width), summary }
    }

    pub fn m(&self) -> u32 {
        self.summary.layout.m
    }

    /// The slot after `slot`.
    #[inline(always)]
    pub fn next(&self, slot: u32) -> u32 {
        let link = self.cells.get_inline(slot);
        if link > self.m() { self.cells.get(link) } else { link }
    }

    /// Walks, for at most a stride, to a waypoint or round a short cycle.
    pub fn locate(&self, slot: u32) -> Place {
        let layout = self.summary.layout;
        let mut link = self.cells.get(slot);
        let mut walked = 0;
        while link <= layout.m {
            walked += 1;
            if link == slot || walked == layout.stride() {
                return Place::Circling(Circling { length: walked, anchor: Anchor::Slot(slot) });
            }
            link = self.cells.get(link);
        }
        // The walk has come to a waypoint, whose cell names its spare cell.
        let spare = link;
        let record = self.record_owning(spare);
        let first_spare = self.cells.get(layout.record_cell(record));
        let length = self.cells.get(layout.record_cell(record) + 1);
        let mut waypoint_offset = spare.wrapping_sub(first_spare) << layout.stride_log;
        if waypoint_offset < walked {
            // The walk went round the end of the ring, to its first waypoint.
            waypoint_offset = length;
        }
        let offset = waypoint_offset.wrapping_sub(walked);
        if record == 0 {
            Place::Path { offset }
        } else {
            Place::Circling(Circling { length, anchor: Anchor::Waypoint { first_spare, offset } })
        }
    }

    /// A binary search for the last record whose first spare cell is at most `spare`.
    fn record_owning(&self, spare: u32) -> u32 {
        let mut record = 0;
        let mut candidates = self.summary.records;
        while candidates > 1 {
            let half = candidates / 2;
            if self.cells.get(self.summary.layout.record_cell(record + half)) <= spare {
                record += half;
            }
            candidates -= half;
        }
        record
    }

    /// The slot `offset` steps after slot M, for `offset < path_length`.
    pub fn on_path(&self, offset: u32) -> u32 {
        let first_spare = self.m() + 1;
        if offset == 0 { self.m() } else { self.after_waypoint(first_spare, offset) }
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
                let offset = match offset.wrapping_add(steps) {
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
        let layout = self.summary.layout;
        // A spare cell stands for its waypoint, and holds the slot one link after it.
        let previous_offset = offset.wrapping_sub(1);
        let spare = first_spare.wrapping_add(previous_offset >> layout.stride_log);
        let links = (previous_offset & (layout.stride() - 1)) + 1;
        self.walk(spare, links)
    }

    fn walk(&self, cell: u32, links: u32) -> u32 {
        (0..links).fold(cell, |cell, _| self.cells.get(cell))
    }
}

/// `value % modulus`, for a modulus in `1..1 << 24`.
fn remainder(value: u64, modulus: u32) -> u32 {
    if IS_WIDE {
        value.checked_rem(modulus.into()).unwrap_or(0) as u32
    } else {
        remainder_by_bytes(value, modulus)
    }
}

/// Spares a Cortex-M0 the kilobyte of code that divides a `u64`.
fn remainder_by_bytes(value: u64, modulus: u32) -> u32 {
    // Long division, with bytes as the digits. A `for` loop costs a query 160 instructions more.
    value.to_be_bytes().into_iter().fold(0, |rest, byte| {
        let dividend = (rest << u8::BITS) + u32::from(byte);
        dividend.checked_rem(modulus).unwrap_or(0)
    })
}

#[test]
fn remainders_by_bytes_are_right() {
    for modulus in [1, 2, 255, 256, 257, 10_000_001, (1 << 24) - 1] {
        for value in [0, 1, 1 << 32, 999_999_999_999_999_999, u64::MAX] {
            assert_eq!(u64::from(remainder_by_bytes(value, modulus)), value % u64::from(modulus));
        }
    }
}
