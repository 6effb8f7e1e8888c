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

// The mathematics, each module built on those above it.
mod layout;

mod cells;
mod slot_set;

mod cycles;

mod builder;
mod pile;
mod shuffle;

// Text.
mod lexer;
mod solver;
mod stream;

mod error;
mod excerpt;

pub use builder::Builder;
pub use error::{Error, ErrorKind, Field};
pub use excerpt::Excerpt;
pub use layout::{max_buffer_size, max_m, min_buffer_size};
pub use pile::Pile;
pub use shuffle::Shuffle;
pub use solver::{Event, Header, Solver};
pub use stream::StreamError;

/// The largest M: the number of cards that one shuffle moves.
pub const MAX_M: u32 = 10_000_000;

/// The largest N: the number of cards in the deck.
pub const MAX_N: u64 = 1_000_000_000_000_000_000;
