//! `bessie --save-index`: the shuffle's index, in a file.
//!
//! Two rules hold by construction. Only an index is replaced, since an old file is looked at before
//! it is written, and on Unix a device is refused. And a file keeps its access, since it is either
//! written [`in_place`] or replaced by its twin.

mod draft;
mod drive;
mod fault;
mod in_place;
#[cfg(target_os = "linux")]
mod twin;

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use bessie_core::Shuffle;

use self::draft::Draft;
use self::fault::Fault;
use super::failure::Failure;
use super::identity::{self, Identity};
use super::input::Input;
use super::magic;
use crate::Options;
use crate::store::write_shuffle;

/// `path` is checked before a failure to open `input` is reported. If the two were swapped, the
/// input is an index that does not exist yet, and only the message about `path` helps.
pub fn run(input: Result<Input, Failure>, options: &Options, path: &Path) -> Result<(), Failure> {
    let blame = |fault| Failure::at(&path.display().to_string(), fault);
    if let Ok(input) = &input
        && input.is_changed_by_writing_to(path)?
    {
        return Err(blame(Fault::OwnInput));
    }
    let is_named_output = identity::names_standard_output(path);
    #[cfg(unix)]
    if !is_named_output {
        refuse_a_device(path).map_err(blame)?;
    }
    // Opening a FIFO would wait for a writer.
    if !is_named_output && path.is_file() {
        refuse_all_but_an_index(path).map_err(blame)?;
    }
    let input = input?;
    let is_standard_output =
        is_named_output || Identity::of(io::stdout()).is_ok_and(|output| output.is_at(path));
    if is_standard_output && io::stdout().is_terminal() {
        return Err(Failure::at("standard output", "an index is not text: redirect it to a file"));
    }

    let mut reader = options.read_for_index(&input).map_err(|error| input.blame(error))?;
    let shuffle = reader.shuffle().map_err(|error| input.blame(error))?;
    if is_standard_output {
        write_shuffle(shuffle, io::stdout()).map_err(Failure::writing)
    } else {
        save(shuffle, path).map_err(blame)
    }
}

fn save(shuffle: Shuffle, path: &Path) -> Result<(), Fault> {
    if path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return create(shuffle, path).map_err(Fault::NotWritten);
    }
    // A device may have been plugged in while the input was read.
    #[cfg(unix)]
    refuse_a_device(path)?;
    let old = in_place::open(path).map_err(Fault::NotWritten)?;
    if !Identity::of(&old).map_err(Fault::NotWritten)?.is_regular {
        // A pipe or the null device cannot be looked at first, and must stay what it is.
        return write_shuffle(shuffle, old).map_err(Fault::NotWritten);
    }
    // The first look only spares the user a wait. Since then, `tee PATH` may have filled the file.
    refuse_all_but_an_index(path)?;
    #[cfg(target_os = "linux")]
    if twin::try_replace(shuffle, &old, path).map_err(Fault::Unchanged)? {
        return Ok(());
    }
    #[cfg(unix)]
    if in_place::lock(&old, path).map_err(Fault::Unchanged)? == in_place::Locked::AfterWaiting {
        drop(old);
        return save(shuffle, path);
    }
    in_place::overwrite(shuffle, old, path)
}

fn create(shuffle: Shuffle, path: &Path) -> io::Result<()> {
    let (draft, file) = Draft::create(path, &mut File::options())?;
    write_shuffle(shuffle, &file)?;
    drive::finish(file)?;
    draft.rename()
}

/// No look at a device can tell what it holds, and merely opening a port can reset a board.
#[cfg(unix)]
fn refuse_a_device(path: &Path) -> Result<(), Fault> {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    // A path that cannot be looked at is new, or cannot be opened either.
    let Ok(named) = path.metadata() else { return Ok(()) };
    let kind = named.file_type();
    // Block devices are numbered apart: on Linux, a RAM disk has the null device's number.
    let is_null =
        || Path::new("/dev/null").metadata().is_ok_and(|null| null.rdev() == named.rdev());
    if kind.is_block_device() || (kind.is_char_device() && !is_null()) {
        return Err(Fault::Device);
    }
    Ok(())
}

/// An empty file counts as an index that is cut short.
fn refuse_all_but_an_index(path: &Path) -> Result<(), Fault> {
    let file = File::open(path).map_err(Fault::Unreadable)?;
    // Windows may have called a pipe a file.
    if !Identity::of(&file).map_err(Fault::Unreadable)?.is_regular {
        return Ok(());
    }
    let mut start = Vec::new();
    file.take(magic::SIZE as u64).read_to_end(&mut start).map_err(Fault::Unreadable)?;
    if magic::starts_as_an_index(&start) { Ok(()) } else { Err(Fault::NotAnIndex) }
}
