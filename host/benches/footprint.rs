//! The firmware's flash, RAM, stack and instructions: the tables of docs/firmware.md.
//!
//! It needs what `.ci/install` installs. It fails if a stack or a count is over its limit.

#[path = "../tests/emulated/emulator/mod.rs"]
mod emulator;
#[path = "../tests/support/mod.rs"]
mod support;

use emulator::counts::{Counts, count};
use emulator::debugger::Debugger;
use emulator::image::{
    Board, FROM_FLASH, INSTRUCTIONS, MICROBIT, MICROBIT_256K, NRF52840_DK, VIRT,
};
use emulator::renode::Renode;
use emulator::terminal::Terminal;
use support::{SHAPES, generate};

const PAINT: u8 = 0xa5;
const MAX_STACK: usize = 1536;

fn main() {
    println!(
        "| Image | Flash | RAM without the stack | Stack | Largest M |\n|---|--:|--:|--:|--:|"
    );
    [MICROBIT, MICROBIT_256K, NRF52840_DK, VIRT, FROM_FLASH].into_iter().for_each(memory);

    println!(
        "\n| Shape | `step_block` | Its longest call | `step` | `Solver::solve` | Slowest query | Opening | Slowest stored query |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let image = INSTRUCTIONS.release();
    for shape in SHAPES.into_iter().chain(["cycles-1", "cycles-33"]) {
        let Counts {
            in_blocks,
            longest_step,
            by_bytes,
            driver,
            opening,
            slowest: [query, _, stored],
        } = count(&image, &generate(&format!("--shape {shape}")));
        println!(
            "| {shape} | {in_blocks} | {longest_step} | {by_bytes} | {driver} | {query} | {opening} | {stored} |"
        );
        assert!(in_blocks <= 75_000_000, "{shape} takes too many instructions");
    }
}

fn memory(board: Board) {
    let image = board.release();
    // With no heap, its start is where the statics end.
    let (statics_end, top) = (image.symbol("__sheap"), image.symbol("_stack_start"));
    let (ram, bottom) = (statics_end - image.symbol("__sdata"), top - 2048);
    let (max_m, stack): (_, Vec<_>) = if board.qemu.is_some() {
        let (uart, mut debugger) = Debugger::start(&image);
        (bottom..top).for_each(|address| debugger.write(address, PAINT));
        debugger.resume();
        let max_m = exercise(&uart);
        debugger.stop();
        (max_m, debugger.read(bottom, top - bottom))
    } else {
        let renode = Renode::load(&image);
        renode.run(&format!("python \"for at in range({bottom}, {top}): self.Machine.SystemBus.WriteByte(at, {PAINT})\""));
        let max_m = exercise(&renode.start());
        let stack = renode.run(&format!("sysbus ReadBytes {bottom} {}", top - bottom));
        (max_m, stack.into_iter().map(|byte| byte as u8).collect())
    };
    let used = stack.iter().skip_while(|&&byte| byte == PAINT).count();
    let max_m = if board.name == FROM_FLASH.name { String::new() } else { max_m.to_string() };
    println!("| {} | {} | {ram} | {used} | {max_m} |", board.name, image.flash());
    assert!((1..=MAX_STACK).contains(&used), "{} uses too much stack", board.name);
}

/// Good and bad input. Bytes keep arriving, so interrupts fall inside the build and the messages.
fn exercise(uart: &Terminal) -> u32 {
    let (_, max_m) = uart.until_ready();
    let good = generate("--n 1000000000000000000 --m 5000 --q 500");
    let bad = ["5 3 \u{ff11}x\x1b", "5 3 5 1 1", "5 3 5 1 2 3 99999999999", "9999999 9999999 1"];
    for input in
        bad.map(|text| format!("{text} {:1000}\x03", "")).into_iter().chain([good + "\x03"])
    {
        uart.type_in(&input);
        uart.until_ready();
    }
    max_m
}
