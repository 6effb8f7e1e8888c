//! How the caller's buffer is divided, and how large it must be.
//!
//! ```text
//! | bitmap | slots 0..=M | spare cells ->     <- cycle records | padding |
//! ```

use core::ops::Range;

use crate::error::{Error, ErrorKind, Field};

/// The largest M: the number of cards that one shuffle moves.
pub const MAX_M: u32 = 10_000_000;

/// Strides are powers of two. Below 4, the largest M would take over 64 MiB.
const MIN_STRIDE_LOG: u32 = 2;
/// Below 16, building costs more than a few queries gain.
const USUAL_STRIDE_LOG: u32 = 4;
/// Above 128, a doubled query time saves under 2% of the buffer.
pub(crate) const MAX_STRIDE_LOG: u32 = 7;
/// With more than one query for this many cards, the shortest stride repays its build.
const CARDS_PER_QUERY: u64 = 4;

/// A ring's first spare cell, and its length.
pub(crate) const CELLS_PER_RECORD: u32 = 2;
/// The worst case for room is cycles one slot longer than the stride, which have two waypoints.
const SPARES_PER_CYCLE: u32 = 2;

/// The last cell, too, is read with a four-byte load.
const PADDING: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub m: u32,
    pub stride_log: u32,
    /// Bits in a cell: at most 24, since M is at most [`MAX_M`].
    pub width: u32,
    pub cell_count: u32,
}

impl Layout {
    #[inline(never)] // Saves flash.
    const fn new(m: u32, stride_log: u32) -> Self {
        // There is at most one long cycle for each stride of slots, and the path.
        let long_cycles = (m >> stride_log) + 1;
        let last_spare = m + SPARES_PER_CYCLE * long_cycles;
        Self {
            m,
            stride_log,
            width: u32::BITS - last_spare.leading_zeros(),
            cell_count: last_spare + 1 + CELLS_PER_RECORD * long_cycles,
        }
    }

    /// The layout with the shortest stride that fits in `size` bytes.
    pub fn fit(m: u64, size: usize) -> Result<Self, Error> {
        let m = Field::M.check(m, MAX_M.into())? as u32;
        (MIN_STRIDE_LOG..MAX_STRIDE_LOG + 1)
            .map(|stride_log| Self::new(m, stride_log))
            .find(|layout| layout.size() <= size)
            .ok_or_else(|| {
                Error::new(ErrorKind::BufferTooSmall { m, needed: min_buffer_size(m), given: size })
            })
    }

    pub const fn stride(self) -> u32 {
        1 << self.stride_log
    }

    /// How many of a long cycle's first `slots` slots are waypoints.
    pub const fn waypoints_in(self, slots: u32) -> u32 {
        (slots + self.stride() - 1) >> self.stride_log
    }

    /// The first of a record's two cells. Record 0 is the path's.
    pub const fn record_cell(self, record: u32) -> u32 {
        self.cell_count - CELLS_PER_RECORD * (record + 1)
    }

    pub const fn path_length_cell(self) -> u32 {
        self.record_cell(0) + 1
    }

    /// Cells that no permutation's index reaches, since `new` counts long cycles as if
    /// they could be as short as the stride.
    pub const fn unused_cells(self) -> Range<u32> {
        let long_cycles = (self.m + 1) / (self.stride() + 1) + 1;
        let spares_end = self.m + 1 + SPARES_PER_CYCLE * long_cycles;
        let records_start = self.cell_count - CELLS_PER_RECORD * long_cycles;
        spares_end..records_start
    }

    pub const fn bitmap_size(self) -> usize {
        self.m as usize / 8 + 1
    }

    const fn size(self) -> usize {
        self.bitmap_size() + ((self.cell_count * self.width).div_ceil(8) + PADDING) as usize
    }
}

const fn size_at(m: u32, stride_log: u32) -> usize {
    Layout::new(if m < MAX_M { m } else { MAX_M }, stride_log).size()
}

/// The least number of bytes that serves every shuffle of up to `m` cards.
///
/// In such a buffer a query follows at most 256 links. No later release will
/// need more. An `m` above [`MAX_M`] counts as `MAX_M`. O(1).
#[must_use]
pub const fn min_buffer_size(m: u32) -> usize {
    size_at(m, MAX_STRIDE_LOG)
}

/// The most bytes that are worth giving to a shuffle of `m` cards, unless it is
/// to answer [very many queries](buffer_size_for).
///
/// In such a buffer a query follows at most 32 links. No later release will ask
/// for more. An `m` above [`MAX_M`] counts as `MAX_M`. O(1).
#[must_use]
pub const fn max_buffer_size(m: u32) -> usize {
    size_at(m, USUAL_STRIDE_LOG)
}

/// The number of bytes in which a shuffle of `m` cards and `q` queries take the least time.
///
/// It is [`max_buffer_size`] for few queries, and under twice that for many. A later
/// release may advise another size. An `m` above [`MAX_M`] counts as `MAX_M`. O(1).
#[must_use]
pub const fn buffer_size_for(m: u32, q: u64) -> usize {
    let has_many_queries = q > m as u64 / CARDS_PER_QUERY;
    size_at(m, if has_many_queries { MIN_STRIDE_LOG } else { USUAL_STRIDE_LOG })
}

/// The largest M that a buffer of `size` bytes serves, or 0 if it serves none.
///
/// O(log [`MAX_M`]).
#[must_use]
pub const fn max_m(size: usize) -> u32 {
    let mut fits = 0_u32;
    let mut too_large = MAX_M + 1;
    while too_large - fits > 1 {
        let m = fits.midpoint(too_large);
        if min_buffer_size(m) <= size {
            fits = m;
        } else {
            too_large = m;
        }
    }
    fits
}
