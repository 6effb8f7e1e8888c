//! A row for each mark, which holds first its [`Leg`] and then its [`Run`].
//!
//! The table lies in cells that the index never uses, since callers count on a small stack.

use crate::index::Cells;

pub(crate) const CELLS_PER_ROW: u32 = 4;

/// The links from one mark to the next.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    /// Among its slots, which include its own mark but not the next.
    pub least_slot: u32,
    pub links_to_least: u32,
    pub length: u32,
    /// The number of the leg that follows it.
    pub next: u32,
}

/// Waypoints that follow each other on a cycle, a stride apart.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// The first of them.
    pub slot: u32,
    /// Its spare cell.
    pub spare: u32,
    pub count: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Table {
    first_cell: u32,
    pub rows: u32,
    /// A run's row starts with this, where a leg's starts with a slot.
    run_tag: u32,
}

impl Table {
    pub fn new(first_cell: u32, rows: u32, last_slot: u32) -> Self {
        Self { first_cell, rows, run_tag: last_slot + 1 }
    }

    pub fn set_leg(self, cells: &mut Cells<&mut [u8]>, number: u32, leg: Leg) {
        self.set_row(cells, number, [leg.least_slot, leg.links_to_least, leg.length, leg.next]);
    }

    pub fn set_run(self, cells: &mut Cells<&mut [u8]>, number: u32, run: Run) {
        self.set_row(cells, number, [self.run_tag, run.slot, run.spare, run.count]);
    }

    /// Gives `None` once the row holds a run.
    pub fn leg(self, cells: &Cells<&mut [u8]>, number: u32) -> Option<Leg> {
        Some(Leg {
            least_slot: self.least_slot(cells, number)?,
            links_to_least: cells.get(self.cell(number, 1)),
            length: cells.get(self.cell(number, 2)),
            next: cells.get(self.cell(number, 3)),
        })
    }

    /// Only for a row that holds a run.
    pub fn run(self, cells: &Cells<&mut [u8]>, number: u32) -> Run {
        Run {
            slot: cells.get(self.cell(number, 1)),
            spare: cells.get(self.cell(number, 2)),
            count: cells.get(self.cell(number, 3)),
        }
    }

    /// Of the legs that are left, the one with the least slot, and its number.
    pub fn leg_with_least_slot(self, cells: &Cells<&mut [u8]>) -> Option<(u32, Leg)> {
        let with_least_slot = |number| Some((self.least_slot(cells, number)?, number));
        let (_, number) = (0..self.rows).filter_map(with_least_slot).min()?;
        Some((number, self.leg(cells, number)?))
    }

    fn least_slot(self, cells: &Cells<&mut [u8]>, number: u32) -> Option<u32> {
        let first = cells.get(self.cell(number, 0));
        (first != self.run_tag).then_some(first)
    }

    fn set_row(
        self,
        cells: &mut Cells<&mut [u8]>,
        number: u32,
        row: [u32; CELLS_PER_ROW as usize],
    ) {
        for (column, value) in (0..).zip(row) {
            cells.set(self.cell(number, column), value);
        }
    }

    fn cell(self, number: u32, column: u32) -> u32 {
        self.first_cell + CELLS_PER_ROW * number + column
    }
}
