//! Bytes to a device, and its lines back.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

/// Longer than any line of the protocol. What is past it is dropped.
const MAX_LINE: usize = 400;
/// With the start bit and the stop bit.
const BITS_PER_BYTE: u64 = 10;

/// A serial port, or the tests' simulation of one. No call waits for long.
pub trait Port {
    /// The time since the port was opened.
    fn now(&self) -> Duration;
    fn baud(&self) -> u32;
    /// Takes what there is room for, which may be nothing.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize>;
    /// Gives what has arrived. If that is nothing, `wait` lets it wait a moment.
    fn read(&mut self, buffer: &mut [u8], wait: bool) -> io::Result<usize>;
    /// Drops what has been written but is not yet on the wire.
    fn discard_output(&mut self) -> io::Result<()>;

    fn wire_time(&self, bytes: usize) -> Duration {
        Duration::from_secs(BITS_PER_BYTE * bytes as u64) / self.baud()
    }
}

/// What a `# ready` line gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub max_m: u64,
    pub allowance: usize,
}

#[derive(Debug, PartialEq)]
pub enum Line {
    Answer(u64),
    Ready(Limits),
    /// The `# ready` of from_flash.
    PositionsOnly,
    Done {
        checksum: u32,
    },
    Error,
    /// Empty, or a `#` line of some later firmware.
    Remark,
    Garbled(String),
}

impl Line {
    fn parse(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        Self::try_parse(&text).unwrap_or_else(|| Self::Garbled(text.into()))
    }

    fn try_parse(text: &str) -> Option<Self> {
        let field = |name| text.split(' ').find_map(|word| word.strip_prefix(name));
        // A reset may cut a line short, or put noise before its `# ready`.
        Some(if text.contains("# ready n=") {
            Self::PositionsOnly
        } else if text.contains("# ready ") {
            Self::Ready(Limits {
                max_m: field("max-m=")?.parse().ok()?,
                allowance: field("window=")?.parse().ok()?,
            })
        } else if text.starts_with("# done ") {
            Self::Done { checksum: u32::from_str_radix(field("crc32=")?, 16).ok()? }
        } else if text.starts_with("# error ") {
            Self::Error
        } else if text.is_empty() || text.starts_with('#') {
            Self::Remark
        } else {
            Self::Answer(text.parse().ok()?)
        })
    }
}

pub struct Link<'a, P> {
    pub port: &'a mut P,
    pub has_heard: bool,
    partial: Vec<u8>,
    lines: VecDeque<Line>,
}

impl<'a, P: Port> Link<'a, P> {
    pub fn new(port: &'a mut P) -> Self {
        Self { port, has_heard: false, partial: Vec::new(), lines: VecDeque::new() }
    }

    /// Sends the start of `outgoing`, says how much, and collects what has come.
    pub fn exchange(&mut self, outgoing: &[u8]) -> io::Result<usize> {
        let sent = if outgoing.is_empty() { 0 } else { self.port.write(outgoing)? };
        let mut buffer = [0; 1024];
        let length = self.port.read(&mut buffer, outgoing.is_empty())?;
        self.has_heard |= length > 0;
        for &byte in &buffer[..length] {
            if byte == b'\n' {
                self.lines.push_back(Line::parse(self.partial.trim_ascii()));
                self.partial.clear();
            } else if self.partial.len() < MAX_LINE {
                self.partial.push(byte);
            }
        }
        Ok(sent)
    }

    pub fn next_line(&mut self) -> Option<Line> {
        self.lines.pop_front()
    }
}
