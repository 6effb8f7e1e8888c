//! Bounds on work and room, by counting; and the two builds against each other.

use std::vec;
use std::vec::Vec;

use super::intake::Intake;
use super::legs::{CELLS_PER_ROW, Legs};
use crate::index::{Index, Layout, READS, Summary};
use crate::{MAX_M, Shuffle, buffer_size_for, max_buffer_size, min_buffer_size};

#[path = "../../tests/model/mod.rs"]
mod model;

const M: u32 = 100_000;

/// A path through `path` inner slots, then cycles of `length` slots in a row.
fn cycles_of(m: u32, path: u32, length: u32) -> Vec<u32> {
    let next = |slot: u32| match slot {
        _ if slot == m => path,
        _ if slot <= path => slot - 1,
        _ if (slot - path).is_multiple_of(length) || slot == m - 1 => {
            slot - (slot - path - 1) % length
        }
        _ => slot + 1,
    };
    (1..=m).map(|slot| next(slot) + 1).collect()
}

fn layout_in(size: usize, destinations: &[u32]) -> Layout {
    Layout::fit(destinations.len() as u64, size).unwrap()
}

fn build(buffer: &mut [u8], destinations: &[u32]) -> Summary {
    build_with(buffer, buffer.len(), destinations, Legs::fit(layout_in(buffer.len(), destinations)))
}

/// By a single walk or by legs, whose table may lie past the `size` of the index.
fn build_with(buffer: &mut [u8], size: usize, destinations: &[u32], legs: Option<Legs>) -> Summary {
    let mut intake = Intake::start(&mut buffer[..size], destinations.len() as u64).unwrap();
    destinations.iter().for_each(|&next| intake.push(buffer, next.into()).unwrap());
    let mut indexer = intake.into_indexer(buffer);
    if let Some(legs) = legs {
        legs.build_cycles(&mut indexer);
    }
    indexer.finish()
}

fn stored(shuffle: Shuffle) -> Vec<u8> {
    let mut bytes = Vec::new();
    shuffle.write_to(|piece| std::io::Write::write_all(&mut bytes, piece)).unwrap();
    bytes
}

/// With marks at any spacing, however little room the index leaves for them.
fn stored_by(spacing_log: Option<u32>, size: usize, destinations: &[u32]) -> Vec<u8> {
    let mut buffer = vec![0; size + 8192];
    let layout = layout_in(size, destinations);
    let legs = spacing_log.map(|spacing_log| Legs { spacing_log, first_cell: layout.cell_count });
    let summary = build_with(&mut buffer, size, destinations, legs);
    stored(Shuffle::in_buffer(&buffer, summary))
}

/// With the stride of each at M = 100,000.
fn sizes(m: u32) -> [(usize, u32); 3] {
    [(min_buffer_size(m), 128), (max_buffer_size(m), 16), (buffer_size_for(m, u64::MAX), 4)]
}

fn reads<T>(work: impl FnOnce() -> T) -> (T, u64) {
    READS.set(0);
    (work(), READS.get())
}

#[test]
fn building_is_linear_and_a_query_follows_two_strides() {
    for (size, stride) in sizes(M) {
        let shapes = [(0, 1), (0, stride), (0, stride + 1), (0, 2 * stride), (0, M), (M - 1, 1)];
        for (path, length) in shapes {
            let mut buffer = vec![0; size];
            let (summary, built) = reads(|| build(&mut buffer, &cycles_of(M, path, length)));
            assert_eq!(summary.layout.stride(), stride);
            // Legs are walked twice, after up to a stride to their first waypoint, and
            // their table is searched for each cycle.
            let has_legs = Legs::fit(summary.layout).is_some();
            let legs = 100;
            let most = if has_legs { 2 * M + 2 * legs * stride + legs * legs } else { M + 2 };
            assert!(built <= most.into(), "{built} reads to build cycles of {length}");

            // The binary search, and the record that it finds.
            let bound = u64::from(2 * stride + summary.records.next_power_of_two().ilog2() + 2);
            for n in [M + 127, M + 129, M + 255] {
                let pile = Shuffle::in_buffer(&buffer, summary).deal(n.into()).unwrap();
                for i in (1..1000).chain(u64::from(n) - 1000..n.into()) {
                    assert!(reads(|| pile.card_at(i)).1 <= bound, "cycles of {length}");
                    assert!(reads(|| pile.position_of(i)).1 <= bound, "cycles of {length}");
                }
            }
        }
    }
}

#[test]
fn more_room_buys_each_shorter_stride_in_turn() {
    let sizes = min_buffer_size(M)..=buffer_size_for(M, u64::MAX);
    let stride_in = |size| Layout::fit(M.into(), size).unwrap().stride();
    let mut strides: Vec<_> = sizes.map(stride_in).collect();
    assert_eq!(strides[strides.len() - 2..], [8, 4]);
    strides.dedup();
    assert_eq!(strides, [128, 64, 32, 16, 8, 4]);
    assert_eq!(
        [max_buffer_size(M) - 1, max_buffer_size(M), usize::MAX].map(stride_in),
        [32, 16, 4]
    );
}

