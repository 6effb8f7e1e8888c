//! `bessie --save-index`: the shuffle's index, in a file.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Options};

use super::failure::Failure;
use super::files::{self, Input};

pub fn run(input: &Input, options: &Options, path: &Path) -> Result<(), Failure> {
    if path == Path::new("-") {
        if io::stdout().is_terminal() {
            return Err(Failure::at(
                "standard output",
                "an index is not text: redirect it to a file",
            ));
        }
        return options.write_index(input, files::stdout()).map_err(|error| input.blame(error));
    }
    let name = path.display().to_string();
    // A symbolic link stays, and the file that it names is replaced.
    let path = path.canonicalize().unwrap_or(path.into());
    if input.is_at(&path) {
        return Err(Failure::at(&name, "the index would replace its own input"));
    }
    replace(&path, |file| options.write_index(input, file)).map_err(|error| match error {
        Error::Write(error) => Failure::at(&name, format_args!("cannot write: {error}")),
        error => input.blame(error),
    })
}

/// Writes beside `path` and then renames, so that a failure leaves what was there.
fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device takes the bytes, and must stay what it is.
        return write(&mut File::create(path).map_err(Error::Write)?);
    }
    let name = format!(".bessie-{:x}", RandomState::new().hash_one(()));
    let mut new = NewFile { path: path.with_file_name(name), file: None };
    let outcome = write(&mut new).and_then(|()| new.rename_over(path, old).map_err(Error::Write));
    outcome.inspect_err(|_| drop(fs::remove_file(&new.path)))
}

/// It is made at the first write, so that Ctrl-C while the input is read leaves nothing.
struct NewFile {
    path: PathBuf,
    file: Option<File>,
}

impl NewFile {
    fn file(&mut self) -> io::Result<&mut File> {
        let file = self.file.take().map_or_else(|| File::create_new(&self.path), Ok)?;
        Ok(self.file.insert(file))
    }

    fn rename_over(&mut self, path: &Path, old: Option<Metadata>) -> io::Result<()> {
        let file = self.file()?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        fs::rename(&self.path, path)
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file()?.flush()
    }
}
