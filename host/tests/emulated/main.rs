//! The firmware in QEMU and Renode: `cargo test --test emulated`, after `.ci/install`.

mod emulator;
#[path = "../support/mod.rs"]
mod support;

mod faults;
mod from_flash;
mod serving;
