//! Pseudo-terminals.

use std::fs::File;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};

/// The end that a person or a device has, and the path of the other.
pub fn pty() -> (File, String) {
    let (near, path) = locked_pty();
    unlockpt(&near).unwrap();
    (near, path)
}

/// One whose path cannot be opened.
pub fn locked_pty() -> (File, String) {
    let near = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    let path = ptsname(&near, []).unwrap().into_string().unwrap();
    (near.into(), path)
}

pub fn open(path: &str) -> File {
    rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())
        .unwrap()
        .into()
}
