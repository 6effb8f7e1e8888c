//! The firmware in QEMU: `cargo test --test qemu`, after `.ci/install`.

mod emulator;
#[path = "../support/mod.rs"]
mod support;

use std::process::Command;

use emulator::debugger::Debugger;
use emulator::{Image, MICROBIT, MICROBIT_256K, Machine, VIRT};
use support::{SAMPLE, SAMPLE_ANSWERS, answers, bessie, generate, run, stdout};

/// The next problem's answers, as the host prints them.
fn solved(machine: &Machine) -> String {
    let (mut lines, _) = machine.until_ready();
    assert!(lines.pop().is_some_and(|line| line.starts_with("# done crc32=")), "{lines:?}");
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn serves(image: &Image, at_least: u32) {
    let machine = Machine::start(image, "stdio", &[]);
    let (before, max_m) = machine.until_ready();
    assert!(before.is_empty() && max_m >= at_least, "{before:?} {max_m}");

    machine.type_in(SAMPLE);
    assert_eq!(solved(&machine), SAMPLE_ANSWERS);

    // Back to back, and the second with the largest deck, as a terminal types it.
    let second = generate("--n 1000000000000000000 --m 300 --q 50 --shape cycles-129");
    machine.type_in(&format!("\0{SAMPLE}{}", second.replace('\n', "\r")));
    assert_eq!(solved(&machine), SAMPLE_ANSWERS);
    assert_eq!(solved(&machine), answers(&second));

    machine.type_in(&format!("5 3 5\n3\n1\n3\n{SAMPLE}\x03{SAMPLE}"));
    let error = "# error line 4: position 3 is used twice, by P[1] and P[3]; press Ctrl-C";
    assert_eq!(machine.until_ready().0, [error]);
    assert_eq!(solved(&machine), SAMPLE_ANSWERS);

    machine.type_in(&format!("1000000000 {} 1\n\x03", max_m + 1));
    assert!(machine.until_ready().0[0].contains("is too large for a buffer"));

    let largest = generate(&format!("--n 1000000000 --m {max_m} --q 5000"));
    machine.type_in(&largest);
    assert_eq!(solved(&machine), answers(&largest));
}

#[test]
fn the_microbit_serves() {
    serves(&MICROBIT, 5000);
}

#[test]
fn the_microbit_with_256_kib_serves() {
    serves(&MICROBIT_256K, 100_000);
}

#[test]
fn the_riscv_machine_serves() {
    serves(&VIRT, 100_000);
}

#[test]
fn send_solves_the_judges_largest_input_on_a_pty() {
    let machine = Machine::start(&MICROBIT_256K, "pty", &[]);
    let announcement = machine.line();
    let port = announcement.split(' ').find(|word| word.starts_with("/dev/")).unwrap();
    let send = || bessie(&["send", "--port", port]);

    let refused = run(&mut send(), generate("--m 200000"));
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("too large for this device"));

    let largest = generate("--shape cycles-257");
    assert_eq!(stdout(&mut send(), &largest), answers(&largest));
    assert_eq!(stdout(&mut send(), SAMPLE), SAMPLE_ANSWERS);
}

#[test]
fn the_log_decodes_and_never_blocks() {
    let (machine, mut debugger) = Debugger::start(&MICROBIT);
    debugger.resume();
    machine.type_in(&format!("{SAMPLE}5 3\x033 5 1\n\x03"));
    (0..4).for_each(|_| drop(machine.until_ready()));
    debugger.stop();

    // The up channel follows RTT's header: name, buffer, size, write, read and flags.
    let channel = MICROBIT.symbol("_SEGGER_RTT") + 24;
    let (buffer, written) = (debugger.read_word(channel + 4), debugger.read_word(channel + 12));
    let mut decoder = Command::new("defmt-print");
    decoder.args(["--log-format", "{L} {s}", "-e"]).arg(MICROBIT.elf());
    let log = stdout(&mut decoder, debugger.read(buffer, written));
    let entries: Vec<_> = log.lines().map(|line| line.split_once(' ').unwrap().1.trim()).collect();
    let refusal = "refused: Error { kind: DeckTooSmall { n: 3, m: 5 }, line: Some(1) }";
    assert_eq!(entries, ["begun: Header { n: 5, m: 3, q: 5 }", "solved", "abandoned", refusal]);

    // A probe asks for blocking mode and goes away. Then the log fills several times.
    debugger.write(channel + 20, 2);
    debugger.resume();
    for _ in 0..300 {
        machine.type_in(SAMPLE);
        assert_eq!(solved(&machine), SAMPLE_ANSWERS);
    }
}
