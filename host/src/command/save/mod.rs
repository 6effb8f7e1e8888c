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
use crate::options::write_shuffle;
use crate::{Error, Options};

const A_PROBLEM: &str = "this is a problem, and an index would replace it; the index's path comes \
    first, as in `bessie --save-index INDEX PROBLEM`; if you do mean to replace it, delete it first";

/// `path` is checked before a failure to open `input` is reported. If the two were swapped, the
/// input is an index that does not exist yet, and rule 1's message is the one that helps.
pub fn run(input: Result<Input, Failure>, options: &Options, path: &Path) -> Result<(), Failure> {
    let name = path.display().to_string();
    if input.as_ref().is_ok_and(|input| input.is_changed_by_writing_to(path)) {
        return Err(Failure::at(&name, "the index would replace its own input"));
    }
    if !identity::names_standard_output(path) {
        refuse_a_problem(path, &name)?;
    }
    let input = input?;
    let is_standard_output = identity::is_standard_output(path);
    if is_standard_output && io::stdout().is_terminal() {
        return Err(Failure::at("standard output", "an index is not text: redirect it to a file"));
    }

    let mut reader = options.read_for_index(&input).map_err(|error| input.blame(error))?;
    let shuffle = reader.shuffle().map_err(|error| input.blame(error))?;
    if is_standard_output {
        return write_shuffle(shuffle, io::stdout()).map_err(Failure::writing);
    }
    // The input may have come through `tee PATH`, which has filled the file meanwhile.
    refuse_a_problem(path, &name)?;
    let warning = replace::write_whole(path, |file| write_shuffle(shuffle, file))
        .map_err(|error| Failure::at(&name, describe(error)))?;
    if let Some(warning) = warning {
        failure::warn_at(&name, warning);
    }
    Ok(())
}

/// Rule 1: an index never replaces a problem, which is a regular file that starts with a good
/// header.
fn refuse_a_problem(path: &Path, name: &str) -> Result<(), Failure> {
    match holds_a_problem(path) {
        Ok(false) => Ok(()),
        Ok(true) => Err(Failure::at(name, A_PROBLEM)),
        // A user may have the right to write a file, but not to read it.
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => Ok(()),
        Err(cause) => Err(Failure::at(
            name,
            format_args!(
                "cannot read it to see if it is a problem: {cause}; to replace it, delete it first"
            ),
        )),
    }
}

fn holds_a_problem(path: &Path) -> io::Result<bool> {
    // Opening a FIFO would wait for a writer.
    if !path.is_file() {
        return Ok(false);
    }
    let file = File::open(path)?;
    if !identity::is_regular(&file) {
        return Ok(false);
    }
    // Only the header is read, so the shuffle needs no memory.
    match Options::new().memory(0).read(file) {
        Ok(_) => Ok(true),
        Err(Error::Read(cause)) => Err(cause),
        Err(_) => Ok(false),
    }
}

fn describe(error: replace::Error) -> String {
    match error {
        replace::Error::NotWritten(cause) => format!("cannot write: {cause}"),
        replace::Error::NotReplaced(cause) => {
            let advice = if may_be_written_in_place(&cause) {
                "; `--save-index - > PATH` writes a file in place"
            } else {
                ""
            };
            format!("cannot replace it: {cause}; the old file is unchanged{advice}")
        }
    }
}

/// After any other failure, such as a full disk, writing in place would only ruin the old file.
fn may_be_written_in_place(cause: &io::Error) -> bool {
    // A file that is mounted on its own is busy, and may lie in a folder that is read-only.
    let is_mount_point =
        matches!(cause.kind(), ErrorKind::ResourceBusy | ErrorKind::ReadOnlyFilesystem);
    is_mount_point || cause.kind() == ErrorKind::PermissionDenied
}
