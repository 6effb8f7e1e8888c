//! A shuffle together with its buffer.

use core::borrow::Borrow;
use core::fmt;

use crate::error::Error;
use crate::index::Summary;
use crate::shuffle::{Shuffle, build};

/// A [`Shuffle`] that owns its buffer, so that it can be returned, kept in a struct or shared
/// between threads.
///
/// `B` is any buffer that a [`Solver`](crate::Solver) takes, such as an array or a `Vec<u8>`.
/// [`Solver::into_shuffle`](crate::Solver::into_shuffle) makes one from text.
///
/// ```
/// use bessie_core::{Error, OwnedShuffle, max_buffer_size};
///
/// fn load(destinations: &[u32]) -> Result<OwnedShuffle<Vec<u8>>, Error> {
///     let buffer = vec![0; max_buffer_size(destinations.len() as u32)];
///     OwnedShuffle::new(buffer, destinations)
/// }
///
/// let kept = load(&[3, 1, 2])?;
/// assert_eq!(kept.shuffle().deal(5)?.card_at(1)?, 4);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct OwnedShuffle<B> {
    pub(crate) buffer: B,
    pub(crate) summary: Summary,
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> OwnedShuffle<B> {
    /// Like [`Shuffle::new`], but it keeps the buffer. O(M).
    ///
    /// # Errors
    ///
    /// Those of `Shuffle::new`. The buffer is then dropped.
    pub fn new<I>(mut buffer: B, destinations: I) -> Result<Self, Error>
    where
        I: IntoIterator<Item: Borrow<u32>, IntoIter: ExactSizeIterator>,
    {
        let summary = build(buffer.as_mut(), destinations.into_iter())?;
        Ok(Self { buffer, summary })
    }

    /// The shuffle, to ask or to store. O(1).
    pub fn shuffle(&self) -> Shuffle<'_> {
        Shuffle::in_buffer(self.buffer.as_ref(), self.summary)
    }

    /// Ends the shuffle, and gives its buffer back for another use. O(1).
    pub fn into_buffer(self) -> B {
        self.buffer
    }
}

impl<B> fmt::Debug for OwnedShuffle<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnedShuffle").field("m", &self.summary.layout.m).finish_non_exhaustive()
    }
}
