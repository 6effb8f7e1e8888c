//! A shuffle, ready for any deck.

use core::borrow::Borrow;
use core::fmt;

use crate::error::{Error, ErrorKind, Field};
use crate::index::{Index, Summary};
use crate::indexing::Intake;
use crate::pile::{MAX_N, Pile};

/// A permutation of the top M cards, indexed in the caller's buffer or in
/// [stored bytes](Self::from_bytes).
///
/// It does not depend on the size of the deck, and copying it copies no cards. To keep one
/// together with its buffer, use an [`OwnedShuffle`](crate::OwnedShuffle).
#[derive(Clone, Copy)]
pub struct Shuffle<'a> {
    pub(crate) index: Index<'a>,
}

impl<'a> Shuffle<'a> {
    /// Makes the shuffle that puts the i-th card at the i-th of `destinations`,
    /// both counted from 1. The buffer may hold anything. O(M).
    ///
    /// The iterator must know its length, which `1..=m` does not. Write this:
    ///
    /// ```
    /// let m = 10;
    /// let mut buffer = [0; 64];
    /// let identity = bessie_core::Shuffle::new(&mut buffer, 1..m + 1)?;
    /// assert_eq!(identity.m(), m);
    /// # Ok::<(), bessie_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Builder`](crate::Builder): the buffer is too small, M is out of
    /// range, or the destinations are not a permutation of 1 to M.
    pub fn new<I>(buffer: &'a mut [u8], destinations: I) -> Result<Self, Error>
    where
        I: IntoIterator<Item: Borrow<u32>, IntoIter: ExactSizeIterator>,
    {
        let summary = build(buffer, destinations.into_iter())?;
        Ok(Self::in_buffer(buffer, summary))
    }

    pub(crate) fn in_buffer(buffer: &'a [u8], summary: Summary) -> Self {
        Self { index: Index::in_buffer(buffer, summary) }
    }

    /// M: the number of cards that the shuffle moves. O(1).
    #[must_use]
    pub fn m(&self) -> u32 {
        self.index.m()
    }

    /// The stride t of its index, in which a query follows at most 2t links. O(1).
    ///
    /// It follows from the size of the [buffer](crate#the-buffer) that the index was built in.
    #[must_use]
    pub fn stride(&self) -> u32 {
        self.index.summary.layout.stride()
    }

    /// The pile that this shuffle makes of a deck of `n` cards. O(1).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfRange`] unless `n` is from 1 to [`MAX_N`];
    /// [`ErrorKind::DeckTooSmall`] if it is below M.
    pub fn deal(&self, n: u64) -> Result<Pile<'a>, Error> {
        check_deck(Field::N.check(n, MAX_N)?, self.m())?;
        Ok(Pile::new(self.index, n))
    }

    /// The M destinations that the shuffle was made from, `P[1]` first. O(1) each.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = u32> + use<'a> {
        let index = self.index;
        // Slot i has a link to slot `P[i] - 1`.
        (1..index.m() + 1).map(move |slot| index.next(slot) + 1)
    }
}

/// Indexes a whole permutation in `buffer`.
#[inline(always)] // A call would cost a small program flash and stack.
pub(crate) fn build(
    buffer: &mut [u8],
    destinations: impl ExactSizeIterator<Item: Borrow<u32>>,
) -> Result<Summary, Error> {
    let mut intake = Intake::start(buffer, destinations.len() as u64)?;
    for destination in destinations {
        intake.push(buffer, u64::from(*destination.borrow()))?;
    }
    intake.finish(buffer)
}

pub(crate) fn check_deck(n: u64, m: u32) -> Result<(), Error> {
    if n < m.into() { Err(Error::new(ErrorKind::DeckTooSmall { n, m })) } else { Ok(()) }
}

impl fmt::Debug for Shuffle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shuffle").field("m", &self.m()).finish_non_exhaustive()
    }
}
