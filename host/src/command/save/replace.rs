//! Writes a file whole, or leaves what was there.
//!
//! Rule 3: what a drive lacks does not fail a save. The drive need only let a draft be made,
//! written and renamed.
//!
//! Not by tempfile, which makes the path absolute, and so fails where the user may not
//! enter a parent of the working folder.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
#[cfg(unix)]
use std::os::{fd::IntoRawFd, unix::fs::OpenOptionsExt};
use std::path::{Path, PathBuf};

#[cfg(unix)]
use super::access::{PRIVATE, pass_on_access};
use crate::command::identity;

/// What a drive answers if it cannot sync at all. The last two differ only on macOS.
#[cfg(unix)]
const CANNOT_SYNC: &[i32] = {
    use nix::libc::{EINVAL, ENOSYS, ENOTSUP, ENOTTY, EOPNOTSUPP};
    &[EINVAL, ENOTTY, ENOSYS, ENOTSUP, EOPNOTSUPP]
};
/// Windows's `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
#[cfg(not(unix))]
const CANNOT_SYNC: &[i32] = &[1, 50];

pub enum Error {
    /// No file could have been kept: there was none, it is a device, or it may not be written.
    NotWritten(io::Error),
    /// The old file may be written, but no new one could take its place.
    NotReplaced(io::Error),
}

/// Gives a warning, if the new file shuts out someone whom the old one let in.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&File) -> io::Result<()>,
) -> Result<Option<String>, Error> {
    // This is refused just where the shell's `>` is, and for a loop of links.
    let old = match File::options().write(true).open(path) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return write_and_rename(&follow_links(path), None, write).map_err(Error::NotWritten);
        }
        Err(error) => return Err(Error::NotWritten(error)),
    };
    let path = follow_links(path);
    if identity::is_regular(&old) && path.is_file() {
        return write_and_rename(&path, Some(old), write).map_err(Error::NotReplaced);
    }
    // A pipe or a device takes the bytes, and must stay what it is.
    write(&old).map_err(Error::NotWritten)?;
    Ok(None)
}

/// The file that a symbolic link names is the one to replace, even if it does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(linked) = fs::read_link(&path) {
        path.set_file_name(linked);
    }
    path
}

fn write_and_rename(
    path: &Path,
    old: Option<File>,
    write: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<Option<String>> {
    let random_number = RandomState::new().hash_one(());
    let draft_path = path.with_file_name(format!(".bessie-{random_number:x}"));
    let mut options = File::options();
    #[cfg(unix)]
    if old.is_some() {
        options.mode(PRIVATE);
    }
    let draft = options.write(true).create_new(true).open(&draft_path)?;

    let outcome = fill(draft, old, write).and_then(|warning| {
        fs::rename(&draft_path, path)?;
        Ok(warning)
    });
    if outcome.is_err() {
        // If this fails too, the first failure is still the one to report.
        let _ = fs::remove_file(&draft_path);
    }
    outcome
}

/// It closes both files, since Windows cannot rename over an open one.
fn fill(
    draft: File,
    old: Option<File>,
    write: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<Option<String>> {
    write(&draft)?;
    let warning = match old {
        Some(old) => pass_on_access(&old, &draft)?,
        None => None,
    };
    match draft.sync_all() {
        Err(error) if error.raw_os_error().is_some_and(|code| CANNOT_SYNC.contains(&code)) => {}
        synced => synced?,
    }
    // A share that cannot sync may tell of a failed write only now, and `drop` would hide that.
    #[cfg(unix)]
    nix::unistd::close(draft.into_raw_fd())?;
    Ok(warning)
}

/// The draft has its folder's ACL, so there are only attributes to pass on, such as "hidden".
#[cfg(not(unix))]
fn pass_on_access(old: &File, draft: &File) -> io::Result<Option<String>> {
    let _ = draft.set_permissions(old.metadata()?.permissions());
    Ok(None)
}
