//! Where commands write.

use std::io::{self, BufWriter, StdoutLock, Write};

use super::failure::Failure;

const BLOCK_SIZE: usize = 64 * 1024;

/// Runs `write` on buffered standard output, and flushes it.
pub fn print(
    write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut output = BufWriter::with_capacity(BLOCK_SIZE, io::stdout().lock());
    write(&mut output).and_then(|()| output.flush()).map_err(Failure::writing)
}
