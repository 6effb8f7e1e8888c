//! Where commands read.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::failure::{self, Failure};
use super::identity::{self, Identity};
use super::magic;
use crate::{Options, Reader};

/// A file or standard input, with its name for messages.
pub(crate) struct Input {
    name: String,
    /// `None` is standard input.
    file: Option<File>,
}

impl Input {
    pub fn open(path: &Option<impl AsRef<Path>>) -> Result<Self, Failure> {
        let path = path.as_ref().map_or(Path::new("-"), AsRef::as_ref);
        if path == Path::new("-") {
            return Ok(Self::standard());
        }
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self { name, file: Some(file) }),
            Err(error) => Err(Failure::at(&name, format_args!("cannot open: {error}"))),
        }
    }

    fn standard() -> Self {
        Self { name: "standard input".into(), file: None }
    }

    pub fn read_header(&self) -> Result<Reader<&Self>, Failure> {
        self.read_with(Options::new())
    }

    pub fn read_with(&self, options: Options) -> Result<Reader<&Self>, Failure> {
        let typed = self.file.as_ref().map_or_else(|| io::stdin().is_terminal(), File::is_terminal);
        options.interactive(typed).read(self).map_err(|error| self.blame(error))
    }

    /// Appends `count` bytes, or fewer if the input ends.
    pub fn read_up_to(&self, count: usize, bytes: &mut Vec<u8>) -> Result<(), Failure> {
        // Through our own `Read`, each part of the vector would be zeroed before it is filled.
        let read = match &self.file {
            Some(file) => file.take(count as u64).read_to_end(bytes),
            None => io::stdin().take(count as u64).read_to_end(bytes),
        };
        read.map(drop).map_err(|error| self.blame(crate::Error::Read(error)))
    }

    /// Only a regular file changes. A terminal or a socket serves both ways.
    pub fn is_changed_by_writing_to(&self, path: &Path) -> Result<bool, Failure> {
        let own = self.identity()?;
        if !own.is_regular {
            Ok(false)
        } else if identity::names_standard_output(path) {
            Ok(own.is_same_as(&Identity::of(io::stdout()).map_err(Failure::writing)?))
        } else {
            Ok(own.is_at(path))
        }
    }

    pub fn is_dash(&self) -> bool {
        self.file.is_none()
    }

    /// Whether it is `-`, or any other name for standard input.
    pub fn is_standard_input(&self) -> Result<bool, Failure> {
        Ok(self.is_dash() || self.identity()?.is_same_as(&Self::standard().identity()?))
    }

    pub fn is_regular_file(&self) -> Result<bool, Failure> {
        Ok(self.identity()?.is_regular)
    }

    fn identity(&self) -> Result<Identity, Failure> {
        let identity = match &self.file {
            Some(file) => Identity::of(file),
            None => Identity::of(io::stdin()),
        };
        identity.map_err(|cause| self.fault(format_args!("cannot tell which file it is: {cause}")))
    }

    pub fn fault(&self, cause: impl Display) -> Failure {
        Failure::at(&self.name, cause)
    }

    pub fn warn(&self, cause: &str) {
        failure::warn_at(&self.name, cause);
    }

    pub fn blame(&self, error: crate::Error) -> Failure {
        match error {
            crate::Error::Write(error) => Failure::writing(error),
            crate::Error::Input(error) if magic::is_an_index(&error) => self.fault(magic::AN_INDEX),
            error => self.fault(error),
        }
    }
}

impl Read for &Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.file.as_ref() {
            Some(mut file) => file.read(buffer),
            None => io::stdin().read(buffer),
        }
    }
}
