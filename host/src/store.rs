//! A shuffle's stored index, into any writer.

use std::io::{self, BufWriter, Write};

use bessie_core::Shuffle;

pub(crate) fn write_shuffle(shuffle: Shuffle, output: impl Write) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    shuffle.write_to(|piece| output.write_all(piece)).and_then(|()| output.flush())
}
