//! Names for standard input, full disks and terminals.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::pty::{open, pty};
use crate::refusal_in;
use crate::support::*;

#[test]
fn standard_input_by_another_name_is_answered_or_refused() {
    let folder = empty_folder("standard-input");
    let prelude = "echo 5 3 0 3 1 2 >p; bessie --save-index both p; echo 1 2 >>both";
    let refusal = "cannot both be standard input";
    let piped = shown(&format!("{prelude}; cat both | bessie --index /dev/stdin --n 5"), &folder);
    assert_eq!(piped, "4\n5\n");
    for script in [
        "cat both | bessie --index - --n 5 /dev/stdin",
        "bessie --index /dev/stdin --n 5 <both",
        "bessie --index - --n 5 /dev/fd/0 <both",
        "cat p | bessie check /dev/stdin -",
        "cat p | bessie check - p /dev/stdin",
        "cat p | bessie check p /dev/fd/0 /dev/stdin",
    ] {
        let shown = shown(&format!("{script}; echo status $?"), &folder);
        assert!(shown.contains(refusal) && shown.ends_with("status 2\n"), "{script}: {shown}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    let input = write_scratch("full-disk.in", SAMPLE);
    let index = repository().join("core/tests/stored/v1-sample.index").display().to_string();
    let described = ["--index", &index];
    let asked = ["--index", &index, "--n", "5", &input];
    for args in
        [&[&*input][..], &["pile", &input], &["trace", &input], &["gen"], &described, &asked]
    {
        let (_, message) = refusal_in(bessie(args).stdout(open("/dev/full")).output().unwrap());
        assert!(message.starts_with("cannot write the output: "), "{message}");
    }
}

#[test]
fn at_a_terminal_it_ends_after_the_last_answer() {
    let (mut keyboard, path) = pty();
    let terminal = open(&path);
    keyboard.write_all(SAMPLE.as_bytes()).unwrap();
    let mut command = std::process::Command::new("timeout");
    let output = command.args(["60", BESSIE]).stdin(terminal).output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(0), SAMPLE_ANSWERS.into()));
}

#[test]
fn an_index_is_not_written_to_a_terminal() {
    let input = write_scratch("to-terminal.in", SAMPLE);
    let (_screen, path) = pty();
    for name in ["-", "/proc/self/fd/1"] {
        let output = bessie(&["--save-index", name, &input]).stdout(open(&path)).output().unwrap();
        let (_, message) = refusal_in(output);
        assert_eq!(message, "standard output: an index is not text: redirect it to a file");
    }
}

#[test]
fn pile_shows_progress_only_on_a_terminal() {
    let input = write_scratch("progress.in", generate("--n 4096"));
    assert_eq!(run(&mut bessie(&["pile", &input]), "").stderr, b"");

    let (mut screen, path) = pty();
    let mut command = bessie(&["pile", &input]);
    assert!(command.stdout(Stdio::null()).stderr(open(&path)).status().unwrap().success());
    drop(command);
    // Two steps, each of which fits 40 columns.
    let mut shown = [0; 2 * 40];
    screen.read_exact(&mut shown).unwrap();
    assert!(shown.ends_with(format!("\r[{:32}]  50%\r", "#".repeat(16)).as_bytes()));
}

#[test]
fn at_a_terminal_one_ctrl_d_ends_the_input() {
    let input = write_scratch("ctrl-d.in", SAMPLE);
    for (args, typed, cause) in [
        (&[][..], "\x04", "the input is empty"),
        (&[], "5\n\x04", "the input ends after 1 of the 3"),
        (&["--save-index", "/dev/null"], "\x04", "the input is empty"),
        (&["validate"], "\x04", "the input is empty"),
        (&["check", &input, "-"], "\x04", "it ends after 0 of 5"),
    ] {
        let (mut keyboard, path) = pty();
        let mut command = std::process::Command::new("timeout");
        command.args(["60", BESSIE]).args(args).stdin(open(&path));
        keyboard.write_all(typed.as_bytes()).unwrap();
        let (_, message) = refusal_in(command.output().unwrap());
        assert!(message.ends_with(cause), "{message}");
    }
}

#[test]
fn at_a_terminal_each_position_is_answered_at_once() {
    let (mut keyboard, path) = pty();
    let index = repository().join("core/tests/stored/v1-sample.index");
    let mut command = std::process::Command::new("timeout");
    command.args(["60", BESSIE, "--n", "5", "--index"]).arg(index);
    let mut child = command.stdin(open(&path)).stdout(Stdio::piped()).spawn().unwrap();
    let mut screen = child.stdout.take().unwrap();
    let mut shown = [0; 2];
    // The first line is shorter than a byte-order mark.
    for (typed, card) in [(b"1\n", b"4\n"), (b"2\n", b"5\n")] {
        keyboard.write_all(typed).unwrap();
        screen.read_exact(&mut shown).unwrap();
        assert_eq!(&shown, card);
    }
    keyboard.write_all(b"\x04").unwrap();
    assert!(child.wait().unwrap().success());
}
