//! Memory, under a judge's limit of 32 MiB.

use std::process::Command;

use crate::refusal;
use crate::support::*;

/// Runs a shell command, in which `bessie` has the limit.
fn limited(script: &str) -> Command {
    let mut shell = Command::new("sh");
    let function = "bessie() (ulimit -v 32768 && exec \"$0\" \"$@\")";
    shell.args(["-c", &format!("{function}; {script}"), BESSIE]);
    shell
}

fn peak_kib_of(args: &str, input: &str, lines: usize) -> u64 {
    peak_kib(&mut limited(&format!("ulimit -v 32768 && exec \"$0\" {args}")), input, lines)
}

#[test]
fn every_shape_stays_within_4_mib() {
    for shape in SHAPES {
        let peak = peak_kib_of("", &generate(&format!("--shape {shape}")), 5000);
        assert!(peak <= 4096, "{shape}: {peak} KiB");
    }
}

#[test]
fn memory_does_not_grow_with_q() {
    let peak = peak_kib_of("", &generate("--q 2000000"), 2_000_000);
    assert!(peak <= 4096, "{peak} KiB");
}

#[test]
fn a_failed_allocation_is_an_error() {
    let (_, message) = refusal(&mut limited("bessie"), "10000000 10000000 1\n");
    assert!(message.starts_with("cannot allocate the "), "{message}");
}

#[test]
fn endless_bad_input_is_refused_at_once() {
    for command in ["bessie", "bessie pile", "bessie validate"] {
        let (_, message) = refusal(&mut limited(&format!("tr '\\0' 7 </dev/zero | {command}")), "");
        assert!(message.starts_with("line 1: N is too large"), "{message}");
        let (_, message) = refusal(&mut limited(&format!("{command} </dev/zero")), "");
        assert!(message.starts_with("line 1: a number was expected"), "{message}");
    }
    let (_, message) = refusal(&mut limited("bessie check - /dev/zero"), SAMPLE);
    assert!(message.starts_with("/dev/zero: query 1 "), "{message}");
}

#[test]
fn zeros_and_blanks_beyond_the_limit_take_no_memory() {
    for byte in ["0", "' '", "'\\n'"] {
        let script = format!("(head -c 50M /dev/zero | tr '\\0' {byte}; cat) | bessie");
        assert_eq!(stdout(&mut limited(&script), SAMPLE), SAMPLE_ANSWERS);
    }
}
