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
/// Where a stored index should be, there is only 0x00 or 0xFF.
pub const BESSIE_INDEX_BLANK: Status = -10;
/// The bytes are not a stored index.
pub const BESSIE_NOT_AN_INDEX: Status = -11;
/// The bytes end before the index does.
pub const BESSIE_INDEX_CUT_SHORT: Status = -12;
/// The index's checksum is wrong, or its header makes no sense.
pub const BESSIE_INDEX_DAMAGED: Status = -13;
/// A later release wrote the index.
pub const BESSIE_INDEX_TOO_NEW: Status = -14;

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

/// A literal would share a section with the core's messages, and the linker keeps or
/// drops a section whole. A static has its own.
macro_rules! text {
    ($text:literal) => {{
        static TEXT: [u8; $text.count_bytes() + 1] =
            *$text.to_bytes_with_nul().first_chunk().unwrap();
        TEXT.as_ptr().cast()
    }};
}

/// A constant string that describes `status`, whatever its value.
#[unsafe(no_mangle)]
pub extern "C" fn bessie_status_text(status: Status) -> *const c_char {
    match status {
        BESSIE_OK => text!(c"success"),
        BESSIE_ANSWER => text!(c"a query is answered"),
        BESSIE_DONE => text!(c"the problem is complete"),
        BESSIE_NULL_POINTER => text!(c"a pointer is null"),
        BESSIE_WRONG_ORDER => text!(c"the calls are in the wrong order"),
        BESSIE_BUFFER_TOO_SMALL => text!(c"the buffer is too small"),
        BESSIE_OUT_OF_RANGE => text!(c"a number is 0 or too large"),
        BESSIE_DECK_TOO_SMALL => text!(c"M is larger than N"),
        BESSIE_REPEATED => text!(c"a position is used twice"),
        BESSIE_BAD_TEXT => text!(c"a number was expected"),
        BESSIE_MISSING_NUMBERS => text!(c"the input ends too early"),
        BESSIE_EXTRA_NUMBERS => text!(c"there are more numbers than the header announces"),
        BESSIE_INDEX_BLANK => text!(c"the index is blank"),
        BESSIE_NOT_AN_INDEX => text!(c"it is not an index"),
        BESSIE_INDEX_CUT_SHORT => text!(c"the index is cut short"),
        BESSIE_INDEX_DAMAGED => text!(c"the index is damaged"),
        BESSIE_INDEX_TOO_NEW => text!(c"the index is too new"),
        _ => text!(c"unknown status"),
    }
}
