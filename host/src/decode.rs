//! Bytes to UTF-8.

use std::io::{self, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Larger blocks save system calls, but each page costs a fault.
const BLOCK_SIZE: usize = 32 * 1024;

/// The decoder reads this many bytes, to look for a byte-order mark, before it gives any.
const MARK_SIZE: usize = 3;

pub(crate) type Text<R> = BufReader<DecodeReaderBytes<Prompt<R>, Vec<u8>>>;

pub(crate) fn decode<R: Read>(input: R) -> Text<R> {
    let input = Prompt { input, count: 0, ended: false };
    BufReader::with_capacity(
        BLOCK_SIZE,
        DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input),
    )
}

/// Keeps the decoder from waiting on a typist while it looks for a byte-order mark: for a
/// second Ctrl-D, or for more after a first line such as `1`.
pub(crate) struct Prompt<R> {
    input: R,
    /// The bytes read so far.
    count: usize,
    ended: bool,
}

impl<R: Read> Read for Prompt<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended || buffer.is_empty() {
            return Ok(0);
        }
        let length = self.input.read(buffer)?;
        self.ended = length == 0;
        self.count = self.count.saturating_add(length);
        let is_short_first_line = self.count < MARK_SIZE && buffer[..length].ends_with(b"\n");
        if is_short_first_line {
            // Spaces give the decoder its bytes, and change no number.
            buffer[length..].fill(b' ');
            return Ok(buffer.len());
        }
        Ok(length)
    }
}
