//! The kinds of shuffle that `bessie gen` makes.

use std::iter;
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
            Self::OnePath | Self::Cycles(_) => {
                let mut inner = counting(m - 1)?;
                random.shuffle(&mut inner);
                // The slot that is not linked leads to the pile.
                destinations.fill(1);
                let mut link =
                    |(&from, &to): (&u32, &u32)| destinations[from as usize - 1] = to + 1;
                if let Self::Cycles(length) = self {
                    for cycle in inner.chunks(length.get()) {
                        cycle.iter().zip(cycle.iter().cycle().skip(1)).for_each(&mut link);
                    }
                } else {
                    iter::once(&m).chain(&inner).zip(&inner).for_each(link);
                }
            }
        }
        Some(destinations)
    }
}

/// 1 to `count`.
fn counting(count: u32) -> Option<Vec<u32>> {
    let mut numbers = memory::zeroed(count as usize)?;
    numbers.iter_mut().zip(1..).for_each(|(place, number)| *place = number);
    Some(numbers)
}
