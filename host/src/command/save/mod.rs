//! `bessie --save-index`: the shuffle's index, in a file.
//!
//! Saving keeps three rules. The first is here, the second in `access`, and the third in `replace`.

#[cfg(unix)]
mod access;
mod replace;

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::Path;

use super::failure::{self, Failure};
use super::files::Input;
use super::identity;
use crate::Options;
use crate::options::write_shuffle;

const A_PROBLEM: &str = "this is a problem, and an index would replace it; the index's path comes \
    first, as in `bessie --save-index INDEX PROBLEM`; if you do mean to replace it, delete it first";

/// A failure to open `input` is told only after those of `path`, since swapped arguments cause it.
pub fn run(input: Result<Input, Failure>, options: &Options, path: &Path) -> Result<(), Failure> {
    let name = path.display().to_string();
    if input.as_ref().is_ok_and(|input| input.is_changed_by_writing_to(path)) {
        return Err(Failure::at(&name, "the index would replace its own input"));
    }
    let is_standard_output = identity::is_standard_output(path);
    if !is_standard_output && holds_a_problem(path) {
        return Err(Failure::at(&name, A_PROBLEM));
    }
    let input = input?;
    if is_standard_output && io::stdout().is_terminal() {
        return Err(Failure::at("standard output", "an index is not text: redirect it to a file"));
    }

    let mut reader = options.read_for_index(&input).map_err(|error| input.blame(error))?;
    let shuffle = reader.shuffle().map_err(|error| input.blame(error))?;
    if is_standard_output {
        return write_shuffle(shuffle, io::stdout()).map_err(Failure::writing);
    }
    // The input may have come through `tee PATH`, which has filled the file meanwhile.
    if holds_a_problem(path) {
        return Err(Failure::at(&name, A_PROBLEM));
    }
    let warning = replace::write_whole(path, |file| write_shuffle(shuffle, file))
        .map_err(|error| Failure::at(&name, describe(error)))?;
    if let Some(warning) = warning {
        failure::warn_at(&name, warning);
    }
    Ok(())
}

/// Rule 1: an index never replaces a problem, which is a regular file that starts with a good
/// header.
fn holds_a_problem(path: &Path) -> bool {
    // Only the header is read, so the shuffle needs no memory.
    let has_header = |file| Options::new().memory(0).read(file).is_ok();
    // Opening a FIFO would wait for a writer.
    path.is_file()
        && File::open(path).is_ok_and(|file| identity::is_regular(&file) && has_header(file))
}

fn describe(error: replace::Error) -> String {
    match error {
        replace::Error::NotWritten(cause) => format!("cannot write: {cause}"),
        replace::Error::NotReplaced(cause) => {
            let advice = if only_replacing_is_refused(&cause) {
                "; `--save-index - > PATH` writes a file in place"
            } else {
                ""
            };
            format!("cannot replace it: {cause}; the old file is unchanged{advice}")
        }
    }
}

/// After any other failure, such as a full disk, writing in place would only ruin the old file.
fn only_replacing_is_refused(cause: &io::Error) -> bool {
    // A file that is mounted on its own is busy, and may lie in a folder that is read-only.
    let is_mount_point =
        matches!(cause.kind(), ErrorKind::ResourceBusy | ErrorKind::ReadOnlyFilesystem);
    is_mount_point || cause.kind() == ErrorKind::PermissionDenied
}
