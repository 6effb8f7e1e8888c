//! A failure in words, with the values at fault.

use core::ffi::{CStr, c_char};
use core::fmt::{self, Write};

use bessie_core::{Error, ErrorKind};

use crate::handle::{Handle, RESERVED};
use crate::status::{Status, bessie_status_text, status_of};

/// Writes the message for the `status` that a call on `solver` has just returned.
///
/// As `snprintf` does, it writes at most `size` bytes with the NUL, and returns the whole
/// message's length without it. With a null `message` it only measures. A failed push
/// and a fault in the text get their values, and the latter its line. Any other status,
/// and any status with a null `solver`, gets the words of `bessie_status_text`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bessie_error_message(
    solver: *mut Handle,
    status: Status,
    message: *mut c_char,
    size: usize,
) -> usize {
    let size = if message.is_null() { 0 } else { size };
    let mut array = Array { start: message.cast(), size, length: 0 };
    // The solver keeps no message. It fails the same way again, and that changes nothing.
    // SAFETY: the header's rules for pointers.
    let error = match unsafe { solver.as_mut() } {
        Some(Handle::Filling { builder, refused }) => builder.push(*refused).err(),
        Some(Handle::Text { solver, fault: Some(_) }) => solver.feed(&mut &[][..]).err(),
        _ => None,
    };
    match error.filter(|error| status_of(error) == status) {
        // The array takes all that it is given.
        Some(error) => _ = describe(&error, &mut array),
        // SAFETY: the text is constant, and ends in a NUL.
        None => array.append(unsafe { CStr::from_ptr(bessie_status_text(status)) }.to_bytes()),
    }
    let last_byte = size.saturating_sub(1);
    array.put(array.length.min(last_byte), b'\0');
    array.length
}

fn describe(error: &Error, array: &mut Array) -> fmt::Result {
    let &ErrorKind::BufferTooSmall { m, needed, given, .. } = error.kind() else {
        return write!(array, "{error}");
    };
    // The core's sizes leave out the solver's own state, which the caller's include.
    let needed = needed + RESERVED;
    let given = given + RESERVED;
    // Showing a `u64` would link a routine of libgcc's that needs an unwinding table.
    if let Some(Ok(line)) = error.line().map(usize::try_from) {
        write!(array, "line {line}: ")?;
    }
    write!(array, "M ({m}) is too large for a buffer of {given} bytes; it needs {needed} bytes")
}

/// The caller's array, which may be uninitialised and so cannot be a slice.
struct Array {
    start: *mut u8,
    size: usize,
    /// Of the whole message.
    length: usize,
}

impl Array {
    fn put(&mut self, index: usize, byte: u8) {
        if index < self.size {
            // SAFETY: the array has `size` bytes.
            unsafe { self.start.add(index).write(byte) };
        }
    }

    fn append(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.put(self.length, byte);
            self.length += 1;
        }
    }
}

impl Write for Array {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.append(text.as_bytes());
        Ok(())
    }
}
