//! Each image's flash, RAM and stack.

use crate::emulator::debugger::Debugger;
use crate::emulator::image::{Board, FROM_FLASH, MICROBIT, MICROBIT_256K, NRF52840_DK, VIRT};
use crate::emulator::renode::Renode;
use crate::emulator::terminal::Terminal;
use crate::support::generate;

const PAINT: u8 = 0xa5;
const MAX_STACK: usize = 1536;

pub fn print_table() {
    println!("| Image | Flash | RAM without the stack | Stack | Largest M |");
    println!("|---|--:|--:|--:|--:|");
    [MICROBIT, MICROBIT_256K, NRF52840_DK, VIRT, FROM_FLASH].into_iter().for_each(print_row);
}

fn print_row(board: Board) {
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
