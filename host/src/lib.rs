//! Solves USACO's "The Bessie Shuffle" over [`std::io`].
//!
//! ```
//! let mut answers = Vec::new();
//! bessie::solve("5 3 2\n3 1 2\n1 2\n".as_bytes(), &mut answers)?;
//! assert_eq!(answers, b"4\n5\n");
//! # Ok::<(), bessie::Error>(())
//! ```
//!
//! This wraps [`bessie_core`], which describes the problem and its text. It adds
//! a buffer sized from the header, UTF-16 input with a byte-order mark, and a
//! check that nothing follows the last query. [`Options`] varies the job, and a
//! [`Reader`] gives the numbers themselves. [`write_index`] stores a shuffle for a device.
//!
//! The default feature, `cli`, is only for the `bessie` command.

// Empty on bare metal, so that `cargo build --target` works for the whole workspace.
#![cfg_attr(target_os = "none", no_std)]
#![cfg(not(target_os = "none"))]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, clippy::missing_errors_doc)]

mod answer;
mod blocks;
#[cfg(feature = "cli")]
mod command;
mod decode;
mod error;
mod lines;
mod memo;
mod memory;
mod options;
mod reader;
mod store;

use std::io::{Read, Write};

pub use bessie_core;
// Only for main.rs. The command lives in this crate to share its private parts.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use command::run_command;
pub use error::Error;
pub use options::Options;
pub use reader::Reader;

/// Reads a problem to the end of `input`, and writes its answers, one a line.
///
/// Neither stream needs buffering, and answers are flushed before each read.
/// It takes O(M + Q log M) time and O(M) memory.
///
/// # Errors
///
/// See [`Error`]. The answers that came before the fault have been written.
pub fn solve(input: impl Read, output: impl Write) -> Result<(), Error> {
    Options::new().read(input)?.write_answers(output)
}

/// Reads a problem as far as its permutation, and writes the smallest index that
/// [`Shuffle::from_bytes`](bessie_core::Shuffle::from_bytes) opens. O(M).
///
/// In a `build.rs`, give it two files; the program then has the index by `include_bytes!`.
///
/// ```
/// let mut index = Vec::new();
/// bessie::write_index("3 3 0\n3 1 2\n".as_bytes(), &mut index)?;
/// assert_eq!(bessie::bessie_core::Shuffle::from_bytes(&index)?.deal(5)?.card_at(1)?, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// See [`Error`]. Nothing is written unless the permutation is good.
pub fn write_index(input: impl Read, output: impl Write) -> Result<(), Error> {
    Options::new().write_index(input, output)
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct ReadmeExamples;