#[test]
fn the_worst_shapes_fit_between_the_slots_and_the_end() {
    for m in (1..300).chain([M]) {
        for (size, _) in sizes(m) {
            let stride = Layout::fit(m.into(), size).unwrap().stride();
            for (path, length) in [0, stride - 1].into_iter().flat_map(|path| {
                [stride, stride + 1, 2 * stride + 1].map(|length| (path.min(m - 1), length))
            }) {
                let mut buffer = vec![0; size];
                let summary = build(&mut buffer, &cycles_of(m, path, length));
                let cells = Index::in_buffer(&buffer, summary).cells;
                let spares = (0..=m).filter(|&slot| cells.get(slot) > m).count() as u32;
                assert_eq!(m + 1 + spares, summary.spares_end, "M = {m}");
                assert!(m + spares < 1 << summary.layout.width, "M = {m}");
                let last_record = summary.layout.record_cell(summary.records - 1);
                let unused = summary.layout.unused_cells();
                assert!(m + spares < last_record.min(unused.start), "M = {m}");
                assert!(unused.end <= last_record, "M = {m}");
            }
        }
    }
}

#[test]
fn many_walks_leave_the_cells_of_one_and_the_simulated_pile() {
    for m in (1..70).chain([127, 128, 129, 511, 1500]) {
        for destinations in model::shapes(m) {
            let simulated = model::simulate(2 * u64::from(m) + 3, &destinations);
            for (size, _) in sizes(m) {
                let expected = stored_by(None, size, &destinations);
                let pile = Shuffle::from_bytes(&expected).unwrap().deal(simulated.len() as u64);
                assert!(pile.unwrap().cards().eq(simulated.iter().copied()));
                for log in (0..10).filter(|log| m >> log < 512) {
                    let by_legs = stored_by(Some(log), size, &destinations);
                    assert_eq!(by_legs, expected, "2^{log} apart, P = {destinations:?}");
                }
            }
        }
    }
}

#[test]
fn many_walks_are_chosen_for_a_large_m_on_a_desktop_and_their_table_fits() {
    for m in (1..200_000).chain((200_000..=MAX_M).step_by(7)) {
        for (size, stride) in sizes(m) {
            let layout = Layout::fit(m.into(), size).unwrap();
            let Some(Legs { spacing_log, first_cell }) = Legs::fit(layout) else {
                assert!(usize::BITS < 64 || m < if stride == 128 { 1 << 20 } else { 1 << 16 });
                continue;
            };
            let room = layout.unused_cells();
            let count = (m >> spacing_log) + 1;
            assert!(
                room.start == first_cell && first_cell + CELLS_PER_ROW * count <= room.end,
                "{m}"
            );
        }
    }
}

#[test]
fn the_table_of_legs_changes_no_stored_byte() {
    // 4, 16 and 32 are the strides that have legs at this M or a little above.
    let m = 1 << 17;
    for size in [buffer_size_for(m, u64::MAX), max_buffer_size(m), max_buffer_size(m) - 1] {
        let order = model::scrambled(m - 1, 1);
        let stride = Layout::fit(m.into(), size).unwrap().stride();
        let fullest = model::with_cycles(&order, 0, stride as usize + 1);
        for destinations in model::shapes(m).into_iter().chain([fullest]) {
            let mut buffer = vec![0; size];
            let (shuffle, walked) = reads(|| Shuffle::new(&mut buffer, &destinations).unwrap());
            assert!(stored(shuffle) == stored_by(None, size, &destinations));
            if destinations == model::scrambled(m, 1) {
                assert_eq!(walked > (m + m / 2).into(), usize::BITS == 64, "{walked}");
            } else if destinations.is_sorted() {
                assert!(
                    walked < (m + 300).into(),
                    "links in order need one walk, not {walked} reads"
                );
            }
        }
    }
}

#[test]
fn scouting_adds_one_walk_of_the_short_cycles_and_changes_no_cell() {
    let m = 1 << 19;
    let order = model::scrambled(m - 1, 1);
    for (cycle, walks) in [(2, 1), (3, 2), (17, 2)] {
        let destinations = model::with_cycles(&order, 0, cycle);
        let (one, alone) = reads(|| stored_by(None, max_buffer_size(m), &destinations));
        let (many, scouted) = reads(|| stored_by(Some(11), max_buffer_size(m), &destinations));
        assert!(one == many);
        assert_eq!(
            1 + (scouted + u64::from(m) / 2 - alone) / u64::from(m),
            walks,
            "cycles of {cycle}"
        );
    }
}

#[test]
fn skipping_cards_costs_one_query() {
    let mut buffer = vec![0; max_buffer_size(M)];
    let pile = Shuffle::new(&mut buffer, cycles_of(M, 0, M)).unwrap().deal(M.into()).unwrap();
    let middle = reads(|| pile.card_at(50_001).ok());
    assert_eq!(reads(|| pile.cards().nth(50_000)), middle);
    assert_eq!(reads(|| pile.cards().nth_back(49_999)), middle);
}
