//! The sender's side of the protocol in docs/protocol.md.

use std::time::Duration;

use crc::{CRC_32_ISO_HDLC, Crc};

use super::fault::Fault;
use super::link::{Line, Link, Port};
use crate::plain;
use crate::progress::Progress;

const CTRL_C: u8 = 0x03;

/// Together they outlast a build that an earlier sender left running.
const PROBES: u64 = 10;
const PROBE_PATIENCE: Duration = Duration::from_secs(1);
/// About what a probe and its replies put on the wire.
const PROBE_BYTES: usize = 200;

const PATIENCE: Duration = Duration::from_secs(5);
/// Several times what a 16 MHz Cortex-M0 needs for building and the checksum.
const PATIENCE_PER_CARD: Duration = Duration::from_micros(100);
/// What the system may have taken from us and not yet sent.
const MAX_BUFFERED: usize = 64 * 1024;

/// `numbers` is a valid problem, whole. `nonce` must differ from earlier senders'.
pub fn solve(
    port: &mut impl Port,
    numbers: &[u64],
    nonce: u64,
    progress: Progress,
) -> Result<Vec<u64>, Fault> {
    let mut link = Link::new(port);
    let (max_m, window) = resynchronise(&mut link, nonce)?;
    match numbers[1] {
        m if m > max_m => Err(Fault::TooLarge { m, max_m }),
        _ => transfer(&mut link, numbers, window, progress),
    }
}

/// Returns the device's largest M and its window. Whatever came before the
/// checksum of a problem that nobody else has sent is stale.
fn resynchronise(link: &mut Link<impl Port>, nonce: u64) -> Result<(u64, usize), Fault> {
    for attempt in 0..PROBES {
        // With M = 1 nothing moves, so the top of the pile is card N.
        let n = nonce % 1_000_000_000_000 + attempt + 1;
        let probe = [n, 1, 1, 1, 1];
        let solved = Line::Done { checksum: checksum(&probe, &[n]) };
        let text = [vec![CTRL_C], plain::problem_text(probe)].concat();
        let deadline = link.now() + PROBE_PATIENCE + link.wire_time(PROBE_BYTES);
        let (mut sent, mut in_step) = (0, false);
        while link.now() < deadline {
            sent += link.exchange(&text[sent..])?;
            while let Some(line) = link.next_line() {
                match line {
                    Line::Ready { max_m, window } if in_step => return Ok((max_m, window)),
                    line => in_step |= line == solved,
                }
            }
        }
    }
    Err(Fault::NoReply)
}

fn transfer(
    link: &mut Link<impl Port>,
    numbers: &[u64],
    window: usize,
    mut progress: Progress,
) -> Result<Vec<u64>, Fault> {
    let (m, text) = (numbers[1] as usize, plain::problem_text(numbers.iter().copied()));
    let line_ends = (1..).zip(&text).filter(|&(_, &byte)| byte == b'\n').map(|(end, _)| end);
    let mut line_ends = line_ends.skip(m);
    // The device keeps up until the permutation ends, so the window starts there.
    let mut answered: usize = line_ends.next().expect("a line for each position");
    let patience =
        PATIENCE + PATIENCE_PER_CARD * m as u32 + link.wire_time(text.len().min(MAX_BUFFERED));

    let (mut sent, mut answers, mut last_progress) = (0, Vec::new(), link.now());
    while link.now() - last_progress < patience {
        let before = (sent, answered);
        sent += link.exchange(&text[sent..answered.saturating_add(window).min(text.len())])?;
        progress.set(sent as u64, text.len() as u64);
        while let Some(line) = link.next_line() {
            match line {
                Line::Answer(answer) => {
                    answered =
                        line_ends.next().ok_or_else(|| Fault::Garbled(answer.to_string()))?;
                    answers.push(answer);
                }
                Line::Done { checksum: reported } => {
                    let is_whole =
                        answered == text.len() && reported == checksum(numbers, &answers);
                    return if is_whole { Ok(answers) } else { Err(Fault::Checksum) };
                }
                Line::Ready { .. } => return Err(Fault::Reset),
                Line::Error(cause) => return Err(Fault::Reported(cause)),
                Line::Garbled(line) => return Err(Fault::Garbled(line)),
                Line::Remark => {}
            }
        }
        if (sent, answered) != before {
            last_progress = link.now();
        }
    }
    Err(Fault::Silent { waited: patience, answers: answers.len() })
}

/// Over the header, the permutation, and then each query with its answer.
fn checksum(numbers: &[u64], answers: &[u64]) -> u32 {
    static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let (start, queries) = numbers.split_at(numbers.len() - answers.len());
    let pairs = queries.iter().zip(answers).flat_map(|(query, answer)| [query, answer]);
    let mut digest = CRC.digest();
    start.iter().chain(pairs).for_each(|number| digest.update(&number.to_le_bytes()));
    digest.finalize()
}
