//! Bytes to UTF-8.

use std::io::{self, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Larger blocks save system calls, but each page costs a fault.
const BLOCK_SIZE: usize = 32 * 1024;

pub(crate) type Text<R> = BufReader<DecodeReaderBytes<Fused<R>, Vec<u8>>>;

pub(crate) fn decode<R: Read>(input: R) -> Text<R> {
    let input = Fused { input, ended: false };
    BufReader::with_capacity(
        BLOCK_SIZE,
        DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input),
    )
}

/// The decoder reads again after the end, for which a terminal would need a second Ctrl-D.
pub(crate) struct Fused<R> {
    input: R,
    ended: bool,
}

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = if self.ended { 0 } else { self.input.read(buffer)? };
        self.ended |= length == 0 && !buffer.is_empty();
        Ok(length)
    }
}
