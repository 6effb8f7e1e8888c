//! The firmware's flash, RAM, stack and instructions: the tables of docs/firmware.md.
//!
//! It needs what `.ci/install` installs. It fails if any figure is past its limit in limits.rs.

#[path = "../../tests/emulated/emulator/mod.rs"]
mod emulator;
mod instructions;
mod limits;
mod memory;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut faults = memory::print_table();
    println!();
    faults.extend(instructions::print_table());
    for fault in &faults {
        eprintln!("{fault}; see host/benches/footprint/limits.rs");
    }
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A message for each of a row's figures that is over its limit. Both come with their headings.
fn over_limits(row: &str, figures: &[(&str, u64)], limits: &[(&str, u64)]) -> Vec<String> {
    let mut faults = Vec::new();
    for ((heading, figure), (_, limit)) in figures.iter().zip(limits) {
        if figure > limit {
            faults.push(format!("{row}: {heading} is {figure}, over its limit of {limit}"));
        }
    }
    faults
}
