//! What a call returns.

use core::ffi::{CStr, c_char, c_int};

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

/// A constant string that describes `status`, whatever its value.
#[unsafe(no_mangle)]
pub extern "C" fn bessie_status_text(status: Status) -> *const c_char {
    let text: &CStr = match status {
        BESSIE_OK => c"success",
        BESSIE_ANSWER => c"a query is answered",
        BESSIE_DONE => c"the problem is complete",
        BESSIE_NULL_POINTER => c"a pointer is null",
        BESSIE_WRONG_ORDER => c"the calls are in the wrong order",
        BESSIE_BUFFER_TOO_SMALL => c"the buffer is too small",
        BESSIE_OUT_OF_RANGE => c"a number is 0 or too large",
        BESSIE_DECK_TOO_SMALL => c"M is larger than N",
        BESSIE_REPEATED => c"a position is used twice",
        BESSIE_BAD_TEXT => c"a number was expected",
        BESSIE_MISSING_NUMBERS => c"the input ends too early",
        BESSIE_EXTRA_NUMBERS => c"there are more numbers than the header announces",
        _ => c"unknown status",
    };
    text.as_ptr()
}
