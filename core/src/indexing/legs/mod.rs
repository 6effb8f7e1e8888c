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
//! The index comes out cell for cell as a single walk would leave it.

mod chain;
mod measure;
mod place;
mod table;

pub(super) use self::table::CELLS_PER_ROW;
use self::table::Table;
use super::indexer::Indexer;
use super::scout;
use crate::index::Layout;
use crate::platform::IS_DESKTOP;

/// Below this, the cells are so near the processor that one walk is as fast.
const MIN_M: u32 = 1 << 16;
/// With fewer, the walks that overlap do not repay a second pass.
const MIN_LEGS: u32 = 8;
/// With more, finding the next cycle among them is slow.
const MAX_LEGS: u32 = 512;
/// Marks are at least 1,024 slots apart, so that a leg repays its row of the table.
const MIN_SPACING_LOG: u32 = 10;
/// Cells that are this near each other cost one walk few cache misses.
const NEAR: u32 = 256;

/// Where the marks are, and where the table of their legs is.
#[derive(Clone, Copy)]
pub(crate) struct Legs {
    /// Leg i starts at slot `i << spacing_log`.
    pub spacing_log: u32,
    pub first_cell: u32,
}

impl Legs {
    /// Gives `None` where several walks cannot pay.
    pub fn fit(layout: Layout) -> Option<Self> {
        if !IS_DESKTOP || layout.m < MIN_M {
            return None;
        }
        let room = layout.unused_cells();
        let most_legs = MAX_LEGS.min(room.len() as u32 / CELLS_PER_ROW);
        // The spacing is the next power of two above this, so that the legs fit.
        let slots_per_leg = layout.m.checked_div(most_legs)?;
        let spacing_log = MIN_SPACING_LOG.max(slots_per_leg.checked_ilog2()? + 1);

        let are_enough = layout.m >> spacing_log >= MIN_LEGS;
        are_enough.then_some(Self { spacing_log, first_cell: room.start })
    }

    /// Whether most marks lead far from where their neighbours do. Otherwise one walk has few
    /// misses, and is quicker.
    pub fn are_scattered(self, indexer: &Indexer) -> bool {
        let leads_far = |&mark: &u32| {
            let link = indexer.cells.get(mark);
            let neighbours_link = indexer.cells.get(mark + 1);
            link.abs_diff(neighbours_link) > NEAR
        };
        // The last mark is left out, since it may have no neighbour.
        let samples = self.number_at(indexer.layout.m);
        let marks = (0..samples).map(|number| self.mark(number));
        marks.filter(leads_far).count() > samples as usize / 2
    }

    /// Builds every cycle, in the order of their least slots as a single walk does.
    #[inline(never)]
    pub fn build_cycles(self, indexer: &mut Indexer) {
        let m = indexer.layout.m;
        let table = Table::new(self.first_cell, self.number_at(m) + 1, m);
        measure::measure_legs(indexer, self, table);
        while let Some((home, leg)) = table.leg_with_least_slot(&indexer.cells) {
            scout::walk_cycles_below(indexer, leg.least_slot);
            chain::chain_cycle(indexer, self, table, home, leg);
        }
        scout::walk_cycles_below(indexer, m);
        place::place_waypoints(indexer, table);
    }

    /// The slot at which a leg starts.
    fn mark(self, number: u32) -> u32 {
        number << self.spacing_log
    }

    /// The number of the leg that starts at `slot`, or at the nearest mark below it.
    fn number_at(self, slot: u32) -> u32 {
        slot >> self.spacing_log
    }

    fn is_mark(self, slot: u32) -> bool {
        self.mark(self.number_at(slot)) == slot
    }
}
