//! A shuffle from destinations that arrive one at a time.

use core::fmt;

use crate::error::Error;
use crate::indexing::Intake;
use crate::shuffle::Shuffle;

/// Makes a [`Shuffle`] from destinations that arrive one at a time.
///
/// ```
/// use bessie_core::{Builder, min_buffer_size};
///
/// let mut buffer = [0; min_buffer_size(3)];
/// let mut builder = Builder::new(&mut buffer, 3)?;
/// for destination in [3, 1, 2] {
///     builder.push(destination)?;
/// }
/// assert_eq!(builder.finish()?.deal(5)?.card_at(1)?, 4);
/// # Ok::<(), bessie_core::Error>(())
/// ```
pub struct Builder<'a> {
    buffer: &'a mut [u8],
    intake: Intake,
}

impl<'a> Builder<'a> {
    /// Starts a shuffle of `m` cards. The buffer may hold anything. O(M).
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) unless `m` is from 1 to [`MAX_M`](crate::MAX_M);
    /// [`BufferTooSmall`](crate::ErrorKind::BufferTooSmall) below [`min_buffer_size`](crate::min_buffer_size).
    pub fn new(buffer: &'a mut [u8], m: u32) -> Result<Self, Error> {
        let intake = Intake::start(buffer, m.into())?;
        Ok(Self { buffer, intake })
    }

    /// Gives the next `P[i]`: where the shuffle puts the i-th card, from 1.
    ///
    /// O(1), or O(M) to name the first use of a repeated one.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange), [`Repeated`](crate::ErrorKind::Repeated), or
    /// [`ExtraPosition`](crate::ErrorKind::ExtraPosition) after M pushes. The builder is unchanged.
    pub fn push(&mut self, destination: u32) -> Result<(), Error> {
        self.intake.push(self.buffer, destination.into())
    }

    /// How many pushes are still due. O(1).
    #[must_use]
    pub fn remaining(&self) -> u32 {
        self.intake.due()
    }

    /// Builds the index, so that queries are fast. O(M).
    ///
    /// # Errors
    ///
    /// [`MissingPositions`](crate::ErrorKind::MissingPositions) after fewer than M pushes.
    pub fn finish(self) -> Result<Shuffle<'a>, Error> {
        let summary = self.intake.finish(self.buffer)?;
        Ok(Shuffle::in_buffer(self.buffer, summary))
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("intake", &self.intake).finish_non_exhaustive()
    }
}
