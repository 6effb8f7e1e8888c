//! `bessie --save-index`: the shuffle's index, in a file.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, IsTerminal};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use super::failure::Failure;
use super::files::{self, Input};
use crate::Options;
use crate::options::write_shuffle;

pub fn run(input: &Input, options: &Options, path: &Path) -> Result<(), Failure> {
    let (target, stdout) = (files::identify(path), files::identify(Path::new("-")));
    let fault = |cause: &str| Failure::at(&path.display().to_string(), cause);
    if target.as_ref().is_some_and(|target| input.is_the_file(target)) {
        return Err(fault("the index would replace its own input"));
    }
    let is_stdout = path == Path::new("-") || (target.is_some() && target == stdout);
    if is_stdout && io::stdout().is_terminal() {
        return Err(Failure::at("standard output", "an index is not text: redirect it to a file"));
    }
    let mut reader = options.read_for_index(input).map_err(|error| input.blame(error))?;
    let shuffle = reader.shuffle().map_err(|error| input.blame(error))?;
    if is_stdout {
        return write_shuffle(shuffle, io::stdout()).map_err(Failure::writing);
    }
    replace(path, |file| write_shuffle(shuffle, file))
        .map_err(|error| fault(&format!("cannot write: {error}")))
}

/// Writes beside the file and then renames, so that a failure leaves what was there.
fn replace(path: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    // This is refused just where the shell's `>` is, and for a loop of links.
    let old = match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        opened => Some(opened?),
    };
    let mut path = path.to_owned();
    while let Ok(linked) = fs::read_link(&path) {
        path.set_file_name(linked);
    }
    let old = match old {
        // A pipe or a device takes the bytes, and must stay what it is.
        Some(device) if !path.is_file() => return write(&device),
        old => old.map(|file| file.metadata()).transpose()?,
    };
    let mut creation = File::options();
    #[cfg(unix)]
    creation.mode(if old.is_some() { 0 } else { 0o666 });
    let create = |name: &Path| creation.write(true).create_new(true).open(name);
    let new = tempfile::Builder::new().prefix(".bessie-").make_in(path.with_file_name(""), create);
    let new = new.map_err(blame_folder)?;
    write(new.as_file())?;
    old.map_or(Ok(()), |old| pass_on_access(&old, new.as_file()))?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failure| blame_folder(failure.error))
}

fn pass_on_access(old: &Metadata, new: &File) -> io::Result<()> {
    // Only root may give a file away. A group that was not the old one gets no more than others.
    #[cfg(unix)]
    if [Some(old.uid()), None].into_iter().all(|uid| fchown(new, uid, Some(old.gid())).is_err()) {
        return new
            .set_permissions(PermissionsExt::from_mode(old.mode() & (!0o070 | old.mode() << 3)));
    }
    new.set_permissions(old.permissions())
}

fn blame_folder(error: io::Error) -> io::Error {
    let advice = "the folder cannot be written; `--save-index - > FILE` writes a file in place";
    if error.kind() == ErrorKind::PermissionDenied { io::Error::other(advice) } else { error }
}
