//! The sender's side of the protocol in docs/protocol.md.

use std::io;
use std::time::Duration;

use super::fault::{ATTEMPTS, Fault, Symptom};
use super::link::{Limits, Line, Link, Port};
use super::problem::Problem;
use crate::command::layout;
use crate::command::progress::Progress;

const CTRL_C: u8 = 0x03;

/// Together they outlast a build that an earlier sender left running.
const PROBES: u32 = 10;
const PROBE_PATIENCE: Duration = Duration::from_secs(1);
/// About what a probe and its replies put on the wire.
const PROBE_BYTES: usize = 200;

/// Far enough below the largest N that counting up never reaches it.
const NONCES: u64 = 1_000_000_000_000;

pub const PATIENCE: Duration = Duration::from_secs(5);
/// Several times what a 16 MHz Cortex-M0 needs for building and the checksum.
const PATIENCE_PER_CARD: Duration = Duration::from_micros(100);
/// What the system may have taken from us and not yet sent.
const MAX_BUFFERED: usize = 64 * 1024;

pub struct Session<'a, P> {
    link: Link<'a, P>,
    /// The N of the latest probe.
    nonce: u64,
    /// The silence to allow, if the user has said.
    timeout: Option<Duration>,
}

impl<'a, P: Port> Session<'a, P> {
    /// `nonce` must differ from earlier senders'.
    pub fn new(port: &'a mut P, nonce: u64, timeout: Option<Duration>) -> Self {
        Self { link: Link::new(port), nonce: nonce % NONCES, timeout }
    }

    /// Fills `answers`, which has a place for each query.
    pub fn solve(
        &mut self,
        problem: &Problem,
        answers: &mut [u64],
        mut on_retry: impl FnMut(String),
    ) -> Result<(), Fault> {
        for attempt in 1..ATTEMPTS {
            let outcome = self.attempt(problem, answers);
            let Err(Fault::Line(symptom)) = outcome else { return outcome };
            on_retry(format!("attempt {attempt} of {ATTEMPTS} failed ({symptom}); sending again"));
        }
        self.attempt(problem, answers)
    }

    fn attempt(&mut self, problem: &Problem, answers: &mut [u64]) -> Result<(), Fault> {
        let limits @ Limits { max_m, allowance } = self.resynchronise()?;
        let needed = problem.queries.iter().max().map_or(0, |&query| layout::length_of(query));
        let refusal = if u64::from(problem.m) > max_m {
            Fault::TooLarge { m: problem.m, max_m }
        } else if needed > allowance {
            Fault::SmallAllowance { allowance, needed }
        } else {
            return self.transfer(problem, answers, allowance);
        };
        // A refusal is final, and a fault that recurs can damage two lines alike. So ask again.
        let limits_again = self.probe()?;
        Err(if limits_again == Some(limits) { refusal } else { Symptom::OutOfStep.into() })
    }

    fn resynchronise(&mut self) -> Result<Limits, Fault> {
        self.link.port.discard_output()?;
        for _ in 0..PROBES {
            if let Some(limits) = self.probe()? {
                return Ok(limits);
            }
            let is_overdue = self.timeout.is_some_and(|timeout| self.link.port.now() >= timeout);
            if is_overdue && !self.link.has_heard {
                break;
            }
        }
        Err(if self.link.has_heard { Symptom::OutOfStep.into() } else { Fault::NoReply })
    }

    /// Sends a problem that nobody else has sent: all before its checksum is stale. A
    /// `# ready` has no checksum, so the one before the problem and the one after must agree.
    fn probe(&mut self) -> Result<Option<Limits>, Fault> {
        self.nonce += 1;
        let probe = Problem::new(self.nonce, || [1].into_iter(), vec![1])
            .ok_or(io::Error::from(io::ErrorKind::OutOfMemory))?;
        // With M = 1 nothing moves, so the top of the pile is card N.
        let solved = Line::Done { checksum: probe.checksum(&[self.nonce]) };
        let mut text = [&[CTRL_C], &probe.text[..]].concat();

        let link = &mut self.link;
        let patience = PROBE_PATIENCE.max(self.timeout.unwrap_or_default() / PROBES);
        let deadline = link.port.now() + patience + link.port.wire_time(PROBE_BYTES);
        let mut sent = 0;
        let mut limits_before = None;
        let mut is_solved = false;
        let mut has_reset = false;
        while link.port.now() < deadline {
            sent += link.exchange(&text[sent..])?;
            while let Some(line) = link.next_line() {
                match line {
                    Line::Ready(limits) if is_solved => {
                        return Ok((limits_before == Some(limits)).then_some(limits));
                    }
                    Line::Ready(limits) => limits_before = Some(limits),
                    Line::PositionsOnly if has_reset => return Err(Fault::PositionsOnly),
                    Line::PositionsOnly => {
                        // from_flash takes the probe for bad positions, so reset it afterwards.
                        text.push(CTRL_C);
                        has_reset = true;
                    }
                    line if line == solved => is_solved = true,
                    _ => {}
                }
            }
        }
        Ok(None)
    }

    fn transfer(
        &mut self,
        problem: &Problem,
        answers: &mut [u64],
        allowance: usize,
    ) -> Result<(), Fault> {
        let link = &mut self.link;
        let text = &problem.text;
        let patience = self.timeout.unwrap_or(
            PATIENCE
                + PATIENCE_PER_CARD * problem.m
                + link.port.wire_time(text.len().min(MAX_BUFFERED)),
        );
        let mut progress = Progress::new(!cfg!(test));
        // The device keeps up until the permutation ends, so the allowance starts there.
        let mut settled = problem.permutation_end;
        let mut sent = 0;
        let mut answered = 0;
        let mut last_moved = link.port.now();
        while link.port.now() - last_moved < patience {
            let before = (sent, answered);
            let allowed_end = settled.saturating_add(allowance).min(text.len());
            sent += link.exchange(&text[sent..allowed_end])?;
            progress.set(sent as u64, text.len() as u64);
            while let Some(line) = link.next_line() {
                let symptom = match line {
                    Line::Remark => continue,
                    Line::Answer(answer) if answered < answers.len() => {
                        answers[answered] = answer;
                        settled += layout::length_of(problem.queries[answered]);
                        answered += 1;
                        continue;
                    }
                    Line::Done { checksum }
                        if answered == answers.len() && checksum == problem.checksum(answers) =>
                    {
                        return Ok(());
                    }
                    Line::Done { .. } => Symptom::Checksum,
                    Line::Answer(extra) => Symptom::Garbled(extra.to_string()),
                    Line::Garbled(line) => Symptom::Garbled(line),
                    Line::Ready(_) | Line::PositionsOnly => Symptom::EarlyReady,
                    Line::Error => Symptom::Refused,
                };
                return Err(symptom.into());
            }
            if (sent, answered) != before {
                last_moved = link.port.now();
            }
        }
        Err(Symptom::Silent { waited: patience, answers: answered }.into())
    }
}
