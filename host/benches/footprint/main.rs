//! The firmware's flash, RAM, stack and instructions: the tables of docs/firmware.md.
//!
//! It needs what `.ci/install` installs. It fails if a stack or a count is over its limit.

#[path = "../../tests/emulated/emulator/mod.rs"]
mod emulator;
mod instructions;
mod memory;
#[path = "../../tests/support/mod.rs"]
mod support;

fn main() {
    memory::print_table();
    println!();
    instructions::print_table();
}
