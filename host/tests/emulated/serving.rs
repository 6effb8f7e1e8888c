//! Each image serves problems, however it was built.

use std::collections::HashSet;
use std::fs;

use crate::emulator::image::{Board, MICROBIT, MICROBIT_256K, NRF52840_DK, VIRT};
use crate::emulator::qemu;
use crate::emulator::renode::Renode;
use crate::support::{SAMPLE, SAMPLE_ANSWERS, answers, bessie, generate, run, stdout};

#[test]
fn cargo_build_target_works_in_all_twelve_ways() {
    let (input, mut booted) = (generate("--m 3000 --q 200"), HashSet::new());
    for folder in [".", "firmware-example"] {
        for profile in ["debug", "release"] {
            for board in [MICROBIT, NRF52840_DK, VIRT] {
                let image = board.build(folder, profile, &[]);
                if !booted.insert(fs::read(&image.elf).unwrap()) {
                    continue;
                }
                let renode = board.qemu.is_none().then(|| Renode::load(&image));
                let uart = renode.as_ref().map_or_else(|| qemu::start(&image), Renode::start);
                uart.until_ready();
                // The deepest calls are those that word an error.
                uart.type_in(&format!("5 \u{ff11}x \x03{input}"));
                assert!(uart.until_ready().0[0].starts_with("# error line 1: a number was"));
                assert_eq!(uart.solved(), answers(&input), "{} {folder} {profile}", board.name);
                assert!(
                    profile == "debug" || image.flash() <= 22 * 1024,
                    "{} is too large",
                    board.name
                );
            }
        }
    }
}

fn serves(board: Board, released_max_m: u32) {
    let uart = qemu::start(&board.release());
    let (before, max_m) = uart.until_ready();
    assert!(before.is_empty() && max_m >= released_max_m, "{before:?} {max_m}");

    uart.type_in(SAMPLE);
    assert_eq!(uart.solved(), SAMPLE_ANSWERS);

    // Back to back, and the second with the largest deck, as telnet types it.
    let second = generate("--n 1000000000000000000 --m 300 --q 50 --shape cycles-129");
    uart.type_in(&format!("\0{SAMPLE}{}", second.replace('\n', "\r\0")));
    assert_eq!(uart.solved(), SAMPLE_ANSWERS);
    assert_eq!(uart.solved(), answers(&second));

    uart.type_in(&format!("5 3 5\n3\n1\n3\n{SAMPLE}\x03{SAMPLE}"));
    let error = "# error line 4: position 3 is used twice, by P[1] and P[3]; press Ctrl-C";
    assert_eq!(uart.until_ready().0, [error]);
    assert_eq!(uart.solved(), SAMPLE_ANSWERS);

    uart.type_in(&format!("1000000000 {} 1\n\x03", max_m + 1));
    assert!(uart.until_ready().0[0].contains("is too large for a buffer"));

    let largest = generate(&format!("--n 1000000000 --m {max_m} --q 5000"));
    uart.type_in(&largest);
    assert_eq!(uart.solved(), answers(&largest));
}

#[test]
fn the_microbit_serves() {
    serves(MICROBIT, 6818);
}

#[test]
fn the_microbit_with_256_kib_serves() {
    serves(MICROBIT_256K, 111_395);
}

#[test]
fn the_riscv_machine_serves() {
    // With the UART's FIFO turned on, QEMU passes a large input five times as fast.
    let mut board = VIRT;
    let fifo = " -device loader,addr=0x10000002,data=0xc1,data-len=1";
    board.qemu = board.qemu.map(|command| &*[command, fifo].concat().leak());
    serves(board, 100_000);
}

fn send_solves_the_judges_largest_input(port: &str, shape: &str) {
    // An emulator on a busy machine is slower than any baud rate.
    let send = || bessie(&["send", "--port", port, "--timeout", "200"]);
    let refused = run(&mut send(), generate("--m 200000"));
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).ends_with("its limit is 111395\n"));

    let largest = generate(&format!("--shape {shape}"));
    assert_eq!(stdout(&mut send(), &largest), answers(&largest));
    assert_eq!(stdout(&mut send(), SAMPLE), SAMPLE_ANSWERS);
}

#[test]
fn send_reaches_qemu() {
    let (_monitor, port) = qemu::start_on_pty(&MICROBIT_256K.release());
    send_solves_the_judges_largest_input(&port, "cycles-257");
}

#[test]
fn send_reaches_the_dk_which_drives_rts_low() {
    let renode = Renode::load(&NRF52840_DK.release());
    renode.run("start");
    send_solves_the_judges_largest_input(&renode.port, "random");
    let dir_and_out =
        renode.run("sysbus ReadDoubleWord 0x50000514\nsysbus ReadDoubleWord 0x50000504");
    assert_eq!(dir_and_out.iter().map(|bits| bits >> 5 & 1).collect::<Vec<_>>(), [1, 0]);
}
