//! `bessie --save-index`: the shuffle's index, in a file.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::failure::Failure;
use super::files::Input;
use super::{identity, replace};
use crate::Options;
use crate::options::write_shuffle;

pub fn run(input: &Input, options: &Options, path: &Path) -> Result<(), Failure> {
    let fault = |cause: &str| Failure::at(&path.display().to_string(), cause);
    if input.is_changed_by_writing_to(path) {
        return Err(fault("the index would replace its own input"));
    }
    let is_standard_output = identity::is_standard_output(path);
    if is_standard_output && io::stdout().is_terminal() {
        return Err(Failure::at("standard output", "an index is not text: redirect it to a file"));
    }

    let mut reader = options.read_for_index(input).map_err(|error| input.blame(error))?;
    let shuffle = reader.shuffle().map_err(|error| input.blame(error))?;
    if is_standard_output {
        return write_shuffle(shuffle, io::stdout()).map_err(Failure::writing);
    }
    match replace::write_whole(path, |file| write_shuffle(shuffle, file)) {
        Ok(()) => Ok(()),
        Err(replace::Error::NotWritten(cause)) => Err(fault(&format!("cannot write: {cause}"))),
        Err(replace::Error::NotReplaced(cause)) => Err(fault(&format!(
            "cannot replace it: {cause}; the old file is unchanged; \
             `--save-index - > FILE` writes a file in place"
        ))),
    }
}
