//! The firmware's images, and the emulators that run them.
#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

pub mod debugger;
pub mod image;
pub mod qemu;
pub mod renode;
pub mod terminal;
