//! A file that takes its name only once it is whole.
//!
//! Not by tempfile, which makes the path absolute, and so fails where the user may not
//! enter a parent of the working folder.

use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

/// It is removed when dropped, unless it has been renamed.
pub struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// Makes an empty file beside the one that `path` leads to.
    pub fn create(path: &Path, options: &mut OpenOptions) -> io::Result<(Self, File)> {
        let target = follow_links(path);
        let random_number = RandomState::new().hash_one(());
        let path = target.with_file_name(format!(".bessie-{random_number:x}"));
        let file = options.write(true).create_new(true).open(&path)?;
        Ok((Self { path, target }, file))
    }

    pub fn rename(self) -> io::Result<()> {
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // Either it is gone already, or there is an earlier failure to report.
        let _ = fs::remove_file(&self.path);
    }
}

/// The file that a symbolic link names is the one to replace, even if it does not exist yet.
///
/// The system must have followed `path` already, so that it is known to hold no loop.
pub fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(linked) = fs::read_link(&path) {
        path.set_file_name(linked);
    }
    path
}
