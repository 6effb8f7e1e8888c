//! Bounds on work and room, by counting; and the two builds against each other.

use std::vec;
use std::vec::Vec;

use crate::cells::READS;
use crate::draft::Draft;
use crate::index::{Index, Summary};
use crate::layout::Layout;
use crate::{MAX_M, Shuffle, buffer_size_for, legs, max_buffer_size, min_buffer_size};

#[path = "../tests/model/mod.rs"]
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

fn build(buffer: &mut [u8], destinations: &[u32]) -> Summary {
    build_with(buffer, destinations, legs::spacing_for(destinations.len() as u32))
}

/// By a single walk, or with marks at the given spacing.
fn build_with(buffer: &mut [u8], destinations: &[u32], spacing_log: Option<u32>) -> Summary {
    let mut draft = Draft::start(buffer, destinations.len() as u64).unwrap();
    destinations.iter().for_each(|&next| draft.push(buffer, next.into()).unwrap());
    let mut build = draft.start_build(buffer);
    spacing_log.inspect(|&log| legs::build_cycles(&mut build, log));
    build.finish()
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
            // Legs are walked twice, after up to a stride to their first waypoint.
            // A desktop also reads two links of each cycle to see whether it is a swap.
            let most = if legs::spacing_for(M).is_some() { 2 * M + 200 * stride } else { M + 2 };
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
                assert!(m + spares < summary.layout.record_cell(summary.records - 1), "M = {m}");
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
                let mut expected = vec![0; size];
                build_with(&mut expected, &destinations, None);
                for spacing_log in (0..10).filter(|log| m >> log < 512) {
                    let mut buffer = vec![0; size];
                    let summary = build_with(&mut buffer, &destinations, Some(spacing_log));
                    let start = summary.layout.bitmap_size();
                    assert_eq!(
                        buffer[start..],
                        expected[start..],
                        "2^{spacing_log} apart, P = {destinations:?}"
                    );
                    let pile = Shuffle::in_buffer(&buffer, summary).deal(simulated.len() as u64);
                    assert!(pile.unwrap().cards().eq(simulated.iter().copied()));
                }
            }
        }
    }
}

#[test]
fn many_walks_are_chosen_for_a_large_m_on_a_desktop_and_their_tables_suffice() {
    for m in 1..=MAX_M {
        let spacing_log = legs::spacing_for(m);
        assert_eq!(spacing_log.is_some(), usize::BITS == 64 && m >= 65_536);
        assert!(spacing_log.is_none_or(|log| (64..512).contains(&(m >> log))), "{m}");
    }
    for destinations in model::shapes(M) {
        let [mut one, mut many] = [0, 1].map(|_| vec![0; max_buffer_size(M)]);
        let start = build_with(&mut one, &destinations, None).layout.bitmap_size();
        let ((), walked) =
            reads(|| assert_eq!(Shuffle::new(&mut many, &destinations).unwrap().m(), M));
        assert!(one[start..] == many[start..]);
        if destinations == model::scrambled(M, 1) {
            assert_eq!(walked > (M + M / 2).into(), usize::BITS == 64, "{walked}");
        } else if destinations.is_sorted() {
            assert!(walked < (M + 300).into(), "links in order need one walk, not {walked} reads");
        }
    }
}

#[test]
fn scouting_adds_one_walk_of_the_short_cycles_and_changes_no_cell() {
    let m = 1 << 19;
    let order = model::scrambled(m - 1, 1);
    for (cycle, walks) in [(2, 1), (3, 2), (17, 2)] {
        let destinations = model::with_cycles(&order, 0, cycle);
        let [mut one, mut many] = [0, 1].map(|_| vec![0; max_buffer_size(m)]);
        let (summary, alone) = reads(|| build_with(&mut one, &destinations, None));
        let (_, scouted) = reads(|| build_with(&mut many, &destinations, Some(11)));
        let start = summary.layout.bitmap_size();
        assert!(one[start..] == many[start..]);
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
