//! Pseudo-terminals.

use std::fs::File;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};

/// The end that a person or a device has, and the path of the other.
pub fn pty() -> (File, String) {
    let near = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    unlockpt(&near).unwrap();
    let path = ptsname(&near, []).unwrap().into_string().unwrap();
    (near.into(), path)
}

pub fn open(path: &str) -> File {
    rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())
        .unwrap()
        .into()
}
