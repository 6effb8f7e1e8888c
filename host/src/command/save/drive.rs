//! Tells a drive's faults from what it merely lacks, which must not fail a save.

use std::fs::File;
use std::io;

/// What a drive answers to a call that it does not have. The last two differ only on macOS.
#[cfg(unix)]
const LACKING: &[i32] = {
    use nix::libc::{EINVAL, ENOLCK, ENOSYS, ENOTSUP, ENOTTY, EOPNOTSUPP};
    &[EINVAL, ENOLCK, ENOSYS, ENOTTY, ENOTSUP, EOPNOTSUPP]
};
/// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
#[cfg(windows)]
const LACKING: &[i32] = &[1, 50];

pub fn lacks(error: &io::Error) -> bool {
    error.raw_os_error().is_some_and(|code| LACKING.contains(&code))
}

pub fn unless_lacking(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if lacks(&error) { Ok(()) } else { Err(error) })
}

/// Syncs and closes the file, and so hears of any write that has failed.
#[cfg(unix)]
pub fn finish(file: File) -> io::Result<()> {
    use std::os::fd::IntoRawFd;

    // On macOS, `sync_all` asks for more than `fsync`, and a share then does nothing.
    unless_lacking(rustix::fs::fsync(&file).map_err(io::Error::from))?;
    // A share that cannot sync may tell of a failed write only now, and `drop` would hide that.
    Ok(nix::unistd::close(file.into_raw_fd())?)
}

#[cfg(windows)]
pub fn finish(file: File) -> io::Result<()> {
    unless_lacking(file.sync_all())
}
