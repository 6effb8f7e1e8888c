//! `bessie --save-index`: the shuffle's index, in a file.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::Path;

use bessie::{Error, Options};

use crate::failure::Failure;
use crate::files::{self, Input};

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
fn replace(path: &Path, write: impl FnOnce(&File) -> Result<(), Error>) -> Result<(), Error> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device takes the bytes, and must stay what it is.
        return write(&File::create(path).map_err(Error::Write)?);
    }
    let draft = path.with_file_name(format!(".bessie-{:x}", RandomState::new().hash_one(())));
    let file = File::create_new(&draft).map_err(Error::Write)?;
    let put_in_place = |file: File| {
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, path)
    };
    let outcome = write(&file).and_then(|()| put_in_place(file).map_err(Error::Write));
    outcome.inspect_err(|_| drop(fs::remove_file(&draft)))
}
