//! The first pass: walks many legs at once, and fills the table with them.

use heapless::Vec;

use super::Legs;
use super::table::{Leg, Table};
use crate::indexing::WALKS;
use crate::indexing::indexer::Indexer;
use crate::indexing::slot_set::SlotSet;

/// A leg that is being measured.
struct Walk {
    number: u32,
    /// How far the walk has come.
    slot: u32,
    length: u32,
    least_slot: u32,
    links_to_least: u32,
}

#[inline(never)] // Its loop has the registers to itself.
pub(super) fn measure_legs(indexer: &mut Indexer, legs: Legs, table: Table) {
    let mut cells = indexer.cells.reborrow();
    let mut unvisited = SlotSet(indexer.unvisited.0);
    let mut waiting = 0..table.rows;
    let mut walks = Vec::<Walk, WALKS>::new();
    loop {
        let room = WALKS - walks.len();
        for number in waiting.by_ref().take(room) {
            let mark = legs.mark(number);
            let walk = Walk { number, slot: mark, length: 0, least_slot: mark, links_to_least: 0 };
            // There is room.
            let _ = walks.push(walk);
        }
        if walks.is_empty() {
            return;
        }

        let mut one_has_ended = false;
        while !one_has_ended {
            // The loads have a loop of their own, so that all are under way at once.
            for walk in &mut walks {
                walk.slot = cells.get(walk.slot);
            }
            for walk in &mut walks {
                unvisited.remove(walk.slot);
                walk.length += 1;
                if legs.is_mark(walk.slot) {
                    one_has_ended = true;
                } else if walk.slot < walk.least_slot {
                    walk.least_slot = walk.slot;
                    walk.links_to_least = walk.length;
                }
            }
        }

        for &Walk { number, slot, length, least_slot, links_to_least } in &walks {
            if legs.is_mark(slot) {
                let leg = Leg { least_slot, links_to_least, length, next: legs.number_at(slot) };
                table.set_leg(&mut cells, number, leg);
            }
        }
        walks.retain(|walk| !legs.is_mark(walk.slot));
    }
}
