//! What kind of file is open, and whether a path that is to be written leads to it.
//!
//! Nothing stays open after the answer, since Windows cannot rename over an open file.

use std::fs::File;
use std::io;
use std::path::Path;

use same_file::Handle;

/// These are known by name, since macOS gives the last two a device number of their own.
const STANDARD_OUTPUT: [&str; 3] = ["-", "/dev/stdout", "/dev/fd/1"];

pub fn is_standard_output(path: &Path) -> bool {
    names_standard_output(path) || handle(io::stdout()).is_some_and(|own| is_named(&own, path))
}

pub fn leads_to(path: &Path, file: &Handle) -> bool {
    if names_standard_output(path) {
        return handle(io::stdout()).is_some_and(|output| output == *file);
    }
    is_named(file, path)
}

pub fn names_standard_output(path: &Path) -> bool {
    STANDARD_OUTPUT.map(Path::new).contains(&path)
}

/// As opposed to a pipe, a terminal or a device.
pub fn is_regular(file: &File) -> bool {
    let metadata = handle(file).and_then(|own| own.as_file().metadata().ok());
    metadata.is_some_and(|metadata| metadata.is_file())
}

/// What tells an open file from any other.
#[cfg(not(windows))]
pub fn handle(file: impl std::os::fd::AsFd) -> Option<Handle> {
    let copy = file.as_fd().try_clone_to_owned().ok()?;
    Handle::from_file(copy.into()).ok()
}

/// What tells an open file from any other, if it is on a disk.
///
/// Both `Handle` and `Metadata` come from `GetFileInformationByHandle`, which is not for pipes.
/// Where that call succeeds, every pipe seems to be one and the same regular file.
#[cfg(windows)]
pub fn handle(file: impl std::os::windows::io::AsHandle) -> Option<Handle> {
    let copy = File::from(file.as_handle().try_clone_to_owned().ok()?);
    let is_on_disk = winapi_util::file::typ(&copy).ok()?.is_disk();
    if is_on_disk { Handle::from_file(copy).ok() } else { None }
}

/// Opening the path would end a FIFO's stream, and would fail for a socket.
#[cfg(unix)]
fn is_named(file: &Handle, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    path.metadata().is_ok_and(|named| named.dev() == file.dev() && named.ino() == file.ino())
}

#[cfg(not(unix))]
fn is_named(file: &Handle, path: &Path) -> bool {
    File::open(path).ok().and_then(handle).is_some_and(|named| named == *file)
}
