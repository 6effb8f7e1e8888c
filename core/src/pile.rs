//! From cards and positions to slots and steps.
//!
//! A *step* is one shuffle and one deal. It moves the card in slot `i` to slot
//! `P[i] - 1`, where slot 0 is the card dealt, and a new card enters at slot M:
//! after `s` steps that is card `M + s`. Cards on the path thus flow from slot M
//! to slot 0, while the others circle. After the last of the `N - M + 1` steps,
//! slots 1 to `M - 1` are dealt in order. Position 1 is the last card dealt.

use core::fmt;
use core::ops::Range;

use crate::error::{Error, Field};
use crate::index::{Direction, Index, Place};

/// The largest N: the number of cards in the deck.
pub const MAX_N: u64 = 1_000_000_000_000_000_000;

/// The finished pile, made by [`Shuffle::deal`](crate::Shuffle::deal).
///
/// Nothing is stored for it: each card is worked out when asked for. A query
/// takes O(t + log M) time, where the stride t is from 4 to 128 and follows from
/// the buffer's size. Positions and cards count from 1, and position 1 is the top.
#[derive(Clone, Copy)]
pub struct Pile<'a> {
    index: Index<'a>,
    n: u64,
}

impl<'a> Pile<'a> {
    pub(crate) fn new(index: Index<'a>, n: u64) -> Self {
        Self { index, n }
    }

    /// N: the number of cards in the pile. O(1).
    #[must_use]
    pub fn n(&self) -> u64 {
        self.n
    }

    /// The card at `position`. O(t + log M).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfRange`](crate::ErrorKind::OutOfRange) unless `position`
    /// is from 1 to N.
    #[inline]
    pub fn card_at(&self, position: u64) -> Result<u64, Error> {
        Ok(self.trace_back(Field::Position.check(position, self.n)?))
    }

    /// The position at which `card` ends up. O(t + log M).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfRange`](crate::ErrorKind::OutOfRange) unless `card` is
    /// from 1 to N.
    #[inline]
    pub fn position_of(&self, card: u64) -> Result<u64, Error> {
        Ok(self.trace_forward(Field::Card.check(card, self.n)?))
    }

    /// All N cards from the top, or with `rev` in the order they were dealt.
    ///
    /// At most 2M of them cost a query, and the rest O(1). `nth` and `nth_back`
    /// cost one query, however far they skip.
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = u64> + Clone + use<'a> {
        Cards { pile: *self, positions: 1..self.n + 1 }
    }

    fn m(&self) -> u64 {
        self.index.m().into()
    }

    fn total_steps(&self) -> u64 {
        self.n - self.m() + 1
    }

    /// The offset of slot 0 on the path.
    fn exit(&self) -> u32 {
        self.index.summary.path_length - 1
    }

    #[inline(never)] // Saves flash.
    pub(crate) fn trace_back(&self, position: u64) -> u64 {
        // Where the card was when it was dealt or the shuffling stopped, and after how many steps.
        let (place, steps) = if position >= self.m() {
            (Place::Path { offset: self.exit() }, self.n - position + 1)
        } else {
            (self.index.locate((self.m() - position) as u32), self.total_steps())
        };
        match place {
            Place::Path { offset } => match steps.checked_sub(offset.into()) {
                Some(entered) => self.m() + entered,
                None => self.index.on_path(offset - steps as u32).into(),
            },
            Place::Circling(from) => self.index.turn(from, Direction::Back, steps).into(),
        }
    }

    pub(crate) fn trace_forward(&self, card: u64) -> u64 {
        // Where the card first was in the window, and how many steps were still to come.
        let (place, steps) = match card.checked_sub(self.m()) {
            Some(entered) => (Place::Path { offset: 0 }, self.total_steps() - entered),
            None => (self.index.locate(card as u32), self.total_steps()),
        };
        let last_slot = match place {
            Place::Path { offset } => {
                let steps_until_dealt = self.exit().wrapping_sub(offset);
                match steps.checked_sub(steps_until_dealt.into()) {
                    Some(steps_after_dealt) => return self.m() + steps_after_dealt,
                    None => self.index.on_path(offset.wrapping_add(steps as u32)),
                }
            }
            Place::Circling(from) => self.index.turn(from, Direction::Forward, steps),
        };
        self.m().wrapping_sub(last_slot.into())
    }
}

impl fmt::Debug for Pile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pile").field("n", &self.n).field("m", &self.m()).finish_non_exhaustive()
    }
}

#[derive(Clone)]
struct Cards<'a> {
    pile: Pile<'a>,
    positions: Range<u64>,
}

impl Iterator for Cards<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        Some(self.pile.trace_back(self.positions.next()?))
    }

    fn nth(&mut self, skipped: usize) -> Option<u64> {
        self.positions.start = self.positions.start.saturating_add(skipped as u64);
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

impl DoubleEndedIterator for Cards<'_> {
    fn next_back(&mut self) -> Option<u64> {
        Some(self.pile.trace_back(self.positions.next_back()?))
    }

    fn nth_back(&mut self, skipped: usize) -> Option<u64> {
        self.positions.end = self.positions.end.saturating_sub(skipped as u64);
        self.next_back()
    }
}
