//! `bessie gen`: inputs that break wrong solutions.
//!
//! A seed must give the same bytes on every platform and in every release, so
//! the random numbers are made here, and the order of the draws is fixed.

use std::iter;
use std::num::NonZeroUsize;
use std::str::FromStr;

use bessie::bessie_core::{Shuffle, min_buffer_size};

use crate::args::{self, Gen};
use crate::failure::Failure;
use crate::files;
use crate::plain::{self, JUDGE_MAX_M, JUDGE_MAX_N, JUDGE_MAX_Q};

/// What one shuffle and deal does to the slots of the window.
#[derive(Clone, Copy)]
pub enum Shape {
    Random,
    Identity,
    Reverse,
    /// Every slot is on the path from the entry to the pile.
    OnePath,
    /// The path is one step, and the other slots form cycles of this length, and
    /// one shorter cycle of those left over.
    Cycles(NonZeroUsize),
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Ok(match name {
            "random" => Self::Random,
            "identity" => Self::Identity,
            "reverse" => Self::Reverse,
            "one-path" => Self::OnePath,
            "one-cycle" => Self::Cycles(NonZeroUsize::MAX),
            _ => name
                .strip_prefix("cycles-")
                .and_then(|length| length.parse().ok().map(Self::Cycles))
                .ok_or(
                    "use random, identity, reverse, one-path, one-cycle, or cycles-L with L from 1",
                )?,
        })
    }
}

pub fn run(args: &Gen) -> Result<(), Failure> {
    let n = args.n.unwrap_or(JUDGE_MAX_N);
    // With M = N the window would never move.
    let m = args.m.unwrap_or((n / 2 + 1).min(JUDGE_MAX_M.into()) as u32);
    if u64::from(m) > n {
        args::refuse_usage("gen", &format!("M ({m}) is larger than N ({n})"));
    }
    let q = args.q.unwrap_or(n.min(JUDGE_MAX_Q));
    files::print(|output| plain::write_problem(output, problem(n, m, q, args.shape, args.seed)))
}

/// Every number of a problem, for a valid `n` and `m`.
pub fn problem(n: u64, m: u32, q: u64, shape: Shape, seed: u64) -> impl Iterator<Item = u64> {
    let mut random = Random(seed);
    let positions = permutation(shape, m, &mut random);
    let edges = edges(n, &positions);
    // With queries enough, every position is asked.
    let others = (1..=if q >= n { n } else { 0 }).filter({
        let edges = edges.clone();
        move |position| !edges.contains(position)
    });
    let mut chosen = edges.into_iter().chain(others);
    // Half the queries go to the top M cards of the pile, where the cycles matter.
    let queries = (0..q).map(move |i| {
        chosen.next().unwrap_or_else(|| 1 + random.below(if i % 2 == 0 { n } else { m.into() }))
    });
    [n, m.into(), q].into_iter().chain(positions.into_iter().map(u64::from)).chain(queries)
}

fn permutation(shape: Shape, m: u32, random: &mut Random) -> Vec<u32> {
    let mut positions = vec![1; m as usize];
    let mut link = |from: u32, to: u32| positions[from as usize - 1] = to + 1;
    match shape {
        Shape::Random => return random.shuffled(m),
        Shape::Identity => return (1..=m).collect(),
        Shape::Reverse => return (1..=m).rev().collect(),
        // The slot that is not linked keeps position 1: it leads to the pile.
        Shape::OnePath => {
            let inner = random.shuffled(m - 1);
            iter::once(&m).chain(&inner).zip(&inner).for_each(|(&from, &to)| link(from, to));
        }
        Shape::Cycles(length) => {
            for cycle in random.shuffled(m - 1).chunks(length.get()) {
                let successors = cycle.iter().cycle().skip(1);
                cycle.iter().zip(successors).for_each(|(&from, &to)| link(from, to));
            }
        }
    }
    positions
}

/// The positions at which a solution changes its case.
fn edges(n: u64, positions: &[u32]) -> Vec<u64> {
    let m = positions.len() as u64;
    let mut buffer = vec![0; min_buffer_size(m as u32)];
    let pile = Shuffle::new(&mut buffer, positions.iter().copied())
        .and_then(|shuffle| shuffle.deal(n))
        .expect("a valid problem");
    // Cards M and N are the first and the last to start down the path.
    let [first, last] = [m, n].map(|card| pile.position_of(card).expect("a card of the deck"));
    let mut edges = Vec::new();
    for edge in [1, m - 1, m, n, first, last, first + 1, first - 1] {
        if (1..=n).contains(&edge) && !edges.contains(&edge) {
            edges.push(edge);
        }
    }
    edges
}

/// Steele, Lea and Flood's SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(bits ^ (bits >> 31)) * u128::from(bound)) >> 64) as u64
    }

    /// 1 to `count` in random order.
    fn shuffled(&mut self, count: u32) -> Vec<u32> {
        let mut numbers: Vec<_> = (1..=count).collect();
        for i in 1..numbers.len() {
            numbers.swap(i, self.below(i as u64 + 1) as usize);
        }
        numbers
    }
}
