//! What kind of file is open, and whether another stream or a path leads to it too.

use std::fs::File;
use std::io;
use std::path::Path;

/// These are known by name, since macOS gives `/dev` a device number of its own.
const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

pub fn names_standard_output(path: &Path) -> bool {
    STANDARD_OUTPUT.map(Path::new).contains(&path)
}

/// Whether the file is an ordinary entry of `path`'s folder, and so on that folder's drive. A mount
/// point is not. Nor is a file that `/dev/fd/3` leads to, once it has lost its name.
#[cfg(target_os = "linux")]
pub fn lies_in_its_folder(file: &File, path: &Path) -> bool {
    use rustix::fs::{AtFlags, StatxAttributes, StatxFlags, statx};

    let is_mount_point = statx(file, "", AtFlags::EMPTY_PATH, StatxFlags::empty())
        .is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT));
    !is_mount_point && Identity::of(file).is_ok_and(|open| open.is_at(path))
}

/// Elsewhere, only folders are mounted.
#[cfg(not(target_os = "linux"))]
pub fn lies_in_its_folder(_: &File, _: &Path) -> bool {
    true
}

pub struct Identity {
    /// As opposed to a pipe, a terminal or a device.
    pub is_regular: bool,
    /// The drive's number and the file's. Windows does not always have them.
    /// Such a file is the same as no other.
    numbers: Option<(i128, i128)>,
}

impl Identity {
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.numbers.is_some() && self.numbers == other.numbers
    }

    /// Whether `path` can be shown to lead to this file.
    pub fn is_at(&self, path: &Path) -> bool {
        Self::at(path).is_ok_and(|named| self.is_same_as(&named))
    }
}

#[cfg(unix)]
impl Identity {
    pub fn of(file: impl std::os::fd::AsFd) -> io::Result<Self> {
        Ok(Self::from_status(rustix::fs::fstat(file)?))
    }

    /// Opening the path would end a FIFO's stream, and would fail for a socket.
    fn at(path: &Path) -> io::Result<Self> {
        Ok(Self::from_status(rustix::fs::stat(path)?))
    }

    fn from_status(status: rustix::fs::Stat) -> Self {
        Self {
            is_regular: rustix::fs::FileType::from_raw_mode(status.st_mode).is_file(),
            numbers: Some((status.st_dev.into(), status.st_ino.into())),
        }
    }
}

/// What a drive gives for a file that it cannot number, by MS-FSCC 2.1.9. WebDAV always gives 0.
#[cfg(windows)]
const NO_INDEX: [u64; 2] = [0, u64::MAX];

#[cfg(windows)]
impl Identity {
    /// Not by `Metadata`, which may take every pipe for one and the same regular file.
    pub fn of(file: impl winapi_util::AsHandleRef) -> io::Result<Self> {
        // A program that has no console has null for its standard streams.
        if file.as_raw().is_null() || !winapi_util::file::typ(&file)?.is_disk() {
            return Ok(Self { is_regular: false, numbers: None });
        }
        // Wine 8 fails this call for a file that a Unix shell has opened.
        let numbers = winapi_util::file::information(&file)
            .ok()
            .filter(|known| !NO_INDEX.contains(&known.file_index()))
            .map(|known| (known.volume_serial_number().into(), known.file_index().into()));
        Ok(Self { is_regular: true, numbers })
    }

    fn at(path: &Path) -> io::Result<Self> {
        Self::of(File::open(path)?)
    }
}
