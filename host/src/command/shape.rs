//! The kinds of shuffle that `bessie gen` makes.

use std::num::NonZeroUsize;
use std::str::FromStr;

use super::random::Random;
use crate::memory;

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

impl Shape {
    /// `P[1]` to `P[m]`, or `None` for lack of memory.
    pub fn destinations(self, m: u32, random: &mut Random) -> Option<Vec<u32>> {
        let mut destinations = counting(m)?;
        match self {
            Self::Identity => {}
            Self::Reverse => destinations.reverse(),
            Self::Random => random.shuffle(&mut destinations),
            Self::OnePath => {
                let mut from = m;
                for to in inner_slots(m, random)?.into_iter().chain([PILE]) {
                    link(&mut destinations, from, to);
                    from = to;
                }
            }
            Self::Cycles(length) => {
                link(&mut destinations, m, PILE);
                for cycle in inner_slots(m, random)?.chunks(length.get()) {
                    for (i, &from) in cycle.iter().enumerate() {
                        let to = cycle.get(i + 1).unwrap_or(&cycle[0]);
                        link(&mut destinations, from, *to);
                    }
                }
            }
        }
        Some(destinations)
    }
}

/// The slot of the card that has been dealt.
const PILE: u32 = 0;

/// Has a step take the card in slot `from` to slot `to`. The deal moves it up by one.
fn link(destinations: &mut [u32], from: u32, to: u32) {
    destinations[from as usize - 1] = to + 1;
}

/// Slots 1 to M - 1, in a random order.
fn inner_slots(m: u32, random: &mut Random) -> Option<Vec<u32>> {
    let mut slots = counting(m - 1)?;
    random.shuffle(&mut slots);
    Some(slots)
}

/// 1 to `count`.
fn counting(count: u32) -> Option<Vec<u32>> {
    let mut numbers = memory::zeroed(count as usize)?;
    for (place, number) in numbers.iter_mut().zip(1..) {
        *place = number;
    }
    Some(numbers)
}
