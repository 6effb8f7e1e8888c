//! Opening and saving a stored index.

use core::ffi::{c_int, c_void};
use core::slice;

use bessie_core::{OpenError, Shuffle};

use crate::handle::{Handle, RESERVED, begin, shuffle_of, tell};
use crate::status::{
    BESSIE_INDEX_BLANK, BESSIE_INDEX_CUT_SHORT, BESSIE_INDEX_DAMAGED, BESSIE_INDEX_TOO_NEW,
    BESSIE_NOT_AN_INDEX, BESSIE_NULL_POINTER, BESSIE_OK, BESSIE_WRITE_FAILED, Status,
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

/// Sets `*size` to the bytes that `bessie_index_write` gives: a multiple of 4.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_index_size(solver: *const Handle, size: *mut usize) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { tell(solver, size, |shuffle| Ok(shuffle.stored_size())) }
}

/// Hands a complete shuffle's index to `write`, in order, in O(M) time and with no copy of it.
///
/// Each piece has 32 bytes, but for a shorter last one. It may have any alignment, and lasts
/// only for that call. `context` is passed on, and may be null. `write` returns 0 to go on;
/// anything else ends the writing, with `BESSIE_WRITE_FAILED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_index_write(
    solver: *const Handle,
    write: Option<
        unsafe extern "C" fn(context: *mut c_void, bytes: *const c_void, length: usize) -> c_int,
    >,
    context: *mut c_void,
) -> Status {
    let Some(write) = write else { return BESSIE_NULL_POINTER };
    // SAFETY: it is not null, so it is a function that takes such a piece.
    let write = |piece: &[u8]| match unsafe { write(context, piece.as_ptr().cast(), piece.len()) } {
        0 => Ok(()),
        _ => Err(BESSIE_WRITE_FAILED),
    };
    // SAFETY: the header's rules for pointers.
    let shuffle = unsafe { shuffle_of(solver) };
    match shuffle.and_then(|shuffle| shuffle.write_to(write)) {
        Ok(()) => BESSIE_OK,
        Err(status) => status,
    }
}
