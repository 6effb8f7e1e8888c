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

// Each module is built on those above it. First, what can go wrong.
mod excerpt;

mod error;

mod message;

// The index.
mod cells;
mod layout;
mod slot_set;

mod index;

mod build;

mod scout;

mod legs;

// Shuffles and piles.
mod draft;
mod pile;

mod shuffle;

mod builder;
mod stored;

// Text.
mod plain;

mod lexer;

mod numbers;
mod parser;

mod solver;

mod stream;

#[cfg(test)]
mod work_tests;

pub use builder::Builder;
pub use error::{Error, ErrorKind, Field};
pub use excerpt::Excerpt;
pub use layout::{MAX_M, buffer_size_for, max_buffer_size, max_m, min_buffer_size};
pub use numbers::Numbers;
pub use parser::{Event, Header};
pub use pile::{MAX_N, Pile};
pub use shuffle::Shuffle;
pub use solver::Solver;
pub use stored::OpenError;
pub use stream::StreamError;
