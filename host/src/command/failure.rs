//! How a command ends badly.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

pub(crate) enum Failure {
    /// Whoever reads the output has seen enough, as `head` does.
    ClosedPipe,
    Message(String),
}

impl Failure {
    /// `place` is a file or a port.
    pub fn at(place: &str, cause: impl Display) -> Self {
        Self::Message(placed(place, cause))
    }

    pub fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Message(crate::Error::Write(error).to_string()),
        }
    }

    pub fn no_memory(what_for: impl Display) -> Self {
        Self::Message(format!("there is not enough memory for {what_for}"))
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Message(message) => {
                warn(&message);
                ExitCode::FAILURE
            }
        }
    }
}

/// Says something that does not end the command. `place` is a file or a port.
pub fn warn_at(place: &str, cause: impl Display) {
    warn(&placed(place, cause));
}

fn placed(place: &str, cause: impl Display) -> String {
    format!("{}: {cause}", printable(place))
}

fn warn(message: &str) {
    // `eprintln!` would panic if standard error were closed.
    let _ = writeln!(io::stderr(), "bessie: {message}");
}

/// A word from outside, escaped and cut short.
pub fn quote(word: &[u8]) -> String {
    const LIMIT: usize = 40;
    let start = word[..word.len().min(LIMIT)].escape_ascii();
    format!("\"{start}\"{}", if word.len() > LIMIT { "..." } else { "" })
}

/// Escapes control characters only, so that a Windows path keeps its backslashes.
pub fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}
