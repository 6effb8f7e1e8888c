//! A shuffle, ready for any deck.

use core::borrow::Borrow;
use core::fmt;

use crate::MAX_N;
use crate::builder::Builder;
use crate::cycles::{Cycles, Index};
use crate::error::{Error, ErrorKind, Field};
use crate::pile::Pile;

/// A permutation of the top M cards, indexed in the caller's buffer.
///
/// It does not depend on the size of the deck, and copying it copies no cards.
#[derive(Clone, Copy)]
pub struct Shuffle<'a> {
    cycles: Cycles<'a>,
}

impl<'a> Shuffle<'a> {
    /// Makes the shuffle that puts the i-th card at the i-th of `positions`,
    /// both counted from 1. The buffer may hold anything. O(M).
    ///
    /// # Errors
    ///
    /// Those of [`Builder`]: the buffer is too small, M is out of range, or the
    /// positions are not a permutation of 1 to M.
    pub fn new<I>(buffer: &'a mut [u8], positions: I) -> Result<Self, Error>
    where
        I: IntoIterator<Item: Borrow<u32>, IntoIter: ExactSizeIterator>,
    {
        let mut positions = positions.into_iter();
        let mut builder = Builder::new(buffer, positions.len().try_into().unwrap_or(u32::MAX))?;
        positions.try_for_each(|position| builder.push(*position.borrow()))?;
        builder.finish()
    }

    pub(crate) fn view(buffer: &'a [u8], index: Index) -> Self {
        Self { cycles: Cycles::new(buffer, index) }
    }

    /// The pile that this shuffle makes of a deck of `n` cards. O(1).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfRange`] unless `n` is from 1 to [`MAX_N`];
    /// [`ErrorKind::DeckTooSmall`] if it is below M.
    pub fn deal(&self, n: u64) -> Result<Pile<'a>, Error> {
        check_deck(Field::N.check(n, MAX_N)?, self.cycles.index.layout.m)?;
        Ok(Pile::new(self.cycles, n))
    }

    /// The M positions that the shuffle was made from, in order. O(1) each.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = u32> + use<'a> {
        let cycles = self.cycles;
        (0..cycles.index.layout.m).map(move |i| cycles.next(i + 1) + 1)
    }
}

pub(crate) fn check_deck(n: u64, m: u32) -> Result<(), Error> {
    if n < m.into() { Err(Error::new(ErrorKind::DeckTooSmall { n, m })) } else { Ok(()) }
}

impl fmt::Debug for Shuffle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shuffle").field("m", &self.cycles.index.layout.m).finish_non_exhaustive()
    }
}
