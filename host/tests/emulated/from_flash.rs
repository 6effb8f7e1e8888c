//! The program that answers from a stored index, on the stock micro:bit.

use crate::emulator::image::{FROM_FLASH, run_as_told};
use crate::emulator::qemu;
use crate::emulator::terminal::Terminal;
use crate::support::*;

fn assert_answers(uart: &Terminal, input: &str) {
    let queries: String = input.split_inclusive('\n').skip(100_001).collect();
    // Half of them as telnet types them.
    uart.type_in(&format!("\0{}\x03", queries.replacen('\n', "\r\0", 2500)));
    let (given, _) = uart.until_ready();
    assert!(given.len() == 5000 && given.join("\n") + "\n" == answers(input));
}

#[test]
fn it_answers_for_the_shuffle_that_its_build_makes() {
    let destinations = (1..=100_000).map(|i| format!("{}\n", i * 7919 % 100_000 + 1));
    let random = generate("");
    let (header, queries) =
        (random.split_inclusive('\n').take(1), random.split_inclusive('\n').skip(100_001));
    let input = header.collect::<String>()
        + &destinations.collect::<String>()
        + &queries.collect::<String>();
    for profile in ["debug", "release"] {
        let uart = qemu::start(&FROM_FLASH.build(".", profile, &[]));
        assert!(uart.line().starts_with("# ready n=1000000000 m=100000 window=255 crc32="));
        assert_answers(&uart, &input);
    }
}

#[test]
fn it_answers_for_the_largest_index_and_names_bad_queries() {
    let input = generate("--shape cycles-129");
    let file = write_scratch("from-flash.in", &input);
    let uart =
        qemu::start(&FROM_FLASH.build("firmware-example", "release", &[("BESSIE_SHUFFLE", &file)]));
    uart.until_ready();
    for (typed, cause) in [
        ("0 1 ", "the position is 0; positions run from 1 to 1000000000"),
        ("\n999999999999999999991 ", "line 2: a number is too large"),
        ("1x 1 ", "line 1: a number was expected"),
    ] {
        uart.type_in(&format!("{typed}\x03"));
        let (lines, _) = uart.until_ready();
        assert!(lines.len() == 1 && lines[0].starts_with(&format!("# error {cause}")), "{lines:?}");
    }
    assert_answers(&uart, &input);
}

#[test]
fn the_manuals_trip_gives_the_same_checksum_and_cards_on_both_sides() {
    let (page, folder) = ("docs/stored-index.md", empty_folder("trip"));
    let transcript = blocks(page, "console").concat();
    let commands: Vec<_> = transcript.lines().filter_map(|line| line.strip_prefix("$ ")).collect();
    let on_the_desktop = shown(&commands.join("\n"), &folder);
    let (fields, cards) = on_the_desktop.split_once('\n').unwrap();

    let recipe = blocks(page, "sh").remove(0).replace("$PWD", folder.to_str().unwrap());
    let (uart, ready) = run_as_told(&recipe);
    assert_eq!(ready.rsplit_once(" crc32=").unwrap().1, fields.rsplit_once(" crc32=").unwrap().1);
    assert!(std::fs::read_to_string(repository().join(page)).unwrap().contains(&ready));
    uart.type_in("1 2\r");
    assert_eq!(format!("{}\n{}\n", uart.line(), uart.line()), cards);
}

#[test]
fn it_deals_the_problems_n_and_send_knows_it_for_what_it_is() {
    let file = write_scratch("from-flash-sample.in", SAMPLE);
    let image = FROM_FLASH.build(".", "release", &[("BESSIE_SHUFFLE", &file)]);
    let uart = qemu::start(&image);
    assert_eq!(uart.line(), "# ready n=5 m=3 window=255 crc32=bd689160");
    uart.type_in("1\r");
    assert_eq!(uart.line(), "4");

    let (_monitor, port) = qemu::start_on_pty(&image);
    let refused = run(&mut bessie(&["send", "--port", &port, "--timeout", "200"]), SAMPLE);
    let message = String::from_utf8(refused.stderr).unwrap();
    assert!(message.lines().count() == 1 && message.contains("takes only positions"), "{message}");
    assert_eq!(refused.status.code(), Some(1));
}

#[test]
fn a_shuffle_that_cannot_be_used_is_named() {
    let bad = write_scratch("from-flash-bad.in", "5 3 0\n3 3");
    for (file, cause) in [("/absent", "cannot read: "), (&bad, "line 2: position 3 is used twice")]
    {
        let said = FROM_FLASH.refusal(&[("BESSIE_SHUFFLE", file)]);
        assert!(said.contains(&format!("BESSIE_SHUFFLE: {file}: {cause}")), "{said}");
    }
}
