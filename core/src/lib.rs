#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, clippy::missing_errors_doc)]
#![cfg_attr(
    not(test),
    deny(
        clippy::expect_used,
        clippy::indexing_slicing,
        clippy::panic,
        clippy::unreachable,
        clippy::unwrap_used
    )
)]

#[cfg(target_pointer_width = "16")]
compile_error!("bessie-core needs a `usize` of at least 32 bits");

#[cfg(test)]
extern crate std;

mod builder;
mod decimal;
mod error;
mod index;
mod indexing;
mod owned;
mod pile;
mod platform;
mod shuffle;
mod stored;
mod text;

pub use builder::Builder;
pub use error::{Error, ErrorKind, Excerpt, Field, OpenError};
pub use index::{MAX_M, buffer_size_for, max_buffer_size, max_m, min_buffer_size};
pub use owned::OwnedShuffle;
pub use pile::{MAX_N, Pile};
pub use shuffle::Shuffle;
pub use text::{Event, Header, Numbers, Solver, StreamError};
