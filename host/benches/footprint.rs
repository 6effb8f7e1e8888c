//! The firmware's flash, RAM, stack and instructions: the tables of docs/firmware.md.
//!
//! It needs what `.ci/install` installs.

#[path = "../tests/emulated/emulator/mod.rs"]
mod emulator;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::Command;

use emulator::debugger::Debugger;
use emulator::{Image, MICROBIT, MICROBIT_256K, NRF52840_DK, VIRT};
use support::{SHAPES, answers, generate, numbers, stdout};

const PAINT: u8 = 0xa5;
const M: usize = 100_000;

fn main() {
    println!(
        "| Image | Flash | RAM without the stack | Stack | Largest M |\n|---|--:|--:|--:|--:|"
    );
    [&MICROBIT, &MICROBIT_256K, &NRF52840_DK, &VIRT].into_iter().for_each(memory);
    println!("\n| Shape | An input byte | A card built | The slowest query |\n|---|--:|--:|--:|");
    SHAPES.into_iter().chain(["cycles-1", "cycles-33"]).for_each(instructions);
}

fn memory(image: &Image) {
    let sizes = stdout(Command::new("size").arg(image.elf()), "");
    let text_and_data = sizes.lines().nth(1).unwrap().split_whitespace().take(2);
    let flash: u32 = text_and_data.map(|size| size.parse::<u32>().unwrap()).sum();
    // With no heap, its start is where the statics end and the stack may reach.
    let (bottom, top) = (image.symbol(" __sheap"), image.symbol(" _stack_start"));
    let ram = bottom & 0x00ff_ffff;
    if image.qemu.is_none() {
        return println!("| {} | {flash} | {ram} | not run | |", image.name);
    }

    let (machine, mut debugger) = Debugger::start(image);
    (bottom..top).for_each(|address| debugger.write(address, PAINT));
    debugger.resume();
    let (_, max_m) = machine.until_ready();
    // Bytes keep arriving, so interrupts fall inside the build and the messages.
    let good = generate("--n 1000000000000000000 --m 5000 --q 500");
    let bad = ["5 3 \u{ff11}x\x1b", "5 3 5 1 1", "5 3 5 1 2 3 99999999999", "9999999 9999999 1"];
    for input in bad.map(|text| format!("{text} {:1000}\x03", "")).into_iter().chain([good]) {
        machine.type_in(&input);
        machine.until_ready();
    }
    debugger.stop();
    let stack = debugger.read(bottom, top - bottom);
    let used = stack.iter().skip_while(|&&byte| byte == PAINT).count();
    println!("| {} | {flash} | {ram} | {used} | {max_m} |", image.name);
}

/// Counts from a function's entry to its return, with no input arriving meanwhile.
fn instructions(shape: &str) {
    let image = &MICROBIT_256K;
    let (build, query) = (image.symbol("Index::build"), image.symbol("Pile::trace_back"));
    let (machine, mut debugger) = Debugger::start(image);
    let mut call = |function| {
        let entered = debugger.run_to(function);
        let caller = debugger.return_address();
        (entered, debugger.run_to(caller) - entered)
    };

    let input = generate(&format!("--m {M} --shape {shape}"));
    let lines: Vec<_> = input.split_inclusive('\n').collect();
    let start = lines[..=M].concat();
    machine.type_in(&start);
    let (reading, building) = call(build);
    let costs = lines[M + 1..].iter().map(|line| {
        machine.type_in(line);
        call(query).1
    });
    let slowest = costs.max().unwrap();

    debugger.resume();
    machine.until_ready();
    let (mut given, _) = machine.until_ready();
    given.pop();
    assert_eq!(numbers(&given.join(" ")), numbers(&answers(&input)));
    let (per_byte, per_card) = (reading / start.len() as u64, building.div_ceil(M as u64));
    println!("| {shape} | {per_byte} | {per_card} | {slowest} |");
}
