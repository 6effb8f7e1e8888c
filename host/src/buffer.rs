//! The buffer for a shuffle.

use bessie_core::{max_buffer_size, min_buffer_size};

use crate::error::Error;
use crate::memory::zeroed;

/// `wanted` bytes or, if the system refuses them, fewer that still serve `m`.
pub(crate) fn allocate(m: u32, wanted: usize) -> Result<Vec<u8>, Error> {
    let least = min_buffer_size(m).min(wanted);
    let sizes = [wanted, max_buffer_size(m).min(wanted), least];
    sizes.into_iter().find_map(zeroed).ok_or(Error::Allocation { bytes: least })
}
