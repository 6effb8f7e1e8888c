//! Plain solutions that share nothing with the product, for every package's tests.
#![allow(dead_code, reason = "each package uses a part")]

// By name, for the core's own `no_std` unit tests.
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The pile from the top, by moving every card.
pub fn simulate(n: u64, destinations: &[u32]) -> Vec<u64> {
    let mut deck: Vec<u64> = (1..=n).collect();
    for top in 0..=deck.len() - destinations.len() {
        let window = deck[top..top + destinations.len()].to_vec();
        for (card, &destination) in window.into_iter().zip(destinations) {
            deck[top + destination as usize - 1] = card;
        }
    }
    deck.reverse();
    deck
}

/// The cards at `queries`, by undoing 1, 2, 4, ... steps. It knows nothing of cycles.
pub fn by_squaring(n: u64, destinations: &[u32], queries: &[u64]) -> Vec<u64> {
    let m = destinations.len() as u64;
    let shuffles = n - m + 1;
    // Where in the deck a card was `span` steps ago. Place 0 is the card just dealt.
    let (mut earlier, mut span) = (vec![0; m as usize], 1);
    for (from, &to) in (1..).zip(destinations) {
        earlier[to as usize - 1] = from;
    }
    let dealt = queries.iter().map(|query| n - query + 1);
    let mut walks: Vec<_> = dealt.map(|k| (k.saturating_sub(shuffles), k.min(shuffles))).collect();
    while span <= shuffles {
        let undo = |place: u64| if place < m { earlier[place as usize] } else { place + span };
        for (place, _) in walks.iter_mut().filter(|(_, steps)| steps & span != 0) {
            *place = undo(*place);
        }
        earlier = earlier.iter().map(|&place| undo(place)).collect();
        span *= 2;
    }
    walks.into_iter().map(|(card, _)| card).collect()
}

/// A shuffle whose path has `path` slots between the entry and the pile, and
/// whose other slots, taken in `order`, form cycles of length `cycle`.
pub fn with_cycles(order: &[u32], path: usize, cycle: usize) -> Vec<u32> {
    let m = order.len() as u32 + 1;
    let (inner, rest) = order.split_at(path.min(order.len()));
    let path = [&[m], inner, &[0]].concat();
    let mut destinations = vec![0; m as usize + 1];
    for slots in rest.chunks(cycle).chain([&path[..]]) {
        for (i, &slot) in slots.iter().enumerate() {
            destinations[slot as usize] = slots[(i + 1) % slots.len()] + 1;
        }
    }
    destinations.split_off(1)
}

/// A shuffle of each shape, with cycles on both sides of each stride.
pub fn shapes(m: u32) -> Vec<Vec<u32>> {
    let order = scrambled(m - 1, m.into());
    let cycles =
        [1, 2, 4, 5, 9, 17, 129, 257, usize::MAX].map(|cycle| with_cycles(&order, 0, cycle));
    let one_path = with_cycles(&order, usize::MAX, 1);
    let others = [scrambled(m, 1), (1..=m).collect(), (1..=m).rev().collect(), one_path];
    cycles.into_iter().chain(others).collect()
}

/// 1 to `count`, in an order that follows from `seed`.
pub fn scrambled(count: u32, mut seed: u64) -> Vec<u32> {
    let mut numbers: Vec<_> = (1..=count).collect();
    for i in 1..numbers.len() {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        numbers.swap(i, (seed >> 33) as usize % (i + 1));
    }
    numbers
}

/// A problem in the judge's layout.
pub fn text(n: u64, destinations: &[u32], queries: &[u64]) -> String {
    let header = format!("{n} {} {}\n", destinations.len(), queries.len());
    header + &lines(destinations) + &lines(queries)
}

pub fn lines(numbers: &[impl std::fmt::Display]) -> String {
    numbers.iter().map(|number| format!("{number}\n")).collect()
}

/// `text` in pieces, which take each of `sizes` in turn. No size may be 0.
pub fn cut<'a>(mut text: &'a [u8], sizes: &[usize]) -> Vec<&'a [u8]> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let size = sizes[pieces.len() % sizes.len()];
        let (piece, rest) = text.split_at(size.min(text.len()));
        pieces.push(piece);
        text = rest;
    }
    pieces
}
