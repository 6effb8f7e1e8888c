//! `gen`.

use std::iter::successors;

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::support::*;
use crate::{model, parts};

/// The slots on the path, with the pile's, and the lengths of the other cycles.
fn structure(destinations: &[u32]) -> (usize, Vec<usize>) {
    let m = destinations.len() as u32;
    let mut next: Vec<_> = [m + 1].iter().chain(destinations).map(|to| Some(to - 1)).collect();
    let mut lengths: Vec<_> = (0..=m)
        .map(|start| successors(Some(start), |&slot| next[slot as usize].take()).count() - 1)
        .collect();
    let path = lengths.remove(0);
    lengths.retain(|&length| length > 0);
    lengths.sort();
    (path, lengths)
}

#[test]
fn each_shape_is_what_it_is_named() {
    let destinations = |shape: &str| parts(&generate(&format!("--m 1000 --shape {shape}"))).1;
    assert_eq!(destinations("identity"), Vec::from_iter(1..=1000));
    assert_eq!(destinations("reverse"), Vec::from_iter((1..=1000).rev()));
    assert_eq!(structure(&destinations("one-path")), (1001, vec![]));
    assert_eq!(structure(&destinations("one-cycle")), (2, vec![999]));
    for length in [1, 2, 9, 257, 999, 5000] {
        let mut cycles = vec![length; 999 / length];
        cycles.splice(..0, Some(999 % length).filter(|&rest| rest > 0));
        assert_eq!(structure(&destinations(&format!("cycles-{length}"))), (2, cycles));
    }
}

#[test]
fn within_the_judges_limits_it_is_valid() {
    for shape in SHAPES {
        for size in ["", "--n 2", "--n 3 --m 2", "--n 8", "--m 2 --q 1", "--n 100001 --seed 0"] {
            let input = generate(&format!("{size} --shape {shape}"));
            assert_eq!(stdout(&mut bessie(&["validate"]), input), "valid\n", "{shape} {size}");
        }
    }
    assert!(generate("").starts_with("1000000000 100000 5000\n"));
    assert_eq!(generate("--n 1"), "1 1 1\n1\n1\n");
}

#[test]
fn its_queries_include_the_edges() {
    for seed in 0..20 {
        let (n, destinations, queries) =
            parts(&generate(&format!("--n 900 --m 50 --q 8 --seed {seed}")));
        let pile = model::simulate(n, &destinations);
        assert!([1, 49, 50, 900].iter().all(|edge| queries.contains(edge)));
        // The first and the last card to start down the path.
        let asked = |card| queries.iter().any(|&query| pile[query as usize - 1] == card);
        assert!(asked(50) && asked(900));
    }
}

#[test]
fn a_small_deck_is_asked_for_every_position() {
    let (_, destinations, mut queries) = parts(&generate("--n 13"));
    queries.sort();
    assert_eq!((destinations.len(), queries), (7, Vec::from_iter(1..=13)));
}

/// People keep a seed instead of a file, so no release may change these.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    let checksums = ["", "--n 20 --seed 2", "--shape one-path", "--shape cycles-9"]
        .map(|args| Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(generate(args).as_bytes()));
    assert_eq!(checksums, [2_572_470_201, 3_575_035_945, 353_845_727, 321_648_812]);
}
