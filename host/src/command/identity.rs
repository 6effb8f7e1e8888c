//! What kind of file is open, and whether another stream or a path leads to it too.

use std::io;
use std::path::Path;

/// These are known by name, since macOS gives `/dev` a device number of its own.
const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

pub fn names_standard_output(path: &Path) -> bool {
    STANDARD_OUTPUT.map(Path::new).contains(&path)
}

pub struct Identity {
    /// As opposed to a pipe, a terminal or a device.
    pub is_regular: bool,
    /// The drive's number and the file's. Windows has them only for a file on a disk.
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

#[cfg(windows)]
impl Identity {
    /// Not by `Metadata`, which may take every pipe for one and the same regular file.
    pub fn of(file: impl winapi_util::AsHandleRef) -> io::Result<Self> {
        // A program that has no console has null for its standard streams.
        if file.as_raw().is_null() || !winapi_util::file::typ(&file)?.is_disk() {
            return Ok(Self { is_regular: false, numbers: None });
        }
        let information = winapi_util::file::information(&file)?;
        let numbers = (information.volume_serial_number().into(), information.file_index().into());
        Ok(Self { is_regular: true, numbers: Some(numbers) })
    }

    fn at(path: &Path) -> io::Result<Self> {
        Self::of(std::fs::File::open(path)?)
    }
}
