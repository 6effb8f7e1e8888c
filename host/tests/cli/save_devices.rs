//! `--save-index` on devices. The only ones that these tests could harm are their own terminals.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::symlink;

use crate::pty::{locked_pty, open, pty};
use crate::save_index::MORE_THAN_A_PIPE_HOLDS;
use crate::support::*;
use crate::{refusal, refusal_in};

const A_DEVICE: &str = "this is a device, so it is not written";

/// A terminal keeps the order of its bytes, so any that were written come before this mark.
#[track_caller]
fn check_nothing_was_shown(mut screen: File, mut terminal: File) {
    const MARK: [u8; 4] = *b"mark";
    terminal.write_all(&MARK).unwrap();
    let mut shown = [0; MARK.len()];
    screen.read_exact(&mut shown).unwrap();
    assert_eq!(shown, MARK);
}

#[test]
fn a_terminal_is_refused_by_any_name_and_gets_no_byte() {
    let folder = empty_folder("save-to-terminal");
    let (screen, path) = pty();
    let terminal = open(&path);
    symlink(&path, folder.join("link")).unwrap();
    symlink("link", folder.join("link-to-link")).unwrap();
    for name in [&path, "link", "link-to-link"] {
        let (_, message) = refusal(bessie(&["--save-index", name]).current_dir(&folder), SAMPLE);
        assert!(message.starts_with(&format!("{name}: {A_DEVICE}")), "{message}");
        assert!(message.contains("`dd if=INDEX of=DEVICE conv=sync,fsync`"), "{message}");
    }
    check_nothing_was_shown(screen, terminal);
}

#[test]
fn a_device_is_refused_even_if_it_is_standard_output_too() {
    let input = write_scratch("to-device-as-output.in", SAMPLE);
    let (_screen, path) = pty();
    let output = bessie(&["--save-index", &path, &input]).stdout(open(&path)).output();
    let (_, message) = refusal_in(output.unwrap());
    assert!(message.starts_with(&format!("{path}: {A_DEVICE}")), "{message}");
}

#[test]
fn a_device_is_refused_before_it_is_opened() {
    // Opening it would fail with another message.
    let (_screen, path) = locked_pty();
    let (_, message) = refusal(&mut bessie(&["--save-index", &path]), SAMPLE);
    assert!(message.starts_with(&format!("{path}: {A_DEVICE}")), "{message}");
}

#[test]
fn a_device_is_refused_before_the_input_is_read() {
    let (_screen, path) = pty();
    let input = write_scratch("to-device.in", SAMPLE);
    // The copy shares its position with the command's standard input.
    let mut input = File::open(input).unwrap();
    let output = bessie(&["--save-index", &path]).stdin(input.try_clone().unwrap()).output();
    let (_, message) = refusal_in(output.unwrap());
    assert!(message.starts_with(&format!("{path}: {A_DEVICE}")), "{message}");

    let mut unread = String::new();
    input.read_to_string(&mut unread).unwrap();
    assert_eq!(unread, SAMPLE);
}

#[test]
fn a_device_that_is_plugged_in_while_it_reads_is_refused() {
    let folder = empty_folder("save-to-late-device");
    let (screen, path) = pty();
    let terminal = open(&path);
    let mut child = spawn_piped(bessie(&["--save-index", "late"]).current_dir(&folder));
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(&MORE_THAN_A_PIPE_HOLDS).unwrap();
    symlink(&path, folder.join("late")).unwrap();
    pipe.write_all(SAMPLE.as_bytes()).unwrap();
    let (_, message) = refusal_in(child.wait_with_output().unwrap());
    assert!(message.starts_with(&format!("late: {A_DEVICE}")), "{message}");
    check_nothing_was_shown(screen, terminal);
}

#[test]
fn the_null_device_takes_the_bytes_by_any_name() {
    // By its descriptor, which a faulty build run by root could not replace.
    let script = "exec 3>/dev/null; ln -s /proc/self/fd/3 link
        for name in /proc/self/fd/3 link; do echo 1 1 0 1 | bessie --save-index $name; echo $?; done";
    assert_eq!(shown(script, &empty_folder("save-to-null")), "0\n0\n");
}
