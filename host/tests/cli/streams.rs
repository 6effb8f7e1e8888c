//! Pipes, full disks, terminals and serial ports.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;
use std::thread;

use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};

use crate::support::*;
use crate::{refusal, refusal_in};

/// The end that a person or a device has, and the path of the other.
fn pty() -> (File, String) {
    let near = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    unlockpt(&near).unwrap();
    let path = ptsname(&near, []).unwrap().into_string().unwrap();
    (near.into(), path)
}

fn open(path: &str) -> File {
    File::options().read(true).write(true).open(path).unwrap()
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let input = write_scratch("closed-pipe.in", generate("--q 100000"));
    for args in [&[&input[..]][..], &["pile", &input], &["gen"]] {
        let mut child = spawn_piped(&mut bessie(args));
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{args:?}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    let input = write_scratch("full-disk.in", SAMPLE);
    for args in [&[&input[..]][..], &["pile", &input], &["trace", &input], &["gen"]] {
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
fn pile_shows_progress_only_on_a_terminal() {
    let input = write_scratch("progress.in", generate("--n 131072"));
    assert_eq!(run(&mut bessie(&["pile", &input]), "").stderr, b"");

    let (mut screen, path) = pty();
    let mut command = bessie(&["pile", &input]);
    assert!(command.stdout(Stdio::null()).stderr(open(&path)).status().unwrap().success());
    drop(command);
    let mut shown = [0; 116];
    screen.read_exact(&mut shown).unwrap();
    assert!(shown.ends_with(format!("[{:50}]  50%\r", "#".repeat(25)).as_bytes()));
}

#[test]
fn send_refuses_bad_input_before_it_opens_the_port() {
    let send = |input| refusal(&mut bessie(&["send", "--port", "no-such-port"]), input).1;
    assert_eq!(send("3 5 1\n"), "line 1: M (5) is larger than N (3)");
    assert!(send(SAMPLE).starts_with("no-such-port: cannot open it as a serial port: "));
}

#[test]
fn send_gives_up_on_a_silent_device() {
    let (_device, path) = pty();
    let (_, message) = refusal(&mut bessie(&["send", "--port", &path]), SAMPLE);
    assert!(message.starts_with(&format!("{path}: no reply")), "{message}");
}

#[test]
fn send_notices_an_unplugged_device() {
    let (mut device, path) = pty();
    // It goes away at the first byte.
    thread::spawn(move || device.read_exact(&mut [0]));
    let (_, message) = refusal(&mut bessie(&["send", "--port", &path]), SAMPLE);
    assert!(message.ends_with("is the device unplugged?"), "{message}");
}
