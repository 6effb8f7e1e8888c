//! `send` and the firmware, over a line that can lose bytes. QEMU's cannot.

mod line;

use std::time::Duration;

use bessie_core::min_buffer_size;

use self::line::{BYTE_TIME, Damage, SimulatedLine, Wire};
use super::fault::Fault;
use super::link::{Line, Link, Port};
use super::problem::Problem;
use super::session::Session;
use crate::command::generate;
use crate::command::random::Random;
use crate::command::shape::Shape;

fn buffer(m: u32) -> Vec<u8> {
    vec![0; min_buffer_size(m)]
}

fn problem(m: u32, q: u64, seed: u64) -> Problem {
    let n = 1_000_000_000;
    let mut numbers = generate::problem(n, m, q, Shape::Random, seed).unwrap().skip(3);
    let destinations: Vec<_> = numbers.by_ref().take(m as usize).map(|next| next as u32).collect();
    Problem::new(n, || destinations.iter().copied(), numbers.collect()).unwrap()
}

fn right_answers(problem: &Problem) -> Vec<u64> {
    let mut output = Vec::new();
    crate::solve(&problem.text[..], &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// The outcome, and what was said of each retry.
fn send_and_tell(
    line: &mut SimulatedLine,
    problem: &Problem,
) -> (Result<Vec<u64>, Fault>, Vec<String>) {
    let (mut answers, mut retries) = (vec![0; problem.queries.len()], Vec::new());
    let on_retry = |retry| retries.push(retry);
    let timeout = line.timeout;
    let outcome = Session::new(line, 2013, timeout).solve(problem, &mut answers, on_retry);
    (outcome.map(|()| answers), retries)
}

/// The answers, which must come at the first attempt.
fn send(line: &mut SimulatedLine, problem: &Problem) -> Vec<u64> {
    let (outcome, retries) = send_and_tell(line, problem);
    assert_eq!(retries, [""; 0]);
    outcome.unwrap()
}

#[test]
fn the_largest_input_goes_at_line_rate_and_loses_nothing() {
    let (problem, mut buffer) = (problem(100_000, 5000, 1), buffer(100_000));
    let mut line = SimulatedLine::new(&mut buffer);
    assert_eq!(send(&mut line, &problem), right_answers(&problem));
    assert_eq!(line.uart.lost, 0);
    // The simulated build and queries take 10 s, and the answers 4 s.
    let on_the_wire = BYTE_TIME * line.uart.to_device.carried as u32;
    assert!(line.now() < on_the_wire + Duration::from_secs(14), "{:?}", line.now());
}

/// Queries of two bytes, with answers of at least ten.
fn long_answers(m: u32, q: u64) -> Problem {
    Problem::new(1_000_000_000_000, || 1..m + 1, (0..q).map(|i| i % 9 + 1).collect()).unwrap()
}

#[test]
fn answers_five_times_as_long_as_their_queries_lose_nothing() {
    let (problem, mut buffer) = (long_answers(2000, 5000), buffer(2000));
    let mut line = SimulatedLine::new(&mut buffer);
    assert_eq!(send(&mut line, &problem), right_answers(&problem));
    assert!(line.uart.to_host.carried > 5 * 2 * 5000);
    assert_eq!(line.uart.lost, 0);
}

#[test]
fn a_sender_that_never_waits_gets_right_answers_or_an_error() {
    let (mut random, mut errors) = (Random(1), 0);
    for seed in 0..300 {
        let (m, q) = (1 + random.below(2000) as u32, random.below(200));
        let problem = if seed % 2 == 0 { problem(m, q, seed) } else { long_answers(m, q) };
        let mut buffer = buffer(m);
        let mut line = SimulatedLine::new(&mut buffer);
        let (mut link, text) = (Link::new(&mut line), &problem.text);
        let (mut sent, mut answers) = (0, Vec::new());
        let is_done = loop {
            assert!(link.port.now() < Duration::from_secs(60), "no outcome for seed {seed}");
            match link.next_line() {
                None => sent += link.exchange(&text[sent..]).unwrap(),
                Some(Line::Answer(answer)) => answers.push(answer),
                Some(Line::Done { .. }) => break true,
                Some(Line::Error) => break false,
                Some(line) => assert!(matches!(line, Line::Ready(_)), "{line:?}"),
            }
        };
        let right = right_answers(&problem);
        assert!(if is_done { answers == right } else { right.starts_with(&answers) }, "{seed}");
        assert_eq!(is_done, line.uart.lost == 0, "{seed}");
        errors += usize::from(!is_done);
    }
    assert!((30..270).contains(&errors), "both outcomes must occur, but {errors} failed");
}

fn any_damage(random: &mut Random) -> Damage {
    let (bit, byte) = (random.below(8) as u8, random.below(256) as u8);
    // The bytes that mean something are the likeliest to mislead.
    let telling = b"0123456789\n\r #\x03"[random.below(15) as usize];
    let kinds = [
        Damage::Drop,
        Damage::Double,
        Damage::Flip(bit),
        Damage::Insert(byte),
        Damage::Insert(telling),
    ];
    kinds[random.below(5) as usize]
}

#[test]
fn one_damaged_byte_anywhere_still_gives_the_right_answers() {
    let (mut random, mut buffer, mut sent_again) = (Random(2), buffer(60), 0);
    for seed in 0..10_000 {
        let problem = problem(1 + random.below(60) as u32, random.below(40), seed);
        let mut line = SimulatedLine::new(&mut buffer);
        let greeting = line.uart.to_host.carried;
        send(&mut line, &problem);
        let (to_device, to_host) = (line.uart.to_device.carried, line.uart.to_host.carried);

        let mut line = SimulatedLine::new(&mut buffer);
        let (wire, first, end) = match seed % 2 {
            0 => (&mut line.uart.to_device, 0, to_device),
            _ => (&mut line.uart.to_host, greeting, to_host),
        };
        wire.damage =
            Some((first + random.below((end - first) as u64) as usize, any_damage(&mut random)));
        let (outcome, retries) = send_and_tell(&mut line, &problem);
        assert_eq!(outcome.ok(), Some(right_answers(&problem)), "seed {seed}: {retries:?}");
        assert!(retries.len() <= 1 && line.now() < Duration::from_secs(8), "seed {seed}");
        sent_again += retries.len();
    }
    println!("{sent_again} of 10,000 were sent again");
    assert!((3000..9000).contains(&sent_again));
}

#[test]
fn no_damage_to_a_ready_line_misleads() {
    // At the device's limit, and with answers that would overrun a larger allowance.
    let (problem, mut buffer) = (long_answers(1000, 400), buffer(1000));
    let greeting = SimulatedLine::new(&mut buffer).uart.to_host.carried;
    let flips = (0..8).map(Damage::Flip);
    for damage in flips.chain([Damage::Drop, Damage::Double, Damage::Insert(b'9')]) {
        // Both of the probe's `# ready` lines, and the two lines between them.
        for index in greeting..3 * greeting + 29 {
            let mut line = SimulatedLine::new(&mut buffer);
            line.uart.to_host.damage = Some((index, damage));
            assert_eq!(send(&mut line, &problem), right_answers(&problem), "{index} {damage:?}");
            assert_eq!(line.uart.lost, 0);
        }
    }
}

/// The bound of docs/protocol.md, beyond the time in which bytes move.
fn bound(problem: &Problem) -> Duration {
    let patience = Duration::from_secs(5)
        + Duration::from_micros(100) * problem.m
        + BYTE_TIME * problem.text.len() as u32;
    3 * (10 * (Duration::from_secs(1) + 200 * BYTE_TIME) + patience)
}

#[test]
fn a_line_that_keeps_failing_ends_in_bounded_time() {
    let (mut random, mut buffer) = (Random(3), buffer(300));
    for seed in 0..1000 {
        let problem = problem(300, 200, seed);
        let mut line = SimulatedLine::new(&mut buffer);
        let wire = if seed % 2 == 0 { &mut line.uart.to_device } else { &mut line.uart.to_host };
        let damage = [Damage::Drop, Damage::Flip(random.below(8) as u8), Damage::Insert(b'7')];
        wire.damage = Some((wire.carried + random.below(99) as usize, damage[seed as usize % 3]));
        wire.recurs = Some(1 + random.below(60) as usize);
        let (outcome, retries) = send_and_tell(&mut line, &problem);
        assert!(
            matches!((&outcome, retries.len()), (Err(Fault::Line(_)), 2)),
            "seed {seed}: {outcome:?}"
        );
        assert!(line.now() < bound(&problem), "seed {seed}");
    }
}

#[test]
fn it_resynchronises_from_any_state() {
    let unfinished = problem(100_000, 5000, 2).text;
    let (problem, mut buffer) = (problem(50, 20, 1), buffer(100_000));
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
        assert_eq!(send(&mut line, &problem), right_answers(&problem));
    }
}

#[test]
fn faults_that_no_retry_would_cure_are_named_at_once() {
    let mut buffer = buffer(1000);
    let mut message = |m, allowance, dies_at| {
        let mut line = SimulatedLine::announcing(&mut buffer, allowance);
        (line.dies_at, line.uart.to_host) = (dies_at, Wire::default());
        let (outcome, retries) = send_and_tell(&mut line, &problem(m, 9, 1));
        assert!(retries.is_empty() && line.now() < Duration::from_secs(11));
        outcome.map_or_else(|fault| fault.to_string(), |_| "solved".into())
    };
    assert_eq!(
        message(1001, 255, Duration::MAX),
        "M (1001) is too large for this device; its limit is 1000"
    );
    assert_eq!(
        message(5, 10, Duration::MAX),
        "the device's window=10 is too small for a query of 11 bytes; its firmware must allow at least 32"
    );
    assert_eq!(message(5, 11, Duration::MAX), "solved");
    assert_eq!(
        message(5, 255, Duration::ZERO),
        format!("no reply from bessie-firmware ({IF_SLOW}); {ADVICE}")
    );
}

const ADVICE: &str = "check the cable and the baud rate, and that no other program uses the port";
const IF_SLOW: &str = "a slow line needs a longer --timeout";

#[test]
fn each_retry_says_what_was_seen() {
    let (problem, mut buffer) = (problem(1000, 2, 1), buffer(1000));
    let mut line = SimulatedLine::new(&mut buffer);
    send(&mut line, &problem);
    // `# done` takes 23 bytes, and the `# ready` after it 31.
    let (sent, done) = (line.uart.to_device.carried, line.uart.to_host.carried - 23 - 31);
    // The probe takes 14 bytes, so 14 is N's first digit and 29 the blank after M.
    for (to_device, to_host, seen) in [
        (Some((14, Damage::Flip(1))), None, "the checksum did not match"),
        (Some((29, Damage::Drop)), None, "the device refused what it received"),
        (Some((99, Damage::Replace(0x03))), None, "`# ready` came before any checksum"),
        (None, Some((done + 3, Damage::Drop)), "`# ready` came before any checksum"),
        (None, Some((done, Damage::Drop)), "the unexpected line \"done crc32="),
        (Some((sent - 1, Damage::Drop)), None, "nothing moved for 5 s, after 1 answer; "),
    ] {
        let mut line = SimulatedLine::new(&mut buffer);
        (line.uart.to_device.damage, line.uart.to_host.damage) = (to_device, to_host);
        let (outcome, retries) = send_and_tell(&mut line, &problem);
        assert_eq!(outcome.unwrap(), right_answers(&problem));
        let [retry] = &retries[..] else { panic!("{seen}: {retries:?}") };
        assert!(retry.starts_with(&format!("attempt 1 of 3 failed ({seen}")), "{retry}");
    }
}

#[test]
fn the_last_message_blames_the_line() {
    let (problem, mut buffer) = (problem(1000, 100, 1), buffer(1000));
    let mut line = SimulatedLine::new(&mut buffer);
    line.dies_at = Duration::from_millis(200);
    let (outcome, retries) = send_and_tell(&mut line, &problem);
    assert_eq!(
        retries[0],
        format!(
            "attempt 1 of 3 failed (nothing moved for 5 s, after 0 answers; {IF_SLOW}); sending again"
        )
    );
    assert_eq!(
        outcome.unwrap_err().to_string(),
        format!(
            "the file is good, but the line failed 3 times (the last time, no whole reply came to a test problem; {IF_SLOW}); {ADVICE}"
        )
    );
    assert!(line.now() < bound(&problem));
}

#[test]
fn a_timeout_lets_a_slow_line_finish() {
    let (problem, mut buffer) = (problem(3000, 300, 1), buffer(3000));
    // On the first the system holds 8 s of bytes. On the second a probe's reply takes 2 s.
    for delays in [[2, 0], [0, 20]] {
        let [to_device, to_host] = delays.map(Duration::from_millis);
        let mut retries_with = |timeout| {
            let mut line = SimulatedLine::new(&mut buffer);
            (line.uart.to_device.slower_by, line.uart.to_host.slower_by) = (to_device, to_host);
            line.timeout = timeout;
            let (outcome, retries) = send_and_tell(&mut line, &problem);
            outcome.map(|answers| (answers == right_answers(&problem), retries.len())).ok()
        };
        assert_eq!(retries_with(None), None);
        assert_eq!(retries_with(Some(Duration::from_secs(60))), Some((true, 0)));
    }
}

#[test]
fn a_reply_that_always_comes_late_is_given_the_hint_that_cures_it() {
    let (problem, mut buffer) = (problem(5, 1, 1), buffer(5));
    let mut send_with = |timeout| {
        let mut line = SimulatedLine::new(&mut buffer);
        line.uart.to_host.latency = Duration::from_millis(1400);
        line.timeout = timeout;
        send_and_tell(&mut line, &problem).0
    };
    let message = send_with(None).unwrap_err().to_string();
    assert!(message.contains(&format!("no whole reply came to a test problem; {IF_SLOW}")));
    assert_eq!(send_with(Some(Duration::from_secs(30))).unwrap(), right_answers(&problem));
}

#[test]
fn a_timeout_is_how_long_a_dead_line_is_waited_for() {
    let mut buffer = buffer(5);
    for seconds in [2, 7, 100] {
        let mut line = SimulatedLine::new(&mut buffer);
        (line.dies_at, line.uart.to_host) = (Duration::ZERO, Wire::default());
        line.timeout = Some(Duration::from_secs(seconds));
        assert!(matches!(send_and_tell(&mut line, &problem(5, 1, 1)).0, Err(Fault::NoReply)));
        assert_eq!(line.now().as_secs(), seconds);
    }
}
