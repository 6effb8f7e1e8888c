//! Memory that the system may refuse.

use std::hint::black_box;

use bessie_core::{max_buffer_size, min_buffer_size};
use bytemuck::Zeroable;

use crate::error::Error;

/// Enough for the small allocations that follow, whose failure would abort.
const HEADROOM: usize = 100 * 1024;

/// `wanted` bytes or, if the system refuses them, fewer that still serve `m`.
pub(crate) fn allocate(m: u32, wanted: usize) -> Result<Vec<u8>, Error> {
    let least = min_buffer_size(m).min(wanted);
    let sizes = [wanted, max_buffer_size(m).min(wanted), least];
    sizes.into_iter().find_map(zeroed).ok_or(Error::Allocation { bytes: least })
}

/// Zeroed by the system, so the pages that are left alone cost nothing.
pub(crate) fn zeroed<T: Zeroable>(length: usize) -> Option<Vec<T>> {
    let mut headroom = Vec::<u8>::new();
    black_box(&mut headroom).try_reserve(HEADROOM).ok()?;
    bytemuck::try_zeroed_vec(length).ok()
}
