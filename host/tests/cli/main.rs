//! The `bessie` command, run as its users run it.

#[path = "../../../core/tests/model/mod.rs"]
mod model;
#[path = "../support/mod.rs"]
mod support;

mod check;
mod explain;
mod generate;
mod index;
mod save_index;
mod solve;
mod tools;
mod validate;

// The manual's examples are for a POSIX shell and GNU's tools.
#[cfg(target_os = "linux")]
mod examples;
// It limits memory by `ulimit`, and reads peaks from /proc.
#[cfg(target_os = "linux")]
mod memory;
// It is about Unix's modes, FIFOs, signals and names for descriptors.
#[cfg(target_os = "linux")]
mod save_paths;
// These need Linux's ptys and devices. `.ci/check-windows` sends through a COM port instead.
#[cfg(target_os = "linux")]
mod pty;
#[cfg(target_os = "linux")]
mod save_devices;
#[cfg(target_os = "linux")]
mod send;
#[cfg(target_os = "linux")]
mod streams;

use std::process::{Command, Output};

use crc::{CRC_32_ISO_HDLC, Crc};

/// A line of shell, after which `$user COMMAND` runs with no privilege of root's.
#[cfg(target_os = "linux")]
const SET_USER: &str = "[ $(id -u) != 0 ] || user='setpriv --bounding-set -all --inh-caps -all'";

/// What a program printed first, and its one message. It must end with status 1.
#[track_caller]
fn refusal(command: &mut Command, input: impl AsRef<[u8]>) -> (String, String) {
    refusal_in(support::run(command, input))
}

#[track_caller]
fn refusal_in(output: Output) -> (String, String) {
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), stderr.lines().count()), (Some(1), 1), "{stderr}");
    let message = stderr.strip_prefix("bessie: ").unwrap().trim_end();
    let message = message.strip_prefix("standard input: ").unwrap_or(message);
    (String::from_utf8(output.stdout).unwrap(), message.into())
}

/// The bytes that `--save-index` makes of a problem.
fn index_of(problem: &str) -> Vec<u8> {
    support::run(&mut support::bessie(&["--save-index", "-"]), problem).stdout
}

/// Gives an index that has been changed the checksum to match.
fn mend_checksum(index: &mut [u8]) {
    let (rest, checksum) = index.split_last_chunk_mut().unwrap();
    *checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(rest).to_le_bytes();
}

/// N, the destinations and the queries of a valid input.
fn parts(input: &str) -> (u64, Vec<u32>, Vec<u64>) {
    let numbers = support::numbers(input);
    let (destinations, queries) = numbers[3..].split_at(numbers[1] as usize);
    assert_eq!(queries.len() as u64, numbers[2]);
    (numbers[0], destinations.iter().map(|&next| next as u32).collect(), queries.into())
}
