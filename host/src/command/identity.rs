//! Whether a path that is to be written leads to a file that is open already.
//!
//! Nothing stays open after the answer, since Windows cannot rename over an open file.

use std::path::Path;

use same_file::Handle;

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || Handle::stdout().is_ok_and(|output| leads_to(path, &output))
}

/// The path `-` leads to standard output.
pub fn leads_to(path: &Path, file: &Handle) -> bool {
    if path == Path::new("-") {
        return Handle::stdout().is_ok_and(|output| output == *file);
    }
    is_named(file, path)
}

/// Opening the path would end a FIFO's stream, and would fail for a socket.
#[cfg(unix)]
fn is_named(file: &Handle, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    path.metadata().is_ok_and(|named| named.dev() == file.dev() && named.ino() == file.ino())
}

#[cfg(not(unix))]
fn is_named(file: &Handle, path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|named| named == *file)
}
