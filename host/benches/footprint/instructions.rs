//! Cortex-M0 instructions, from `core/instructions`.

use std::process::Stdio;
use std::{array, thread};

use crate::emulator::image::{INSTRUCTIONS, Image};
use crate::emulator::qemu;
use crate::emulator::terminal::Terminal;
use crate::support::{SHAPES, answers, bessie, generate, numbers, run, write_scratch};

/// The buffer of microbit-256k, which gives a stride of 32.
const BUFFER_SIZE: &str = "258048";

const MAX_TO_SOLVE: u64 = 60_000_000;
const MAX_TO_OPEN: u64 = 4_000_000;

/// Each is the worst in some column. The others are counted only for `step_block`.
const IN_FULL: [&str; 4] = ["random", "cycles-1", "cycles-33", "cycles-129"];

pub fn print_table() {
    let (image, shapes) = (INSTRUCTIONS.release(), SHAPES.iter().chain(&["cycles-1", "cycles-33"]));
    // The counts are exact however busy the machine is.
    let rows: Vec<_> = thread::scope(|scope| {
        let counts: Vec<_> = shapes.map(|shape| scope.spawn(|| count(&image, shape))).collect();
        counts.into_iter().map(|count| count.join().unwrap()).collect()
    });
    let worst = array::from_fn(|column| rows.iter().map(|row| row[column]).fold(0, u64::max));
    println!(
        "| Shape | `step_block` | Its longest call | `step` | `Solver::solve` | Slowest query | Opening | Slowest stored query |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, row) in [(SHAPES[0], rows[0]), ("The worst", worst)] {
        println!("| {name} | {} |", row.map(|count| count.to_string()).join(" | "));
    }
}

/// The table's columns, with 0 for what is not counted.
fn count(image: &Image, shape: &str) -> [u64; 7] {
    let input = generate(&format!("--shape {shape}"));
    let uart = start(image, shape, &input);
    // Two `# ready` lines and a `# done`, and a CR for each answer.
    let expected = 2 * 33 + 23 + answers(&input).replace('\n', "\r\n").len() as u64;
    let [in_blocks, longest_call, sent] = next_counts(&uart);
    assert_eq!(sent, expected, "{shape} must be solved to its end");
    assert!(in_blocks <= MAX_TO_SOLVE, "{shape} takes {in_blocks} instructions");
    if !IN_FULL.contains(&shape) {
        return [in_blocks, longest_call, 0, 0, 0, 0, 0];
    }
    let [by_bytes, _, sent] = next_counts(&uart);
    assert_eq!(sent, expected, "{shape} must be solved to its end, a byte at a time");
    let [driver, opening, in_ram, stored, smallest] = next_counts(&uart);
    assert!(opening <= MAX_TO_OPEN, "{shape} takes {opening} instructions to open");
    assert_eq!(in_ram, stored, "storing {shape} changes the cost of a query");
    [in_blocks, longest_call, by_bytes, driver, in_ram, opening, smallest]
}

fn start(image: &Image, shape: &str, input: &str) -> Terminal {
    let index = |args| run(bessie(&["--save-index", "-"]).args::<&[&str], _>(args), input).stdout;
    let mut command = qemu::command(image, "stdio");
    command.args(["-icount", "shift=10,sleep=off"]).stderr(Stdio::null());
    for (megabyte, bytes) in
        (1..).zip([input.into(), index(&["--memory", BUFFER_SIZE]), index(&[])])
    {
        let loaded = [&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat();
        let file = write_scratch(&format!("loaded-{shape}-{megabyte}"), loaded);
        command.arg("-device");
        command.arg(format!("loader,file={file},addr=0x20{megabyte}00000,force-raw=on"));
    }
    qemu::spawn(&mut command)
}

fn next_counts<const N: usize>(uart: &Terminal) -> [u64; N] {
    numbers(&uart.line()).try_into().unwrap()
}
