//! The program that answers from a stored index, on the stock micro:bit.

use crate::emulator::image::FROM_FLASH;
use crate::emulator::qemu;
use crate::emulator::terminal::Terminal;
use crate::support::{answers, generate, write_scratch};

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
        assert_eq!(uart.line(), "# ready n=1000000000 m=100000 window=255");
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
