//! A bad line, a full stack, a wild jump, a panic and a full log.

use std::process::Command;

use crate::emulator::debugger::{Debugger, PC, RISC_V_PC, SP};
use crate::emulator::image::{Image, MICROBIT, NRF52840_DK, VIRT};
use crate::emulator::renode::Renode;
use crate::support::{SAMPLE, SAMPLE_ANSWERS, stdout};

#[test]
fn the_dk_names_a_uart_fault_and_recovers() {
    const OVERRUN: u32 = 1;
    const FRAMING: u32 = 4;
    const BREAK: u32 = 8;
    // Each byte that is typed, with what ERRORSRC reads as for it.
    let with = |text: &str, at, errors| -> Vec<_> {
        text.chars().enumerate().map(|(i, c)| (c, if i == at { errors } else { 0 })).collect()
    };
    let cut_off = format!("{SAMPLE}\x03");
    let typed = [
        // A line held low at power-up.
        with("\0", 0, FRAMING),
        with(SAMPLE, 0, BREAK),
        with(&cut_off, 14, OVERRUN),
        with(&cut_off, 8, FRAMING),
        with(SAMPLE, 0, 0),
    ];
    let (text, errors): (String, Vec<_>) = typed.concat().into_iter().unzip();

    let renode = Renode::load(&NRF52840_DK.release());
    let hook =
        format!("if offset == 0x480: value = globals().setdefault('due', {errors:?}).pop(0)");
    renode.run(&format!("sysbus SetHookAfterPeripheralRead sysbus.uart0 \"{hook}\""));
    let uart = renode.start();
    uart.until_ready();
    uart.type_in(&text);
    assert_eq!(uart.solved(), SAMPLE_ANSWERS);
    let overrun = "# error line 6: bytes were lost (UART overrun); press Ctrl-C";
    assert_eq!(uart.until_ready().0, ["4", overrun]);
    let framing = "# error line 3: a byte was damaged (UART framing error); press Ctrl-C";
    assert_eq!(uart.until_ready().0, [framing]);
    assert_eq!(uart.solved(), SAMPLE_ANSWERS);
}

#[test]
fn a_stack_overflow_damages_no_data_and_gives_no_answer() {
    let image = MICROBIT.release();
    let [bottom, data, data_end] =
        ["_stack_end", "__sdata", "__euninit"].map(|name| image.symbol(name));
    // With more and more room, until the overflow comes in the middle of the problem.
    for room in (0..).step_by(64) {
        let (uart, mut debugger) = Debugger::start(&image);
        debugger.set(SP, bottom + room);
        uart.type_in(SAMPLE);
        debugger.watch_stores(true, bottom - 1024, bottom);
        assert!(debugger.run().is_some_and(|reason| reason.contains("watch")), "{room}");

        // The first store past the stack is next. None may reach the data before the fault.
        debugger.watch_stores(false, bottom - 1024, bottom);
        debugger.watch_stores(true, data, data_end);
        debugger.set_breakpoint(true, image.symbol("HardFault"));
        // QEMU ends at a lockup, where the chip would reset.
        let reason = debugger.run();
        assert!(
            reason.as_ref().is_none_or(|reason| !reason.contains("watch")),
            "{room}: {reason:?}"
        );
        if reason.is_some() {
            debugger.kill();
        }
        let lines: Vec<_> = uart.lines.iter().collect();
        assert!(lines.iter().all(|line| line.starts_with('#')), "{room}: {lines:?}");
        if !lines.is_empty() {
            break;
        }
    }
}

#[test]
fn a_wild_jump_resets_the_board() {
    for (board, pc, nowhere) in [(MICROBIT, PC, 0x3000_0000), (VIRT, RISC_V_PC, 0)] {
        let (uart, mut debugger) = Debugger::start(&board.release());
        debugger.resume();
        uart.until_ready();
        debugger.stop();
        debugger.set(pc, nowhere);
        debugger.resume();
        // It wakes the processor, and is lost or ignored.
        uart.type_in("\0");
        assert_eq!(uart.until_ready().0, [""; 0]);
        uart.type_in(SAMPLE);
        assert_eq!(uart.solved(), SAMPLE_ANSWERS);
    }
}

#[test]
fn a_panic_stays_in_the_log_for_a_while_and_then_resets_the_board() {
    /// Arm's AIRCR.
    const RESET_REGISTER: u32 = 0xe000_ed0c;

    let image = MICROBIT.release();
    let (uart, mut debugger) = Debugger::start(&image);
    // Any later, the processor might be asleep, and a step would then never end.
    debugger.run_to(image.symbol("main"));
    debugger.set(PC, image.symbol("__rustc::rust_begin_unwind") & !1);
    // Logging takes under a thousand instructions. The log alone would not show an early reset,
    // since start-up takes longer than this to reach it.
    debugger.watch_stores(true, RESET_REGISTER, RESET_REGISTER + 4);
    for step in 0..3000 {
        assert!(!debugger.step().contains("watch"), "it resets after {step} instructions");
    }
    debugger.watch_stores(false, RESET_REGISTER, RESET_REGISTER + 4);
    assert_eq!(read_log(&image, &mut debugger), "mod.rs panicked\n");
    debugger.resume();
    assert_eq!(uart.until_ready().0, [""; 0]);
}

/// It follows RTT's header, and has a word each for name, buffer, size, write, read and flags.
fn log_channel(image: &Image) -> u32 {
    image.symbol("_SEGGER_RTT") + 24
}

/// Each entry with its file.
fn read_log(image: &Image, debugger: &mut Debugger) -> String {
    let buffer = debugger.read_word(log_channel(image) + 4);
    let written = debugger.read_word(log_channel(image) + 12);
    let mut decoder = Command::new("defmt-print");
    decoder.args(["--log-format", "{f} {s}", "-e"]).arg(&image.elf);
    stdout(&mut decoder, debugger.read(buffer, written))
}

#[test]
fn the_log_decodes_with_its_places_and_never_blocks() {
    let image = MICROBIT.release();
    let (uart, mut debugger) = Debugger::start(&image);
    debugger.resume();
    uart.type_in(&format!("{SAMPLE}5 3\x033 5 1\n\x03x2 \x03{:x<30} \x03", "\x1b"));
    (0..6).for_each(|_| drop(uart.until_ready()));
    debugger.stop();

    let expected = [
        "main.rs begun: Header { n: 5, m: 3, q: 5 }",
        "main.rs solved",
        "main.rs abandoned",
        "main.rs refused: Error { kind: DeckTooSmall { n: 3, m: 5 }, line: Some(1) }",
        r#"main.rs refused: Error { kind: NotANumber { found: b"x2" }, line: Some(1) }"#,
        r#"main.rs refused: Error { kind: NotANumber { found: b"\x1bxxxxxxxxxxxxxxxxxxxxxxx"... }, line: Some(1) }"#,
    ];
    assert_eq!(Vec::from_iter(read_log(&image, &mut debugger).lines()), expected);

    // A probe asks for blocking mode and goes away. Then the log fills several times.
    debugger.write(log_channel(&image) + 20, 2);
    debugger.resume();
    for _ in 0..300 {
        uart.type_in(SAMPLE);
        assert_eq!(uart.solved(), SAMPLE_ANSWERS);
    }
}
