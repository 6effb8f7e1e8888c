//! Writes a file whole, or leaves what was there.
//!
//! Not by tempfile, which makes the path absolute, and so fails where the user may not
//! enter a parent of the working folder.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

pub enum Error {
    /// No file could have been kept: there was none, it is a device, or it may not be written.
    NotWritten(io::Error),
    /// The old file may be written, but no new one could take its place.
    NotReplaced(io::Error),
}

pub fn write_whole(path: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> Result<(), Error> {
    // This is refused just where the shell's `>` is, and for a loop of links.
    let old_file = match File::options().write(true).open(path) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return write_and_rename(&follow_links(path), None, write).map_err(Error::NotWritten);
        }
        Err(error) => return Err(Error::NotWritten(error)),
    };
    let path = follow_links(path);
    if !path.is_file() {
        // A pipe or a device takes the bytes, and must stay what it is.
        return write(&old_file).map_err(Error::NotWritten);
    }
    let old = old_file.metadata().map_err(Error::NotReplaced)?;
    // Windows cannot rename over an open file.
    drop(old_file);
    write_and_rename(&path, Some(&old), write).map_err(Error::NotReplaced)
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
    old: Option<&Metadata>,
    write: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    let random_number = RandomState::new().hash_one(());
    let draft_path = path.with_file_name(format!(".bessie-{random_number:x}"));
    let mut options = File::options();
    #[cfg(unix)]
    if old.is_some() {
        // The old file may be private, so no one may open the draft until it is whole.
        options.mode(0o000);
    }
    let draft = options.write(true).create_new(true).open(&draft_path)?;

    let outcome = fill(draft, old, write).and_then(|()| fs::rename(&draft_path, path));
    if outcome.is_err() {
        // If this fails too, the first failure is still the one to report.
        let _ = fs::remove_file(&draft_path);
    }
    outcome
}

fn fill(
    draft: File,
    old: Option<&Metadata>,
    write: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    write(&draft)?;
    if let Some(old) = old {
        pass_on_access(old, &draft)?;
    }
    draft.sync_all()
}

#[cfg(unix)]
fn pass_on_access(old: &Metadata, new: &File) -> io::Result<()> {
    const GROUP_BITS: u32 = 0o070;
    const OTHERS_BITS: u32 = 0o007;

    // Only root may give a file away. Anyone else may still give it a group of theirs.
    let handed_over = fchown(new, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(new, None, Some(old.gid())));
    let mut mode = old.mode();
    if handed_over.is_err() {
        // The file is in another group now, which gets no right that others lacked.
        let rights_of_others = (mode & OTHERS_BITS) << 3;
        let rights_of_group_alone = GROUP_BITS & !rights_of_others;
        mode &= !rights_of_group_alone;
    }
    new.set_permissions(fs::Permissions::from_mode(mode))
}

#[cfg(not(unix))]
fn pass_on_access(old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}
