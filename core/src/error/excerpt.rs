//! Input that is safe to quote.

use core::fmt::{self, Write};
use core::ops::RangeInclusive;

const CAPACITY: usize = 24;
/// The bytes that start a character of several bytes.
const UTF_8_LEAD_BYTES: RangeInclusive<u8> = 0xc2..=0xf4;

/// Whether this is the UTF-8 of a mark that pasting brings and no one can see:
/// U+200B to U+200D, U+2060 or U+FEFF.
pub(crate) fn is_invisible(bytes: [u8; 3]) -> bool {
    matches!(bytes, [0xe2, 0x80, 0x8b..=0x8d] | [0xe2, 0x81, 0xa0] | [0xef, 0xbb, 0xbf])
}

/// The start of a word from the input.
///
/// It displays in quotes, with `...` after it if the word went on. All but
/// printable ASCII is escaped, which shows up invisible characters and those that
/// only look like digits, and needs no Unicode tables in flash.
#[derive(Clone, PartialEq, Eq)]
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

    pub(crate) fn is_cut_short(&self) -> bool {
        usize::from(self.length) > CAPACITY
    }

    /// Whether it is UTF-8 with no NUL, but for a last character that the cut may have split.
    pub(crate) fn is_text(&self) -> bool {
        let mut end = 0;
        for chunk in self.start.utf8_chunks() {
            end += chunk.valid().len() + chunk.invalid().len();
            if let [first, ..] = chunk.invalid() {
                let is_at_the_cut = end == CAPACITY && self.is_cut_short();
                if !(is_at_the_cut && UTF_8_LEAD_BYTES.contains(first)) {
                    return false;
                }
            }
            if chunk.valid().bytes().any(|byte| byte == 0) {
                return false;
            }
        }
        true
    }

    /// Whether it is digits and invisible marks alone.
    pub(crate) fn looks_like_digits(&self) -> bool {
        let mut rest = self.as_bytes();
        loop {
            rest = match *rest {
                [b'0'..=b'9', ref rest @ ..] => rest,
                [a, b, c, ref rest @ ..] if is_invisible([a, b, c]) => rest,
                _ => return rest.is_empty() && !self.is_cut_short(),
            }
        }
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
        f.write_str(if self.is_cut_short() { "\"..." } else { "\"" })
    }
}

/// As a byte string, such as `b"x2"`. The host that decodes the log does the escaping.
#[cfg(feature = "defmt")]
impl defmt::Format for Excerpt {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=[u8]:a}", self.as_bytes());
        if self.is_cut_short() {
            defmt::write!(f, "...");
        }
    }
}
