//! Takes in a permutation, checking it on the way.

use core::fmt;

use crate::cells::Cells;
use crate::cycles::Index;
use crate::error::{Error, ErrorKind, Field};
use crate::layout::Layout;
use crate::shuffle::Shuffle;
use crate::slot_set::SlotSet;

/// Makes a [`Shuffle`] from positions that arrive one at a time.
///
/// ```
/// use bessie_core::{Builder, min_buffer_size};
///
/// let mut buffer = [0; min_buffer_size(3)];
/// let mut builder = Builder::new(&mut buffer, 3)?;
/// for position in [3, 1, 2] {
///     builder.push(position)?;
/// }
/// assert_eq!(builder.finish()?.deal(5)?.card_at(1)?, 4);
/// # Ok::<(), bessie_core::Error>(())
/// ```
pub struct Builder<'a> {
    buffer: &'a mut [u8],
    progress: Progress,
}

impl<'a> Builder<'a> {
    /// Starts a shuffle of `m` cards. The buffer may hold anything. O(M).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfRange`] unless `m` is from 1 to [`MAX_M`](crate::MAX_M);
    /// [`ErrorKind::BufferTooSmall`] below [`min_buffer_size`](crate::min_buffer_size).
    pub fn new(buffer: &'a mut [u8], m: u32) -> Result<Self, Error> {
        let progress = Progress::start(buffer, m.into())?;
        Ok(Self { buffer, progress })
    }

    /// Gives the next `P[i]`: where the shuffle puts the i-th card, from 1.
    ///
    /// O(1), or O(M) to name the first use of a repeated position.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfRange`], [`ErrorKind::Repeated`], or
    /// [`ErrorKind::ExtraPosition`] after M positions. The builder is unchanged.
    pub fn push(&mut self, position: u32) -> Result<(), Error> {
        self.progress.push(self.buffer, position.into())
    }

    /// Indexes the positions, so that queries are fast. O(M).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MissingPositions`] after fewer than M positions.
    pub fn finish(self) -> Result<Shuffle<'a>, Error> {
        let index = self.progress.finish(self.buffer)?;
        Ok(Shuffle::view(self.buffer, index))
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("progress", &self.progress).finish_non_exhaustive()
    }
}

/// A builder without its buffer, so that a solver can hold both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub layout: Layout,
    pub count: u32,
}

impl Progress {
    pub fn start(buffer: &mut [u8], m: u64) -> Result<Self, Error> {
        let progress = Self { layout: Layout::fit(m, buffer.len())?, count: 0 };
        let mut filler = progress.filler(buffer);
        filler.taken.clear();
        filler.cells.start_with(progress.layout.m);
        Ok(progress)
    }

    #[inline]
    pub fn filler(self, buffer: &mut [u8]) -> Filler<'_> {
        let (bitmap, cells) =
            buffer.split_at_mut_checked(self.layout.bitmap_size()).unwrap_or_default();
        Filler {
            progress: self,
            taken: SlotSet(bitmap),
            cells: Cells::new(cells, self.layout.width),
        }
    }

    pub fn push(&mut self, buffer: &mut [u8], position: u64) -> Result<(), Error> {
        let mut filler = self.filler(buffer);
        if !filler.try_push(position) {
            return Err(filler.why_refused(position));
        }
        *self = filler.progress;
        Ok(())
    }

    pub fn finish(self, buffer: &mut [u8]) -> Result<Index, Error> {
        if self.count < self.layout.m {
            return Err(self.missing());
        }
        // Every slot below M is taken, which makes the set the build's to-do list.
        let Filler { taken, cells, .. } = self.filler(buffer);
        Ok(Index::build(self.layout, cells, taken))
    }

    pub fn missing(self) -> Error {
        Error::new(ErrorKind::MissingPositions { given: self.count, m: self.layout.m })
    }
}

/// The buffer split up once, for a run of pushes.
pub(crate) struct Filler<'a> {
    pub progress: Progress,
    taken: SlotSet<'a>,
    cells: Cells<&'a mut [u8]>,
}

impl Filler<'_> {
    /// After M pushes every position is taken, so a further one is refused too.
    #[inline]
    pub fn try_push(&mut self, position: u64) -> bool {
        // The top card is dealt right after the shuffle, so the rest move up one.
        let slot = position.wrapping_sub(1);
        let accepted = slot < self.progress.layout.m.into() && self.taken.insert(slot as u32);
        if accepted {
            self.progress.count += 1;
            self.cells.append(self.progress.count, slot as u32);
        }
        accepted
    }

    #[cold]
    fn why_refused(&self, position: u64) -> Error {
        let Progress { layout: Layout { m, .. }, count } = self.progress;
        if count == m {
            return Error::new(ErrorKind::ExtraPosition { m });
        }
        let second = count + 1;
        let position = match Field::P(second).check(position, m.into()) {
            Ok(position) => position as u32,
            Err(error) => return error,
        };
        let first = (1..second).find(|&i| self.cells.get(i) + 1 == position).unwrap_or(0);
        Error::new(ErrorKind::Repeated { position, first, second })
    }
}
