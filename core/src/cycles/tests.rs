//! Bounds on work and room, by counting.

use std::vec;
use std::vec::Vec;

use super::*;
use crate::builder::Progress;
use crate::cells::READS;
use crate::{MAX_N, Shuffle, max_buffer_size, min_buffer_size};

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

fn build(buffer: &mut [u8], positions: &[u32]) -> Index {
    let mut progress = Progress::start(buffer, positions.len() as u64).unwrap();
    positions.iter().for_each(|&position| progress.push(buffer, position.into()).unwrap());
    progress.finish(buffer).unwrap()
}

fn reads<T>(work: impl FnOnce() -> T) -> (T, u64) {
    READS.set(0);
    (work(), READS.get())
}

#[test]
fn building_is_linear_and_a_query_follows_two_strides() {
    for (size, stride) in [(min_buffer_size(M), 128), (max_buffer_size(M), 16)] {
        let shapes = [(0, 1), (0, stride), (0, stride + 1), (0, 2 * stride), (0, M), (M - 1, 1)];
        for (path, length) in shapes {
            let mut buffer = vec![0; size];
            let (index, built) = reads(|| build(&mut buffer, &cycles_of(M, path, length)));
            assert_eq!(index.layout.stride(), stride);
            assert!(built <= u64::from(M) + 2, "{built} reads to build cycles of {length}");

            // The binary search, and the record that it finds.
            let bound = u64::from(2 * stride + index.records.next_power_of_two().ilog2() + 2);
            for n in [M + 127, M + 129, M + 255] {
                let pile = Shuffle::view(&buffer, index).deal(n.into()).unwrap();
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
    let sizes = min_buffer_size(M)..=max_buffer_size(M);
    let stride_in = |size| Layout::fit(M.into(), size).unwrap().stride();
    let mut strides: Vec<_> = sizes.map(stride_in).collect();
    assert_eq!(strides[strides.len() - 2..], [32, 16]);
    strides.dedup();
    assert_eq!(strides, [128, 64, 32, 16]);
    assert_eq!(stride_in(usize::MAX), 16);
}

#[test]
fn the_worst_shapes_fit_between_the_slots_and_the_end() {
    for m in (1..300).chain([M]) {
        for size in [min_buffer_size(m), max_buffer_size(m)] {
            let stride = Layout::fit(m.into(), size).unwrap().stride();
            for (path, length) in [0, stride - 1].into_iter().flat_map(|path| {
                [stride, stride + 1, 2 * stride + 1].map(|length| (path.min(m - 1), length))
            }) {
                let mut buffer = vec![0; size];
                let index = build(&mut buffer, &cycles_of(m, path, length));
                let cells = Cycles::new(&buffer, index).cells;
                let spares = (0..=m).filter(|&slot| cells.get(slot) > m).count() as u32;
                assert!(m + spares < 1 << index.layout.width, "M = {m}");
                assert!(m + spares < record_cell(index.layout, index.records - 1), "M = {m}");
            }
        }
    }
}

#[test]
fn remainders_by_bytes_are_right() {
    for modulus in [1, 2, 255, 256, 257, 10_000_001, (1 << 24) - 1] {
        for value in [0, 1, 1 << 32, MAX_N - 1, MAX_N, u64::MAX] {
            assert_eq!(u64::from(remainder_by_bytes(value, modulus)), value % u64::from(modulus));
        }
    }
}
