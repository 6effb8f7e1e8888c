//! Piles against a simulation, and against repeated squaring where that is too slow.

use bessie_core::{MAX_M, MAX_N, Shuffle, buffer_size_for, max_buffer_size, min_buffer_size};
use proptest::prelude::*;

use crate::{model, seeded};

fn assert_simulated(shuffle: Shuffle, n: u64, destinations: &[u32]) {
    let (pile, simulated) = (shuffle.deal(n).unwrap(), model::simulate(n, destinations));
    assert_eq!(pile.cards().collect::<Vec<_>>(), simulated, "N = {n}, P = {destinations:?}");
    for (position, card) in (1..).zip(simulated) {
        assert_eq!(pile.card_at(position), Ok(card));
        assert_eq!(pile.position_of(card), Ok(position), "N = {n}, P = {destinations:?}");
    }
}

/// Asks about both ends of the pile, and about where the window ends.
fn assert_squared(size: usize, n: u64, destinations: &[u32]) {
    let m = destinations.len() as u64;
    let spread = (0..200).map(|i| i * 7919 % m);
    let queries: Vec<_> = spread.flat_map(|i| [i + 1, n - i]).chain([m, n.div_ceil(2)]).collect();
    let mut buffer = vec![0xff; size];
    let pile = Shuffle::new(&mut buffer, destinations.iter().copied()).unwrap().deal(n).unwrap();
    for (&position, card) in queries.iter().zip(model::by_squaring(n, destinations, &queries)) {
        assert_eq!(pile.card_at(position), Ok(card), "M = {m}, {size} bytes");
        assert_eq!(pile.position_of(card), Ok(position), "M = {m}, {size} bytes");
    }
}

#[test]
fn every_permutation_up_to_seven_cards() {
    let mut permutations = vec![vec![]];
    for m in 1..=7 {
        let grow = |shorter: &Vec<u32>, i| [&shorter[..i], &[m], &shorter[i..]].concat();
        permutations =
            permutations.iter().flat_map(|p| (0..m as usize).map(move |i| grow(p, i))).collect();
        for destinations in &permutations {
            let mut buffer = vec![0xff; min_buffer_size(m)];
            let shuffle = Shuffle::new(&mut buffer, destinations.iter().copied()).unwrap();
            (m..=3 * m).for_each(|n| assert_simulated(shuffle, n.into(), destinations));
        }
    }
    assert_eq!(permutations.len(), 5040);
}

/// Cycles and paths near a multiple of a stride are where waypoints go wrong.
fn length() -> impl Strategy<Value = usize> {
    let near_stride =
        (2..8_u32, 1..3_usize, 0..4_usize).prop_map(|(log, k, d)| (k << log) + d - 2_usize);
    prop_oneof![1..20_usize, 1..600_usize, near_stride]
}

prop_compose! {
    pub fn permutation()(m in 1..600_u32, path in length(), cycle in length(), seed: u64, kind in 0..4)
    -> Vec<u32> {
        match kind {
            0 => model::scrambled(m, seed),
            1 => model::with_cycles(&Vec::from_iter(1..m), path - 1, cycle),
            _ => model::with_cycles(&model::scrambled(m - 1, seed), path - 1, cycle),
        }
    }
}

pub fn size_between_limits(m: usize, percent: usize) -> usize {
    let (min, max) = (min_buffer_size(m as u32), buffer_size_for(m as u32, u64::MAX));
    min + (max - min) * percent.pow(3) / 1_000_000
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_shape_in_any_dirty_buffer(
        destinations in permutation(), extra in 0..1000_u64, percent in 0..120_usize, dirt: [u8; 7],
    ) {
        let size = size_between_limits(destinations.len(), percent);
        let mut buffer: Vec<_> = dirt.into_iter().cycle().take(size).collect();
        let shuffle = Shuffle::new(&mut buffer, destinations.iter().copied()).unwrap();
        prop_assert_eq!(&shuffle.positions().collect::<Vec<_>>(), &destinations);
        assert_simulated(shuffle, destinations.len() as u64 + extra, &destinations);
    }

    #[test]
    fn any_deck(destinations in permutation(), n in 600..=MAX_N, percent in 0..120_usize) {
        assert_squared(size_between_limits(destinations.len(), percent), n, &destinations);
    }
}

#[test]
fn cell_width_boundaries() {
    for bits in 3..=17 {
        let fastest = |m| buffer_size_for(m, u64::MAX);
        for (size, stride) in
            [(min_buffer_size as fn(_) -> _, 128), (max_buffer_size, 16), (fastest, 4)]
        {
            // The M at which the last spare cell's index needs another bit, and M's own.
            let boundary = ((1 << bits) - 2) * stride / (stride + 2);
            for m in (boundary - 1..boundary + 3).chain([(1 << bits) - 1, 1 << bits]) {
                let order = model::scrambled(m - 1, m.into());
                let destinations = model::with_cycles(&order, 0, stride as usize + 1);
                assert_squared(size(m), u64::from(m) + 1000, &destinations);
            }
        }
    }
}

#[test]
fn the_judges_largest_input_in_every_shape() {
    let m = 100_000;
    for destinations in model::shapes(m) {
        assert_squared(min_buffer_size(m), 1_000_000_000, &destinations);
        assert_squared(max_buffer_size(m), 150_000, &destinations);
        assert_squared(buffer_size_for(m, u64::MAX), 200_001, &destinations);
    }
}

/// Bit offsets are largest here, and must fit where `usize` has 32 bits.
#[test]
fn the_largest_m() {
    // Runs of 5 slots in order: the most records, and few cache misses in the model.
    let destinations = model::with_cycles(&Vec::from_iter(1..MAX_M), 0, 5);
    assert_squared(buffer_size_for(MAX_M, u64::MAX), u64::from(MAX_M) + 12, &destinations);
}
