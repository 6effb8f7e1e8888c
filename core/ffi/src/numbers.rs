//! A shuffle from numbers, and its queries.

use core::ffi::c_void;
use core::mem;

use bessie_core::{Builder, Error, Pile, Shuffle};

use crate::handle::{Handle, begin, shuffle_of, tell};
use crate::status::{BESSIE_NULL_POINTER, BESSIE_OK, BESSIE_WRONG_ORDER, Status, status_of};

/// Starts a shuffle of `m` cards in `buffer`, and sets `*solver`, to null on failure.
///
/// It clears the buffer, in O(size) time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_shuffle_begin(
    solver: *mut *mut Handle,
    buffer: *mut c_void,
    size: usize,
    m: u32,
) -> Status {
    let make = |rest| match Builder::new(rest, m) {
        Ok(builder) => Ok(Handle::Filling { builder, refused: 0 }),
        Err(ref error) => Err(status_of(error)),
    };
    // SAFETY: the header's rules for pointers and for the buffer.
    unsafe { begin(solver, buffer, size, make) }
}

/// Gives the next `P[i]`: where the shuffle puts the i-th card.
///
/// The M-th call builds the index, in O(M) time. A refused destination changes nothing, but
/// one that is refused as repeated takes O(M) time too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_shuffle_push(solver: *mut Handle, destination: u32) -> Status {
    // SAFETY: the header's rules for pointers.
    let Some(handle) = (unsafe { solver.as_mut() }) else { return BESSIE_NULL_POINTER };
    let Handle::Filling { builder, refused } = handle else { return BESSIE_WRONG_ORDER };
    if let Err(error) = &builder.push(destination) {
        *refused = destination;
        return status_of(error);
    }
    if builder.remaining() > 0 {
        return BESSIE_OK;
    }
    // Finishing consumes the builder, so it must be moved out of the handle.
    let Handle::Filling { builder, .. } = mem::replace(handle, Handle::Void) else {
        return BESSIE_WRONG_ORDER;
    };
    *handle = builder.finish().map_or(Handle::Void, Handle::Built);
    BESSIE_OK
}

/// Sets `*m` to the number of cards that a complete shuffle moves, however it was made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_shuffle_m(solver: *const Handle, m: *mut u32) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { tell(solver, m, |shuffle| Ok(shuffle.m())) }
}

/// Checks `n` alone, as a query would. If that passes, a query's `BESSIE_OUT_OF_RANGE` is
/// about its position or card.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_check_deck(solver: *const Handle, n: u64) -> Status {
    // SAFETY: the header's rules for pointers.
    match unsafe { shuffle_of(solver) } {
        Ok(shuffle) => match &shuffle.deal(n) {
            Ok(_) => BESSIE_OK,
            Err(error) => status_of(error),
        },
        Err(status) => status,
    }
}

/// Sets `*card` to the card at `position` in the pile made from a deck of `n` cards.
///
/// The shuffle must be complete, by pushes, from text or from a stored index.
/// Each call may have its own `n`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_card_at(
    solver: *const Handle,
    n: u64,
    position: u64,
    card: *mut u64,
) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { ask(solver, n, position, card, |pile, position| pile.card_at(position)) }
}

/// Sets `*position` to where `card` ends up. Otherwise like `bessie_card_at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_position_of(
    solver: *const Handle,
    n: u64,
    card: u64,
    position: *mut u64,
) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { ask(solver, n, card, position, |pile, card| pile.position_of(card)) }
}

/// # Safety
///
/// Each pointer is null or valid.
#[inline(never)] // Saves flash.
unsafe fn ask(
    solver: *const Handle,
    n: u64,
    query: u64,
    answer: *mut u64,
    method: fn(&Pile, u64) -> Result<u64, Error>,
) -> Status {
    let get = |shuffle: Shuffle| match &shuffle.deal(n) {
        Ok(pile) => method(pile, query).as_ref().copied().map_err(status_of),
        Err(error) => Err(status_of(error)),
    };
    // SAFETY: each is null or valid.
    unsafe { tell(solver, answer, get) }
}
