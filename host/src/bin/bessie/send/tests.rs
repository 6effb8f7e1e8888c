//! `send` and the firmware, over a line that can lose bytes. QEMU's cannot.

mod line;

use std::time::Duration;

use bessie::bessie_core::min_buffer_size;

use self::line::{BYTE_TIME, Damage, SimulatedLine};
use super::fault::Fault;
use super::link::{Line, Link, Port};
use super::session;
use crate::generate::{self, Random, Shape};
use crate::plain;
use crate::progress::Progress;

fn buffer(m: u32) -> Vec<u8> {
    vec![0; min_buffer_size(m)]
}

fn problem(m: u32, q: u64, seed: u64) -> Vec<u64> {
    generate::problem(1_000_000_000, m, q, Shape::Random, seed).collect()
}

fn right_answers(numbers: &[u64]) -> Vec<u64> {
    let mut output = Vec::new();
    bessie::solve(&plain::problem_text(numbers.iter().copied())[..], &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

fn send(line: &mut SimulatedLine, numbers: &[u64]) -> Result<Vec<u64>, Fault> {
    session::solve(line, numbers, 2013, Progress::new(false))
}

#[test]
fn the_largest_input_goes_at_line_rate_and_loses_nothing() {
    let (numbers, mut buffer) = (problem(100_000, 5000, 1), buffer(100_000));
    let mut line = SimulatedLine::new(&mut buffer);
    assert_eq!(send(&mut line, &numbers).unwrap(), right_answers(&numbers));
    assert_eq!(line.uart.lost, 0);
    // The simulated build and queries take 10 s, and the answers 4 s.
    let on_the_wire = BYTE_TIME * line.uart.to_device.carried as u32;
    assert!(line.now() < on_the_wire + Duration::from_secs(14), "{:?}", line.now());
}

/// Queries of two bytes, with answers of at least ten.
fn long_answers(m: u32, q: u64) -> Vec<u64> {
    let mut numbers = vec![1_000_000_000_000, m.into(), q];
    numbers.extend((1..=m.into()).chain((0..q).map(|i| i % 9 + 1)));
    numbers
}

#[test]
fn answers_five_times_as_long_as_their_queries_lose_nothing() {
    let (numbers, mut buffer) = (long_answers(2000, 5000), buffer(2000));
    let mut line = SimulatedLine::new(&mut buffer);
    assert_eq!(send(&mut line, &numbers).unwrap(), right_answers(&numbers));
    assert!(line.uart.to_host.carried > 5 * 2 * 5000);
    assert_eq!(line.uart.lost, 0);
}

#[test]
fn a_sender_that_never_waits_gets_right_answers_or_an_error() {
    let (mut random, mut errors) = (Random(1), 0);
    for seed in 0..300 {
        let (m, q) = (1 + random.below(2000) as u32, random.below(200));
        let numbers = if seed % 2 == 0 { problem(m, q, seed) } else { long_answers(m, q) };
        let mut buffer = buffer(m);
        let mut line = SimulatedLine::new(&mut buffer);
        let (mut link, text) = (Link::new(&mut line), plain::problem_text(numbers.clone()));
        let (mut sent, mut answers) = (0, Vec::new());
        let is_done = loop {
            assert!(link.now() < Duration::from_secs(60), "no outcome for seed {seed}");
            match link.next_line() {
                None => sent += link.exchange(&text[sent..]).unwrap(),
                Some(Line::Answer(answer)) => answers.push(answer),
                Some(Line::Done { .. }) => break true,
                Some(Line::Error(_)) => break false,
                Some(line) => assert!(matches!(line, Line::Ready { .. }), "{line:?}"),
            }
        };
        let right = right_answers(&numbers);
        assert!(if is_done { answers == right } else { right.starts_with(&answers) }, "{seed}");
        assert_eq!(is_done, line.uart.lost == 0, "{seed}");
        errors += usize::from(!is_done);
    }
    assert!((30..270).contains(&errors), "both outcomes must occur, but {errors} failed");
}

#[test]
fn a_damaged_byte_never_gives_a_wrong_answer() {
    let (mut random, mut buffer) = (Random(2), buffer(60));
    let (mut right, mut by_checksum) = (0, 0);
    for seed in 0..10_000 {
        let numbers = problem(1 + random.below(60) as u32, random.below(40), seed);
        let mut line = SimulatedLine::new(&mut buffer);
        let greeting = line.uart.to_host.carried;
        send(&mut line, &numbers).unwrap();
        let (to_device, to_host) = (line.uart.to_device.carried, line.uart.to_host.carried);

        let mut line = SimulatedLine::new(&mut buffer);
        let (wire, first, end) = match seed % 2 {
            0 => (&mut line.uart.to_device, 0, to_device),
            _ => (&mut line.uart.to_host, greeting, to_host),
        };
        let damage = [Damage::Drop, Damage::Double, Damage::Flip(random.below(8) as u8)];
        let index = first + random.below((end - first) as u64) as usize;
        wire.damage = Some((index, damage[seed as usize % 3]));
        match send(&mut line, &numbers) {
            Ok(answers) => {
                assert_eq!(answers, right_answers(&numbers), "seed {seed}");
                right += 1;
            }
            Err(fault) => by_checksum += usize::from(matches!(fault, Fault::Checksum)),
        }
        assert!(line.now() < Duration::from_secs(20), "seed {seed}");
    }
    println!("{right} right, {} refused, {by_checksum} of them by the checksum", 10_000 - right);
    assert!(right > 1000 && by_checksum > 1000);
}

#[test]
fn it_resynchronises_from_any_state() {
    let (numbers, mut buffer) = (problem(50, 20, 1), buffer(100_000));
    let unfinished = plain::problem_text(problem(100_000, 5000, 2));
    let states: [&[u8]; 6] = [
        b"5 3",
        b"5 3 5 3 1 2 1 2",
        b"\xff\xfe garbage ",
        b"5 3 1 3 1 2 1 5 3 1 3 1 2 1 ",
        b"\x0377 1 1 1 1\n",
        // The device is building, and its queue has overrun.
        &unfinished[..590_000],
    ];
    for leftover in states {
        let mut line = SimulatedLine::new(&mut buffer);
        let mut rest = leftover;
        while !rest.is_empty() {
            rest = &rest[line.write(rest).unwrap()..];
        }
        assert_eq!(send(&mut line, &numbers).unwrap(), right_answers(&numbers));
    }
}

#[test]
fn faults_are_named_in_bounded_time() {
    let (numbers, mut buffer) = (problem(1000, 100, 1), buffer(1000));
    let mut message = |numbers: &[u64], harm: fn(&mut SimulatedLine)| {
        let mut line = SimulatedLine::new(&mut buffer);
        harm(&mut line);
        let fault = send(&mut line, numbers).unwrap_err();
        assert!(line.now() < Duration::from_secs(11));
        fault.to_string()
    };
    assert_eq!(
        message(&problem(1001, 1, 1), |_| {}),
        "M (1001) is too large for this device; its limit is 1000"
    );
    assert_eq!(
        message(&numbers, |line| line.dies_at = Duration::ZERO),
        "no reply from bessie-firmware; check the port and the baud rate"
    );
    assert_eq!(
        message(&numbers, |line| line.dies_at = Duration::from_millis(200)),
        "the device was silent for 5 s, after 0 answers"
    );
    // The probe takes 14 bytes, so these fall on N's first digit and on the blank after M.
    assert_eq!(
        message(&numbers, |line| line.uart.to_device.damage = Some((14, Damage::Flip(1)))),
        "the checksum does not match: bytes were damaged on the way"
    );
    assert_eq!(
        message(&numbers, |line| line.uart.to_device.damage = Some((29, Damage::Drop))),
        format!(
            "the device reports: line 2: M (1000100) is too large for a buffer of 1421 bytes; \
             it needs {} bytes",
            min_buffer_size(1_000_100)
        )
    );
    // To the sender, a stray Ctrl-C looks the same as a reset.
    assert_eq!(
        message(&numbers, |line| line.uart.to_device.damage = Some((99, Damage::Replace(0x03)))),
        "the device was reset before it had finished"
    );
}
