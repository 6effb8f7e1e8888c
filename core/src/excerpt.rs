//! Input that is safe to quote.

use core::fmt::{self, Write};

const CAPACITY: usize = 24;

/// The start of a word from the input.
///
/// It displays in quotes, with `...` after it if the word went on. All but
/// printable ASCII is escaped, which shows up invisible characters and those that
/// only look like digits, and needs no Unicode tables in flash.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Excerpt {
    start: heapless::Vec<u8, CAPACITY, u8>,
    /// Of the whole word; it saturates.
    length: u8,
}

impl Excerpt {
    /// The bytes kept, as they were in the input.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.start
    }

    pub(crate) const fn new() -> Self {
        Self { start: heapless::Vec::new(), length: 0 }
    }

    pub(crate) fn len(&self) -> u8 {
        self.length
    }

    pub(crate) fn push(&mut self, byte: u8) {
        self.length = self.length.saturating_add(1);
        // A full excerpt drops the byte, and `length` shows that it did.
        let _ = self.start.push(byte);
    }

    pub(crate) fn truncate(&mut self, length: u8) {
        self.length = length;
        self.start.truncate(length.into());
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for chunk in self.start.utf8_chunks() {
            for c in chunk.valid().chars() {
                if matches!(c, ' '..='~') && !matches!(c, '"' | '\\') {
                    f.write_char(c)?;
                } else {
                    write!(f, "\\u{{{:x}}}", u32::from(c))?;
                }
            }
            for &byte in chunk.invalid() {
                write!(f, "\\x{:x}", u32::from(byte))?;
            }
        }
        f.write_str(if usize::from(self.length) > CAPACITY { "\"..." } else { "\"" })
    }
}
