//! Each image's flash, RAM and stack.

use crate::emulator::debugger::Debugger;
use crate::emulator::image::Board;
use crate::emulator::renode::Renode;
use crate::emulator::terminal::Terminal;
use crate::support::generate;
use crate::{limits, over_limits};

/// The top of the stack is filled with this before the start, to show how far it is used.
const PAINT: u8 = 0xa5;
const PAINTED_SIZE: u32 = 2048;

/// In bytes, but for M.
pub struct Sizes {
    pub flash: u64,
    pub ram: u64,
    pub stack: u64,
    /// from_flash takes no shuffle over the line.
    pub largest_m: Option<u32>,
}

impl Sizes {
    fn in_bytes(&self) -> [(&'static str, u64); 3] {
        [("flash", self.flash), ("RAM", self.ram), ("the stack", self.stack)]
    }
}

/// Gives a message for each figure that is past its limit.
pub fn print_table() -> Vec<String> {
    println!("| Image | Flash | RAM without the stack | Stack | Largest M |");
    println!("|---|--:|--:|--:|--:|");
    let mut faults = Vec::new();
    for (board, limit) in limits::IMAGES {
        let sizes @ Sizes { flash, ram, stack, largest_m } = measure(board);
        let shown_m = largest_m.map(|m| m.to_string()).unwrap_or_default();
        println!("| {} | {flash} | {ram} | {stack} | {shown_m} |", board.name);

        faults.extend(over_limits(board.name, &sizes.in_bytes(), &limit.in_bytes()));
        if largest_m < limit.largest_m {
            faults.push(format!("{}: the largest M has fallen to {shown_m}", board.name));
        }
    }
    faults
}

fn measure(board: Board) -> Sizes {
    let image = board.release();
    // With no heap, its start is where the statics end.
    let ram = image.symbol("__sheap") - image.symbol("__sdata");
    let top = image.symbol("_stack_start");
    let bottom = top - PAINTED_SIZE;

    let (largest_m, painted) = if board.qemu.is_some() {
        let (uart, mut debugger) = Debugger::start(&image);
        for address in bottom..top {
            debugger.write(address, PAINT);
        }
        debugger.resume();
        let largest_m = exercise(&uart);
        debugger.stop();
        (largest_m, debugger.read(bottom, PAINTED_SIZE))
    } else {
        let renode = Renode::load(&image);
        let paint = format!("self.Machine.SystemBus.WriteByte(at, {PAINT})");
        renode.run(&format!("python \"for at in range({bottom}, {top}): {paint}\""));
        let largest_m = exercise(&renode.start());
        let bytes = renode.run(&format!("sysbus ReadBytes {bottom} {PAINTED_SIZE}"));
        (largest_m, bytes.into_iter().map(|byte| byte as u8).collect())
    };
    let stack = painted.iter().skip_while(|&&byte| byte == PAINT).count();
    assert!(stack > 0, "the stack of {} is not where it was painted", board.name);

    Sizes { flash: image.flash().into(), ram: ram.into(), stack: stack as u64, largest_m }
}

/// Sends good and bad input, and gives the largest M if the image states one. Bytes keep arriving, so
/// interrupts can fall inside the build and the messages.
fn exercise(uart: &Terminal) -> Option<u32> {
    let ready = uart.line();
    let max_m = ready.split(' ').find_map(|field| field.strip_prefix("max-m=")?.parse().ok());
    let good = generate("--n 1000000000000000000 --m 5000 --q 500");
    let bad = ["5 3 \u{ff11}x\x1b", "5 3 5 1 1", "5 3 5 1 2 3 99999999999", "9999999 9999999 1"];
    let bad_with_blanks = bad.map(|text| text.to_owned() + &" ".repeat(1001));
    for input in bad_with_blanks.into_iter().chain([good]) {
        uart.type_in(&format!("{input}\x03"));
        uart.until_ready();
    }
    max_m
}
