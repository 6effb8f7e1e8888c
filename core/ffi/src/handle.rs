//! A solver's state, kept at the start of the caller's buffer.

use core::ffi::c_void;
use core::num::NonZeroU64;
use core::slice;

use bessie_core::{Builder, Shuffle, Solver, min_buffer_size};

use crate::status::{
    BESSIE_BUFFER_TOO_SMALL, BESSIE_NULL_POINTER, BESSIE_OK, BESSIE_WRONG_ORDER, Status,
};

/// The same on every platform, and with room to grow, since C programs compile it in.
pub const RESERVED: usize = 256;
const _: () = assert!(size_of::<Handle>() + align_of::<Handle>() <= RESERVED);

/// A solver. It lives in the buffer that it was begun or opened in, and needs no freeing.
pub enum Handle {
    Filling {
        builder: Builder<'static>,
        /// A destination that the builder refuses: the latest such, and at first 0.
        /// `bessie_error_message` pushes it again to get the error.
        refused: u32,
    },
    Built(Shuffle<'static>),
    Text {
        solver: Solver<&'static mut [u8]>,
        fault: Option<TextFault>,
    },
    /// Refuses every call.
    Void,
}

/// What is kept of a fault in the text.
pub struct TextFault {
    /// There is none if the text ended too early.
    pub line: Option<NonZeroU64>,
}

/// The complete shuffle that a solver holds.
///
/// # Safety
///
/// The pointer is null or valid.
#[inline(always)] // A call would cost the programs that only ask for cards.
pub unsafe fn shuffle_of<'a>(solver: *const Handle) -> Result<Shuffle<'a>, Status> {
    // SAFETY: it is null or valid.
    match unsafe { solver.as_ref() }.ok_or(BESSIE_NULL_POINTER)? {
        Handle::Built(shuffle) => Ok(*shuffle),
        Handle::Text { solver, .. } => solver.shuffle().ok_or(BESSIE_WRONG_ORDER),
        _ => Err(BESSIE_WRONG_ORDER),
    }
}

/// Sets `*place` to what `get` makes of the solver's complete shuffle.
///
/// # Safety
///
/// Each pointer is null or valid.
#[inline(always)]
pub unsafe fn tell<T>(
    solver: *const Handle,
    place: *mut T,
    get: impl FnOnce(Shuffle) -> Result<T, Status>,
) -> Status {
    if place.is_null() {
        return BESSIE_NULL_POINTER;
    }
    // SAFETY: it is null or valid.
    match unsafe { shuffle_of(solver) }.and_then(get) {
        Ok(value) => {
            // SAFETY: it is not null, so it is valid.
            unsafe { place.write(value) };
            BESSIE_OK
        }
        Err(status) => status,
    }
}

/// The least number of bytes that serves every shuffle of up to `m` cards.
///
/// A larger buffer makes queries faster. An `m` above the limit counts as the limit.
#[unsafe(no_mangle)]
pub extern "C" fn bessie_buffer_size(m: u32) -> usize {
    RESERVED + min_buffer_size(m)
}

/// Stores what `make` builds over the rest of the buffer, and points `*handle` at it.
///
/// # Safety
///
/// Each pointer is null or valid, and the buffer is the solver's from now on.
pub unsafe fn begin(
    handle: *mut *mut Handle,
    buffer: *mut c_void,
    size: usize,
    make: impl FnOnce(&'static mut [u8]) -> Result<Handle, Status>,
) -> Status {
    if handle.is_null() {
        return BESSIE_NULL_POINTER;
    }
    // SAFETY: it is not null, so it is valid.
    unsafe { handle.write(core::ptr::null_mut()) };
    if buffer.is_null() {
        return BESSIE_NULL_POINTER;
    }
    let Some(rest_size) = size.checked_sub(RESERVED) else { return BESSIE_BUFFER_TOO_SMALL };
    // The bytes up to the next address that is aligned for a `Handle`.
    let padding = buffer.addr().wrapping_neg() % align_of::<Handle>();
    // SAFETY: the reserved bytes hold the padding and a `Handle`, and the slice is
    // the remainder. Zeroing makes sound a slice of memory fresh from `malloc`.
    unsafe {
        let state = buffer.byte_add(padding).cast::<Handle>();
        // An earlier solver in this buffer must not outlive its cards.
        state.write(Handle::Void);
        let rest = buffer.cast::<u8>().add(RESERVED);
        rest.write_bytes(0, rest_size);
        match make(slice::from_raw_parts_mut(rest, rest_size)) {
            Ok(made) => state.write(made),
            Err(status) => return status,
        }
        handle.write(state);
    }
    BESSIE_OK
}
