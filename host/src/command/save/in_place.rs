//! Writes over the old file itself, which so keeps its access on any system.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::Path;

use bessie_core::Shuffle;

use super::drive;
use super::fault::Fault;
use crate::store::write_shuffle;

/// A rehearsal starts at a multiple of this. Otherwise btrfs frees nothing when it is cut off.
const ALIGNMENT: u64 = 64 * 1024;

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

/// Keeps two saves from mixing their bytes. Gives `false` if it had to wait for another program,
/// which may have done anything to the file. `File::lock` needs Rust 1.89.
#[cfg(unix)]
pub fn lock_at_once(file: &File, path: &Path) -> io::Result<bool> {
    use rustix::fs::{FlockOperation, flock};
    use rustix::io::Errno;

    use crate::command::failure::warn_at;

    match flock(file, FlockOperation::NonBlockingLockExclusive) {
        Err(Errno::WOULDBLOCK) => {
            warn_at(&path.display().to_string(), "waiting for another program to unlock it");
            flock(file, FlockOperation::LockExclusive)?;
            Ok(false)
        }
        outcome => drive::unless_lacking(outcome.map_err(io::Error::from)).map(|()| true),
    }
}

pub fn overwrite(shuffle: Shuffle, file: &File, path: &Path) -> Result<(), Fault> {
    let old = file.metadata().map_err(Fault::Unchanged)?;
    let rehearsal = rehearse(shuffle, file, old.len());
    let cut = file.set_len(old.len());
    let outcome = match (rehearsal, cut) {
        (Ok(()), Ok(())) => write_over(shuffle, file).map_err(Fault::Damaged),
        (Ok(()), Err(cause)) if drive::lacks(&cause) => {
            write_anew(shuffle, path).map_err(Fault::Damaged)
        }
        (Err(cause), Ok(())) => {
            // Or `make` would take the old index for the new one. Only the owner may do this.
            let _ = old.modified().and_then(|time| file.set_modified(time));
            Err(Fault::Unchanged(cause))
        }
        (Err(cause), Err(_)) | (Ok(()), Err(cause)) => Err(Fault::Damaged(cause)),
    };
    // A write clears the set-id bits. A needless change of mode could rewrite a share's ACL.
    #[cfg(unix)]
    if file.metadata().is_ok_and(|new| new.permissions() != old.permissions()) {
        let _ = file.set_permissions(old.permissions());
    }
    outcome
}

/// Shows that the drive has room. The old index still opens, since bytes may follow an index.
fn rehearse(shuffle: Shuffle, mut file: &File, old_size: u64) -> io::Result<()> {
    file.seek(SeekFrom::Start(old_size.next_multiple_of(ALIGNMENT)))?;
    write_shuffle(shuffle, file)?;
    drive::finish(file.try_clone()?)
}

/// Wherever this stops, the file starts as an index does, so another save may replace it.
fn write_over(shuffle: Shuffle, mut file: &File) -> io::Result<()> {
    file.rewind()?;
    write_shuffle(shuffle, file)?;
    file.set_len(shuffle.stored_size() as u64)?;
    drive::finish(file.try_clone()?)
}

/// For a drive that can cut a file only as it opens it.
fn write_anew(shuffle: Shuffle, path: &Path) -> io::Result<()> {
    let file = File::create(path)?;
    write_shuffle(shuffle, &file)?;
    drive::finish(file)
}
