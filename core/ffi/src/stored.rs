//! A shuffle from a stored index.

use core::ffi::c_void;
use core::slice;

use bessie_core::{OpenError, Shuffle};

use crate::handle::{Handle, RESERVED, begin};
use crate::status::{
    BESSIE_INDEX_BLANK, BESSIE_INDEX_CUT_SHORT, BESSIE_INDEX_DAMAGED, BESSIE_INDEX_TOO_NEW,
    BESSIE_NOT_AN_INDEX, BESSIE_NULL_POINTER, Status,
};

/// The size of the buffer that `bessie_index_open` needs, whatever the index.
pub const BESSIE_INDEX_STATE_SIZE: usize = 256;
const _: () = assert!(BESSIE_INDEX_STATE_SIZE == RESERVED);

/// Opens the stored index at the start of `bytes`, and sets `*solver`, to null on failure.
///
/// Nothing is copied, so `bytes` must not change while the solver is in use. They may have
/// any alignment, and `length` may reach past the index. The checksum takes O(M) time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_index_open(
    solver: *mut *mut Handle,
    buffer: *mut c_void,
    size: usize,
    bytes: *const c_void,
    length: usize,
) -> Status {
    let open = |_| {
        if bytes.is_null() {
            return Err(BESSIE_NULL_POINTER);
        }
        // SAFETY: it is not null, so it has `length` bytes, which stay as they are.
        match Shuffle::from_bytes(unsafe { slice::from_raw_parts(bytes.cast(), length) }) {
            Ok(shuffle) => Ok(Handle::Built(shuffle)),
            Err(OpenError::Blank) => Err(BESSIE_INDEX_BLANK),
            Err(OpenError::NotAnIndex) => Err(BESSIE_NOT_AN_INDEX),
            Err(OpenError::CutShort { .. }) => Err(BESSIE_INDEX_CUT_SHORT),
            Err(OpenError::LaterVersion { .. }) => Err(BESSIE_INDEX_TOO_NEW),
            Err(_) => Err(BESSIE_INDEX_DAMAGED),
        }
    };
    // SAFETY: the header's rules for pointers and for the buffer.
    unsafe { begin(solver, buffer, size.min(BESSIE_INDEX_STATE_SIZE), open) }
}
