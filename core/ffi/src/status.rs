//! What a call returns.

use core::ffi::{c_char, c_int};

use bessie_core::{Error, ErrorKind};

// Not an enum, whose size differs between C compilers for Arm.
/// Negative for a failure. Later releases may add failures.
pub type Status = c_int;

/// The call succeeded.
pub const BESSIE_OK: Status = 0;
/// A query of the text is answered.
pub const BESSIE_ANSWER: Status = 1;
/// The problem in the text is complete.
pub const BESSIE_DONE: Status = 2;
/// A pointer is null.
pub const BESSIE_NULL_POINTER: Status = -1;
/// The solver is not at the stage that the call needs.
pub const BESSIE_WRONG_ORDER: Status = -2;
/// The buffer is smaller than `bessie_buffer_size(m)`.
pub const BESSIE_BUFFER_TOO_SMALL: Status = -3;
/// A number is 0, or above its limit.
pub const BESSIE_OUT_OF_RANGE: Status = -4;
/// M is larger than N.
pub const BESSIE_DECK_TOO_SMALL: Status = -5;
/// The shuffle uses a position twice.
pub const BESSIE_REPEATED: Status = -6;
/// The text holds something other than numbers and blanks.
pub const BESSIE_BAD_TEXT: Status = -7;
/// The text has fewer numbers than its header announces.
pub const BESSIE_MISSING_NUMBERS: Status = -8;
/// The text has more.
pub const BESSIE_EXTRA_NUMBERS: Status = -9;
/// The bytes start with only 0x00 or 0xFF. An index must start at the first byte.
pub const BESSIE_INDEX_BLANK: Status = -10;
/// The bytes are not a stored index.
pub const BESSIE_NOT_AN_INDEX: Status = -11;
/// The bytes end before the index does.
pub const BESSIE_INDEX_CUT_SHORT: Status = -12;
/// The index's checksum is wrong, or its header makes no sense.
pub const BESSIE_INDEX_DAMAGED: Status = -13;
/// A later release wrote the index.
pub const BESSIE_INDEX_TOO_NEW: Status = -14;
/// The function that was to take the index has refused a piece.
pub const BESSIE_WRITE_FAILED: Status = -15;

pub fn status_of(error: &Error) -> Status {
    match error.kind() {
        ErrorKind::BufferTooSmall { .. } => BESSIE_BUFFER_TOO_SMALL,
        ErrorKind::OutOfRange { .. } => BESSIE_OUT_OF_RANGE,
        ErrorKind::DeckTooSmall { .. } => BESSIE_DECK_TOO_SMALL,
        ErrorKind::Repeated { .. } => BESSIE_REPEATED,
        ErrorKind::MissingHeader { .. }
        | ErrorKind::MissingPositions { .. }
        | ErrorKind::MissingQueries { .. } => BESSIE_MISSING_NUMBERS,
        ErrorKind::ExtraQuery { .. } => BESSIE_EXTRA_NUMBERS,
        _ => BESSIE_BAD_TEXT,
    }
}

/// Each status from `BESSIE_DONE` down, and then any other. A table of pointers takes more flash.
const TEXTS: &[u8] = b"\
    the problem is complete\0\
    a query is answered\0\
    success\0\
    a pointer is null\0\
    the calls are in the wrong order\0\
    the buffer is too small\0\
    a number is 0 or too large\0\
    M is larger than N\0\
    a position is used twice\0\
    a number was expected\0\
    the input ends too early\0\
    there are more numbers than the header announces\0\
    the index is blank\0\
    it is not an index\0\
    the index is cut short\0\
    the index is damaged\0\
    the index is too new\0\
    the write failed\0\
    unknown status\0";

/// A constant string that describes `status`, whatever its value.
#[unsafe(no_mangle)]
pub extern "C" fn bessie_status_text(status: Status) -> *const c_char {
    // A literal would share a section with the core's messages, and the linker keeps or
    // drops a section whole. A static has its own.
    static OWN: [u8; TEXTS.len()] = *TEXTS.first_chunk().unwrap();
    const UNKNOWN: Status = BESSIE_WRITE_FAILED - 1;

    let is_known = (BESSIE_WRITE_FAILED..=BESSIE_DONE).contains(&status);
    let status = if is_known { status } else { UNKNOWN };
    let mut texts_to_skip = BESSIE_DONE - status;
    let mut rest = &OWN[..];
    while texts_to_skip > 0
        && let [byte, after @ ..] = rest
    {
        if *byte == b'\0' {
            texts_to_skip -= 1;
        }
        rest = after;
    }
    rest.as_ptr().cast()
}
