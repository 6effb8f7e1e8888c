//! Opens a serial port or a pty on Unix.

use std::io::ErrorKind::PermissionDenied;
use std::os::fd::AsRawFd;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, FlockArg, OFlag, fcntl, flock};
use serialport::{Error, ErrorKind, Result, SerialPortBuilder, TTYPort};

const NOT_IN_GROUP: &str = "you are probably not in the port's group, often `dialout`: see it with \
    `ls -lL`, join it with `sudo usermod -aG GROUP $USER`, and log in again";

pub fn open(builder: SerialPortBuilder) -> Result<TTYPort> {
    // serialport's own lock outlives a killed process on a pty. `flock` does not.
    let port =
        with_any_rate(builder.exclusive(false), SerialPortBuilder::open_native).map_err(explain)?;
    flock(port.as_raw_fd(), FlockArg::LockExclusiveNonblock).map_err(|_| in_use())?;
    // serialport polls and then reads. Another reader may take the byte in between.
    fcntl(port.as_raw_fd(), FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    Ok(port)
}

/// On macOS a pty refuses every rate. With 0, serialport sets none.
fn with_any_rate<T>(
    builder: SerialPortBuilder,
    open: impl Fn(SerialPortBuilder) -> Result<T>,
) -> Result<T> {
    match open(builder.clone()) {
        Err(error) if is_not_a_tty(&error) => open(builder.baud_rate(0)),
        outcome => outcome,
    }
}

/// serialport keeps only the words for this error number.
fn is_not_a_tty(error: &Error) -> bool {
    error.description == Errno::ENOTTY.desc()
}

fn explain(error: Error) -> Error {
    match error.kind {
        ErrorKind::NoDevice => in_use(),
        kind @ ErrorKind::Io(PermissionDenied) if cfg!(target_os = "linux") => {
            Error::new(kind, format!("{error}; {NOT_IN_GROUP}"))
        }
        kind if is_not_a_tty(&error) => Error::new(kind, "it is some other kind of file"),
        _ => error,
    }
}

fn in_use() -> Error {
    Error::new(ErrorKind::NoDevice, "another program has locked it")
}

#[test]
fn a_pty_that_refuses_every_rate_opens_with_none() {
    let at = |baud| serialport::new("pty", baud);
    let as_on_macos = |builder| if builder == at(0) { Ok(()) } else { Err(Errno::ENOTTY.into()) };
    assert!(with_any_rate(at(115_200), as_on_macos).is_ok());
    let bad_rate = |builder| if builder == at(0) { Ok(()) } else { Err(Errno::EINVAL.into()) };
    assert!(with_any_rate(at(7), bad_rate).is_err());
}
