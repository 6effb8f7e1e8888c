//! A real serial port.

use std::io;
use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::time::{Duration, Instant};

use serialport::{ClearBuffer, SerialPort};

use super::link::Port;

const MOMENT: Duration = Duration::from_millis(20);

/// On Unix the timeout covers only the wait for some room, so a write must fit in that.
const MAX_WRITE: usize = 64;

pub struct Serial {
    port: Box<dyn SerialPort>,
    baud: u32,
    opened: Instant,
    /// How long a write may take on Windows, beyond its time on the wire.
    patience: Duration,
}

impl Serial {
    pub fn open(path: &str, baud: u32, patience: Duration) -> serialport::Result<Self> {
        // The nRF52840-DK connects its UART only while DTR is on.
        let builder = serialport::new(path, baud).timeout(MOMENT).dtr_on_open(true);
        #[cfg(unix)]
        let mut port: Box<dyn SerialPort> = Box::new(super::tty::open(builder)?);
        #[cfg(not(unix))]
        let mut port = builder.open()?;
        // Linux turns RTS on, but serialport leaves it off on Windows, and an adapter may then hold
        // the device's bytes back. A pty has no such line.
        let _ = port.write_request_to_send(true);
        port.clear(ClearBuffer::All)?;
        Ok(Self { port, baud, opened: Instant::now(), patience })
    }
}

impl Port for Serial {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn baud(&self) -> u32 {
        self.baud
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = &bytes[..bytes.len().min(MAX_WRITE)];
        if !cfg!(windows) {
            return nothing_if_late(self.port.write(bytes));
        }
        // There the timeout bounds the whole write, and drivers misreport how much a late
        // one delivered. So it gets ample time, and is not tried again.
        self.port.set_timeout(self.patience + self.wire_time(bytes.len()))?;
        let written = self.port.write(bytes)?;
        self.port.set_timeout(MOMENT)?;
        if written == bytes.len() { Ok(written) } else { Err(TimedOut.into()) }
    }

    fn read(&mut self, buffer: &mut [u8], wait: bool) -> io::Result<usize> {
        if !wait && self.port.bytes_to_read()? == 0 {
            return Ok(0);
        }
        nothing_if_late(self.port.read(buffer))
    }

    fn discard_output(&mut self) -> io::Result<()> {
        Ok(self.port.clear(ClearBuffer::Output)?)
    }
}

impl Drop for Serial {
    /// Closing would otherwise wait for unsent bytes.
    fn drop(&mut self) {
        let _ = self.discard_output();
    }
}

fn nothing_if_late(result: io::Result<usize>) -> io::Result<usize> {
    match result {
        Err(error) if matches!(error.kind(), TimedOut | Interrupted | WouldBlock) => Ok(0),
        result => result,
    }
}
