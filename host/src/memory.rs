//! Memory that the system may refuse.

use std::hint::black_box;

use bytemuck::Zeroable;

/// Enough for the small allocations that follow, whose failure would abort.
const HEADROOM: usize = 100 * 1024;

/// Zeroed by the system, so the pages that are left alone cost nothing.
pub(crate) fn zeroed<T: Zeroable>(length: usize) -> Option<Vec<T>> {
    // It is held while the vector is made, and then freed. The optimiser must not drop it.
    let mut headroom = Vec::<u8>::new();
    black_box(&mut headroom).try_reserve(HEADROOM).ok()?;
    bytemuck::try_zeroed_vec(length).ok()
}
