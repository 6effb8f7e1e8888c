//! QEMU.

use std::process::{Command, Stdio};

use super::image::Image;
use super::terminal::Terminal;

/// `serial` is `stdio` for the UART on the terminal, or `pty`.
pub fn command(image: &Image, serial: &str) -> Command {
    let mut words = image.board.qemu.expect("a board that QEMU has").split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args(["-display", "none", "-monitor", "none", "-serial", serial]);
    command.arg("-kernel").arg(&image.elf).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

pub fn spawn(command: &mut Command) -> Terminal {
    Terminal::of(command.spawn().expect("QEMU, which .ci/install installs"))
}

pub fn start(image: &Image) -> Terminal {
    spawn(&mut command(image, "stdio"))
}

/// QEMU, which ends when it is dropped, and the path of its UART.
pub fn start_on_pty(image: &Image) -> (Terminal, String) {
    let monitor = spawn(&mut command(image, "pty"));
    let port = monitor.line().split(' ').find(|word| word.starts_with("/dev/")).unwrap().into();
    (monitor, port)
}
