//! Writes into the old file itself, which so keeps its access on any system.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use bessie_core::Shuffle;

use super::draft::{Draft, follow_links};
use super::drive;
use super::fault::Fault;
use crate::command::identity::lies_in_its_folder;
use crate::command::random::Random;
use crate::store::write_shuffle;

/// Opens the file as the shell's `>` does, but does not empty it.
pub fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    // Others may only read it meanwhile, which is Windows's lock.
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ);
    }
    // Linux guards against a file that was planted in a sticky folder only if it is asked to create.
    options.write(true).create(true).truncate(false).open(path)
}

#[cfg(unix)]
#[derive(PartialEq)]
pub enum Locked {
    AtOnce,
    /// The program that held the lock may have done anything to the file.
    AfterWaiting,
}

/// Keeps two saves from mixing their bytes, however long it must wait. `File::lock` needs Rust 1.89.
#[cfg(unix)]
pub fn lock(file: &File, path: &Path) -> io::Result<Locked> {
    use rustix::fs::{FlockOperation, flock};

    use crate::command::failure::warn_at;

    match flock(file, FlockOperation::NonBlockingLockExclusive).map_err(io::Error::from) {
        Err(cause) if cause.kind() == ErrorKind::WouldBlock => {
            warn_at(&path.display().to_string(), "waiting for another program to unlock it");
            flock(file, FlockOperation::LockExclusive)?;
            Ok(Locked::AfterWaiting)
        }
        outcome => drive::unless_lacking(outcome).map(|()| Locked::AtOnce),
    }
}

/// Wherever this stops, the file is as it was, or holds a start of the new index.
pub fn overwrite(shuffle: Shuffle, old: File, path: &Path) -> Result<(), Fault> {
    if lies_in_its_folder(&old, &follow_links(path)) {
        check_room(shuffle.stored_size(), path).map_err(Fault::Unchanged)?;
    }
    let permissions = old.metadata().map_err(Fault::Unchanged)?.permissions();
    let file = match old.set_len(0) {
        Ok(()) => old,
        // Some drives can empty a file only as they open it. `old` still holds the lock.
        Err(cause) if drive::lacks(&cause) => File::create(path).map_err(Fault::NotWritten)?,
        Err(cause) => return Err(Fault::NotWritten(cause)),
    };
    let written = write_shuffle(shuffle, &file);
    // A write clears the set-id bits. A needless change of mode could rewrite a share's ACL.
    if cfg!(unix) && file.metadata().is_ok_and(|new| new.permissions() != permissions) {
        let _ = file.set_permissions(permissions);
    }
    written.and_then(|()| drive::finish(file)).map_err(Fault::Lost)
}

/// Writes a scratch file beside `path`, if one can be made there, and removes it.
fn check_room(size: usize, path: &Path) -> io::Result<()> {
    let (_removed_on_return, scratch) = match Draft::create(path, &mut File::options()) {
        Ok(made) => made,
        Err(cause) if matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
            return Err(cause);
        }
        Err(_) => return Ok(()),
    };
    // Not the index, since others may read this file. Not zeros, which a drive may compress.
    let mut random = Random(0);
    let mut filler = BufWriter::new(scratch);
    for _ in 0..size {
        filler.write_all(&[random.below(256) as u8])?;
    }
    drive::finish(filler.into_inner()?)
}
