//! The firmware's serve loop at the far end of a simulated serial line.
//!
//! Time is virtual. Bytes take their time on the wire, and the device loses those
//! that arrive while its queue and its FIFO are both full, as an nRF51 does.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use bessie_firmware::{Report, Server};
use embedded_io::{ErrorKind, ErrorType};

use crate::command::send::link::Port;

pub const BAUD: u32 = 115_200;
pub const ALLOWANCE: usize = 255;
pub const BYTE_TIME: Duration = Duration::from_nanos(10 * 1_000_000_000 / BAUD as u64);

const FIFO: usize = 6;
/// What the host's system takes before a write has to wait.
const HOST_BUFFER: u32 = 4096;
const MOMENT: Duration = Duration::from_millis(20);

// A 16 MHz processor, with room to spare.
const TIME_PER_BYTE: Duration = Duration::from_micros(50);
const TIME_PER_CARD: Duration = Duration::from_micros(50);
const TIME_PER_QUERY: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug)]
pub enum Damage {
    Drop,
    Double,
    Flip(u8),
    Replace(u8),
    Insert(u8),
}

/// One direction of the line.
#[derive(Default)]
pub struct Wire {
    /// Each byte with the time at which it arrives.
    bytes: VecDeque<(Duration, u8)>,
    busy_until: Duration,
    pub carried: usize,
    /// Which byte is harmed, and how.
    pub damage: Option<(usize, Damage)>,
    /// After how many more bytes it happens again, each time.
    pub recurs: Option<usize>,
    /// What each byte takes beyond the baud rate's time.
    pub slower_by: Duration,
    /// How much later each byte arrives, without holding up the next.
    pub latency: Duration,
}

impl Wire {
    pub fn send(&mut self, now: Duration, byte: u8) {
        let due = self.damage.take_if(|&mut (index, _)| index == self.carried);
        self.damage = self
            .damage
            .or(due.zip(self.recurs).map(|((index, damage), gap)| (index + gap, damage)));
        let arriving: &[u8] = match due {
            None => &[byte],
            Some((_, Damage::Drop)) => &[],
            Some((_, Damage::Double)) => &[byte, byte],
            Some((_, Damage::Flip(bit))) => &[byte ^ (1 << bit)],
            Some((_, Damage::Replace(other))) => &[other],
            Some((_, Damage::Insert(other))) => &[other, byte],
        };
        self.carried += 1;
        self.busy_until = self.busy_until.max(now) + BYTE_TIME + self.slower_by;
        self.bytes.extend(arriving.iter().map(|&byte| (self.busy_until + self.latency, byte)));
    }

    fn next_arrival(&self) -> Option<Duration> {
        self.bytes.front().map(|&(time, _)| time)
    }

    fn arrived(&mut self, now: Duration) -> Option<u8> {
        (self.next_arrival()? <= now).then(|| self.bytes.pop_front().unwrap().1)
    }
}

/// The device's end, with the device's clock.
#[derive(Default)]
pub struct Uart {
    pub to_device: Wire,
    pub to_host: Wire,
    pub lost: usize,
    now: Duration,
    queue: VecDeque<Result<u8, ErrorKind>>,
    fifo: VecDeque<u8>,
    overrun: bool,
    /// The lines that the device reads before it builds, and how long that takes.
    build: Option<(u32, Duration)>,
}

impl Uart {
    fn run_interrupt(&mut self) {
        while self.queue.len() < ALLOWANCE
            && let Some(byte) = self.fifo.pop_front()
        {
            self.queue.push_back(if self.overrun { Err(ErrorKind::InvalidData) } else { Ok(byte) });
            self.overrun = false;
        }
    }

    /// When the device's next read returns, if it has anything to read.
    fn next_read(&self) -> Option<Duration> {
        let waiting = if self.queue.is_empty() { self.to_device.next_arrival()? } else { self.now };
        Some(waiting.max(self.now))
    }
}

impl ErrorType for Uart {
    type Error = ErrorKind;
}

impl embedded_io::Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        self.now = self.next_read().unwrap();
        while let Some(byte) = self.to_device.arrived(self.now) {
            if self.fifo.len() == FIFO {
                self.fifo.pop_front();
                (self.overrun, self.lost) = (true, self.lost + 1);
            }
            self.fifo.push_back(byte);
            self.run_interrupt();
        }
        let received = self.queue.pop_front().unwrap();
        self.run_interrupt();
        self.now += TIME_PER_BYTE;
        buffer[0] = received?;
        if buffer[0] == b'\n' {
            self.now += match self.build.take() {
                Some((1, time)) => time,
                Some((lines, time)) => {
                    self.build = Some((lines - 1, time));
                    Duration::ZERO
                }
                None => TIME_PER_QUERY,
            };
        }
        Ok(1)
    }
}

impl embedded_io::Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.to_host.send(self.now, bytes[0]);
        self.now = self.to_host.busy_until;
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

/// The host's end, with the host's clock.
pub struct SimulatedLine<'a> {
    pub uart: Uart,
    /// After this, the device does nothing.
    pub dies_at: Duration,
    /// The sender's `--timeout`.
    pub timeout: Option<Duration>,
    server: Server<'a>,
    now: Duration,
}

impl<'a> SimulatedLine<'a> {
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self::announcing(buffer, ALLOWANCE)
    }

    pub fn announcing(buffer: &'a mut [u8], allowance: usize) -> Self {
        let (mut uart, mut server) = (Uart::default(), Server::new(buffer, allowance));
        server.step(&mut uart, |_| {}).unwrap();
        Self { uart, server, dies_at: Duration::MAX, timeout: None, now: Duration::ZERO }
    }

    /// Runs the device for one byte, unless it would read that after `limit`.
    fn step_device(&mut self, limit: Duration) -> bool {
        if self.uart.next_read().is_none_or(|time| time > limit.min(self.dies_at)) {
            return false;
        }
        let mut begun = None;
        let log = |report: Report<_>| {
            if let Report::Begun(header) = report {
                begun = Some((header.m, TIME_PER_CARD * header.m));
            }
        };
        self.server.step(&mut self.uart, log).unwrap();
        self.uart.build = begun.or(self.uart.build);
        true
    }
}

impl Port for SimulatedLine<'_> {
    fn now(&self) -> Duration {
        self.now
    }

    fn baud(&self) -> u32 {
        BAUD
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let wire = &mut self.uart.to_device;
        self.now = self
            .now
            .max(wire.busy_until.saturating_sub((BYTE_TIME + wire.slower_by) * HOST_BUFFER));
        let taken = &bytes[..bytes.len().min(64)];
        taken.iter().for_each(|&byte| wire.send(self.now, byte));
        Ok(taken.len())
    }

    fn read(&mut self, buffer: &mut [u8], wait: bool) -> io::Result<usize> {
        let (start, latest) = (self.now, self.now + if wait { MOMENT } else { Duration::ZERO });
        loop {
            self.now = self.uart.to_host.next_arrival().unwrap_or(latest).clamp(start, latest);
            if !self.step_device(self.now) {
                break;
            }
        }
        let arrived = std::iter::from_fn(|| self.uart.to_host.arrived(self.now));
        Ok(buffer.iter_mut().zip(arrived).map(|(place, byte)| *place = byte).count())
    }

    fn discard_output(&mut self) -> io::Result<()> {
        let wire = &mut self.uart.to_device;
        wire.bytes.retain(|&(arrival, _)| arrival <= self.now + BYTE_TIME);
        wire.busy_until = wire.busy_until.min(self.now + BYTE_TIME);
        Ok(())
    }
}
