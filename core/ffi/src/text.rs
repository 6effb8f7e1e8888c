//! A problem from its text.

use core::ffi::c_void;
use core::num::NonZeroU64;
use core::slice;

use bessie_core::{Error, Event, Solver};

use crate::handle::{Handle, TextFault, begin};
use crate::status::{
    BESSIE_ANSWER, BESSIE_DONE, BESSIE_NULL_POINTER, BESSIE_OK, BESSIE_WRONG_ORDER, Status,
    status_of,
};

/// Starts reading a problem into `buffer`, and sets `*solver`, to null on failure.
///
/// It clears the buffer, in O(size) time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_text_begin(
    solver: *mut *mut Handle,
    buffer: *mut c_void,
    size: usize,
) -> Status {
    let make = |rest| Ok(Handle::Text { solver: Solver::new(rest), fault: None });
    // SAFETY: the header's rules for pointers and for the buffer.
    unsafe { begin(solver, buffer, size, make) }
}

/// Takes bytes of the text, which may be cut anywhere, and sets `*taken` to their count.
///
/// While it returns a positive status, call it again with the rest, even if that is
/// empty. `BESSIE_ANSWER` sets `*answer`. `BESSIE_DONE` comes after the last answer,
/// and only blanks may follow. `BESSIE_OK` means that all was taken. A fault in the
/// text is returned again until `bessie_text_reset`. The calls that start and end the
/// permutation take O(M) time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_text_feed(
    solver: *mut Handle,
    text: *const c_void,
    length: usize,
    taken: *mut usize,
    answer: *mut u64,
) -> Status {
    if text.is_null() || taken.is_null() {
        return BESSIE_NULL_POINTER;
    }
    // SAFETY: the header's rules for pointers. `text` has `length` bytes.
    unsafe {
        let mut rest = slice::from_raw_parts(text.cast(), length);
        let status = run_to_answer(solver, answer, |solver| solver.feed(&mut rest));
        taken.write(length - rest.len());
        status
    }
}

/// Like `bessie_text_feed`, for the end of the text, which may end the last number.
///
/// `BESSIE_OK` means that the problem was complete.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_text_end(solver: *mut Handle, answer: *mut u64) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { run_to_answer(solver, answer, Solver::finish) }
}

/// Drops the problem in hand and expects a new one. Lines count from its header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_text_reset(solver: *mut Handle) -> Status {
    // SAFETY: the header's rules for pointers.
    let Some(handle) = (unsafe { solver.as_mut() }) else { return BESSIE_NULL_POINTER };
    let Handle::Text { solver, fault } = handle else { return BESSIE_WRONG_ORDER };
    solver.reset();
    *fault = None;
    BESSIE_OK
}

/// Sets `*n`, `*m` and `*q` from the text's header, which is known from the blank after Q
/// until `bessie_text_reset`. At other times it gives `BESSIE_WRONG_ORDER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_text_header(
    solver: *const Handle,
    n: *mut u64,
    m: *mut u32,
    q: *mut u64,
) -> Status {
    if solver.is_null() || n.is_null() || m.is_null() || q.is_null() {
        return BESSIE_NULL_POINTER;
    }
    // SAFETY: none is null, so all are valid.
    unsafe {
        let Handle::Text { solver, .. } = &*solver else { return BESSIE_WRONG_ORDER };
        let Some(header) = solver.header() else { return BESSIE_WRONG_ORDER };
        n.write(header.n);
        m.write(header.m);
        q.write(header.q);
    }
    BESSIE_OK
}

/// The line of the fault in the text, from 1. It is 0 if there is none to name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_text_error_line(solver: *const Handle) -> u64 {
    // SAFETY: the header's rules for pointers.
    match unsafe { solver.as_ref() } {
        Some(Handle::Text { fault: Some(TextFault { line: Some(line) }), .. }) => line.get(),
        _ => 0,
    }
}

/// # Safety
///
/// Each pointer is null or valid.
unsafe fn run_to_answer(
    solver: *mut Handle,
    place: *mut u64,
    mut next: impl FnMut(&mut Solver<&'static mut [u8]>) -> Result<Option<Event>, Error>,
) -> Status {
    if place.is_null() {
        return BESSIE_NULL_POINTER;
    }
    // SAFETY: it is null or valid.
    let Some(handle) = (unsafe { solver.as_mut() }) else { return BESSIE_NULL_POINTER };
    let Handle::Text { solver, fault } = handle else { return BESSIE_WRONG_ORDER };
    loop {
        match &next(solver) {
            Ok(None) => return BESSIE_OK,
            Ok(Some(Event::Answer { answer, .. })) => {
                // SAFETY: it is not null, so it is valid.
                unsafe { place.write(*answer) };
                return BESSIE_ANSWER;
            }
            Ok(Some(Event::Done)) => return BESSIE_DONE,
            Ok(Some(_)) => {}
            Err(error) => {
                *fault = Some(TextFault { line: error.line().and_then(NonZeroU64::new) });
                return status_of(error);
            }
        }
    }
}
