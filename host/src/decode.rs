//! Bytes to UTF-8.

use std::io::{self, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Larger blocks save system calls, but each page costs a fault.
const BLOCK_SIZE: usize = 32 * 1024;

pub(crate) type Text<R> = BufReader<DecodeReaderBytes<Prompt<R>, Vec<u8>>>;

pub(crate) fn decode<R: Read>(input: R) -> Text<R> {
    let input = Prompt { input, count: 0, ended: false };
    BufReader::with_capacity(
        BLOCK_SIZE,
        DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input),
    )
}

/// Keeps the decoder, which wants three bytes to look for a byte-order mark, from waiting
/// on a typist: for a second Ctrl-D, or for more after a first line such as `1`.
pub(crate) struct Prompt<R> {
    input: R,
    count: usize,
    ended: bool,
}

impl<R: Read> Read for Prompt<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = if self.ended { 0 } else { self.input.read(buffer)? };
        self.ended |= length == 0 && !buffer.is_empty();
        self.count = self.count.saturating_add(length);
        if self.count < 3 && buffer[..length].ends_with(b"\n") {
            buffer[length..].fill(b' ');
            return Ok(buffer.len());
        }
        Ok(length)
    }
}
