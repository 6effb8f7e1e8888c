//! `send` on real ptys. Its own tests have a simulated line.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::thread;
use std::time::Duration;

use bessie_firmware::Server;
use embedded_io::ErrorKind;

use crate::pty::{open, pty};
use crate::support::*;
use crate::{SET_USER, refusal, refusal_in};

/// The far end of a pty, which damages the bytes that `is_damaged` picks by their count.
struct Uart {
    pty: File,
    received: usize,
    is_damaged: fn(usize) -> bool,
}

impl embedded_io::ErrorType for Uart {
    type Error = ErrorKind;
}

impl embedded_io::Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let length = self.pty.read(buffer).unwrap_or(0);
        for byte in &mut buffer[..length] {
            self.received += 1;
            *byte ^= if (self.is_damaged)(self.received) { 0x40 } else { 0 };
        }
        Ok(length)
    }
}

impl embedded_io::Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.pty.write(bytes).map_err(|_| ErrorKind::Other)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

/// Serves until the near end is closed. It starts at the first byte, so that nothing echoes.
fn serve(mut pty: File, is_damaged: fn(usize) -> bool) {
    thread::spawn(move || {
        pty.read_exact(&mut [0]).unwrap();
        let mut buffer = [0; 9000];
        let mut uart = Uart { pty, received: 0, is_damaged };
        let mut server = Server::new(&mut buffer, 255);
        while server.step_block(&mut uart, &mut [0; 32], |_| ()) == Ok(true) {}
    });
}

/// So long that even a busy machine never looks like a silent device.
const PATIENT: &str = "100";

fn send(path: &str, timeout: &str) -> Command {
    let mut command = Command::new("timeout");
    command.args(["600", BESSIE, "send", "--port", path, "--timeout", timeout]);
    command
}

#[test]
fn a_device_that_is_no_port_is_refused() {
    let (_, message) = refusal(&mut bessie(&["send", "--port", "/dev/null"]), SAMPLE);
    assert_eq!(
        message,
        "/dev/null: cannot open it as a serial port: it is some other kind of file"
    );
}

#[test]
fn a_port_that_may_not_be_opened_is_put_down_to_its_group() {
    let (_device, path) = pty();
    let script = format!("{SET_USER}; chmod 0 {path}; $user bessie send --port {path}");
    let (_, message) = refusal(&mut shell(&script, repository()), SAMPLE);
    let cause = "Permission denied; you are probably not in the port's group, often `dialout`";
    assert!(message.contains(cause), "{message}");
}

#[test]
fn it_gives_up_on_a_silent_device() {
    let (_device, path) = pty();
    let (_, message) = refusal(&mut send(&path, "1"), SAMPLE);
    assert!(message.starts_with(&format!("{path}: no reply")), "{message}");
    assert!(message.contains("--timeout"), "{message}");
}

#[test]
fn a_timeout_lets_it_wait_for_a_line_that_stalls() {
    let (device, path) = pty();
    let input = generate("--m 1000 --q 50");
    let _held = open(&path);
    // Without `--timeout`, it would give up on this problem after 5.5 s.
    serve(device, |count| {
        thread::sleep(Duration::from_secs(if count == 2000 { 7 } else { 0 }));
        false
    });
    let output = run(&mut send(&path, PATIENT), &input);
    assert_eq!((output.stdout, output.stderr), (answers(&input).into(), vec![]));
}

#[test]
fn it_notices_an_unplugged_device() {
    let (mut device, path) = pty();
    // It goes away at the first byte.
    thread::spawn(move || device.read_exact(&mut [0]));
    let (_, message) = refusal(&mut send(&path, PATIENT), SAMPLE);
    assert!(message.ends_with("is the device unplugged?"), "{message}");
}

#[test]
fn a_damaged_byte_is_told_of_and_sent_again() {
    let (device, path) = pty();
    let input = generate("--m 1000 --q 50");
    let _held = open(&path);
    serve(device, |count| count == 2000);
    let output = run(&mut send(&path, PATIENT), &input);
    let retry = format!(
        "bessie: {path}: attempt 1 of 3 failed (the device refused what it received); sending again\n"
    );
    assert_eq!(String::from_utf8(output.stderr).unwrap(), retry);
    assert_eq!((output.status.code(), output.stdout), (Some(0), answers(&input).into()));
}

#[test]
fn a_line_that_keeps_failing_prints_no_answer() {
    let (device, path) = pty();
    let _held = open(&path);
    serve(device, |count| count % 4100 == 0);
    let output = run(&mut send(&path, PATIENT), generate("--m 1000 --q 500"));
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.len(), message.lines().count()),
        (Some(1), 0, 3)
    );
    assert!(message.contains("the file is good, but the line failed 3 times"), "{message}");
}

#[test]
fn a_second_reader_cannot_make_it_wait_for_ever() {
    let (device, path) = pty();
    // It blocks in `read`, as a terminal program does, and races for each byte.
    let mut other = open(&path);
    thread::spawn(move || while other.read(&mut [0; 64]).is_ok_and(|length| length > 0) {});
    serve(device, |_| false);
    let input = generate("--m 100 --q 200");
    let output = run(&mut send(&path, "1"), &input);
    let message = String::from_utf8(output.stderr).unwrap();
    match output.status.code() {
        Some(0) => assert_eq!(output.stdout, answers(&input).as_bytes()),
        status => {
            assert_eq!((status, output.stdout.len()), (Some(1), 0), "{message}");
            assert!(message.ends_with("no other program uses the port\n"), "{message}");
        }
    }
}

#[test]
fn it_shuts_out_another_send_but_leaves_no_lock_when_interrupted() {
    let (mut device, path) = pty();
    // As QEMU does. A lock would go with the last to close the pty.
    let _held = open(&path);
    let mut first = spawn_piped(&mut bessie(&["send", "--port", &path, "--timeout", PATIENT]));
    first.stdin.take().unwrap().write_all(SAMPLE.as_bytes()).unwrap();
    device.read_exact(&mut [0]).unwrap();
    let (_, message) = refusal_in(run(&mut send(&path, PATIENT), SAMPLE));
    assert!(message.ends_with("another program has locked it"), "{message}");

    // As Ctrl-C would, this leaves it no time to unlock. But no parent can have it ignored.
    first.kill().unwrap();
    assert_eq!(first.wait().unwrap().code(), None);
    serve(device, |_| false);
    // That capability would open a locked pty.
    let mut next = Command::new("sh");
    let as_a_user =
        "[ $(id -u) != 0 ] || set -- setpriv --bounding-set -sys_admin \"$@\"; exec \"$@\"";
    next.args(["-c", as_a_user, "sh", BESSIE, "send", "--port", &path, "--timeout", PATIENT]);
    assert_eq!(stdout(&mut next, SAMPLE), SAMPLE_ANSWERS);
}
