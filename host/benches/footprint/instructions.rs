//! Cortex-M0 instructions, from `core/instructions`.

use std::process::Stdio;
use std::thread;

use crate::emulator::image::{INSTRUCTIONS, Image};
use crate::emulator::qemu;
use crate::emulator::terminal::Terminal;
use crate::support::{SHAPES, answers, bessie, generate, numbers, run, write_scratch};
use crate::{limits, over_limits};

/// The buffer of microbit-256k, which gives a stride of 32.
const BUFFER_SIZE: &str = "258048";

/// Each is the worst in some column. The other shapes are counted only for `step_block`.
const IN_FULL: [&str; 4] = ["random", "cycles-1", "cycles-33", "cycles-129"];

/// A row of the table.
#[derive(Clone, Copy)]
pub struct Counts {
    pub step_block: u64,
    pub longest_call: u64,
    pub step: u64,
    pub solve: u64,
    pub slowest_query: u64,
    pub opening: u64,
    pub slowest_stored_query: u64,
}

impl Counts {
    fn columns(self) -> [(&'static str, u64); 7] {
        [
            ("`step_block`", self.step_block),
            ("Its longest call", self.longest_call),
            ("`step`", self.step),
            ("`Solver::solve`", self.solve),
            ("Slowest query", self.slowest_query),
            ("Opening", self.opening),
            ("Slowest stored query", self.slowest_stored_query),
        ]
    }

    fn worst_of_each(self, other: Self) -> Self {
        Self {
            step_block: self.step_block.max(other.step_block),
            longest_call: self.longest_call.max(other.longest_call),
            step: self.step.max(other.step),
            solve: self.solve.max(other.solve),
            slowest_query: self.slowest_query.max(other.slowest_query),
            opening: self.opening.max(other.opening),
            slowest_stored_query: self.slowest_stored_query.max(other.slowest_stored_query),
        }
    }
}

/// The instructions in which a `Server` solves one problem.
struct Serving {
    total: u64,
    longest_call: u64,
}

/// Gives a message for each figure that is over its limit.
pub fn print_table() -> Vec<String> {
    let image = INSTRUCTIONS.release();
    let in_full = side_by_side(&IN_FULL, |shape| Run::start(&image, shape).count_in_full());
    let other_shapes: Vec<_> = SHAPES.into_iter().filter(|it| !IN_FULL.contains(it)).collect();
    let others = side_by_side(&other_shapes, |shape| Run::start(&image, shape).next_serving());

    let random = in_full[IN_FULL.iter().position(|&shape| shape == "random").unwrap()];
    let mut worst = in_full.into_iter().fold(random, Counts::worst_of_each);
    for serving in others {
        worst.step_block = worst.step_block.max(serving.total);
        worst.longest_call = worst.longest_call.max(serving.longest_call);
    }

    println!("| Shape | {} |", random.columns().map(|(heading, _)| heading).join(" | "));
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut faults = Vec::new();
    for (row, counts, limit) in
        [("random", random, limits::RANDOM_SHAPE), ("The worst", worst, limits::WORST_SHAPE)]
    {
        println!("| {row} | {} |", counts.columns().map(|(_, it)| it.to_string()).join(" | "));
        faults.extend(over_limits(row, &counts.columns(), &limit.columns()));
    }
    faults
}

/// The counts are exact however busy the machine is.
fn side_by_side<T: Send>(shapes: &[&str], count: impl Fn(&str) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let threads: Vec<_> = shapes.iter().map(|shape| scope.spawn(|| count(shape))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// The counting program, at work on the judge's largest input of one shape.
struct Run {
    uart: Terminal,
    /// What a server sends if it solves the problem to its end.
    bytes_to_send: u64,
}

impl Run {
    fn start(image: &Image, shape: &str) -> Self {
        let input = generate(&format!("--shape {shape}"));
        let index = |flags: &[&str]| run(bessie(&["--save-index", "-"]).args(flags), &input).stdout;
        let to_load = [input.clone().into_bytes(), index(&["--memory", BUFFER_SIZE]), index(&[])];

        let mut command = qemu::command(image, "stdio");
        command.args(["-icount", "shift=10,sleep=off"]).stderr(Stdio::null());
        for (megabyte, bytes) in (1..).zip(to_load) {
            let with_length = [&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat();
            let file = write_scratch(&format!("loaded-{shape}-{megabyte}"), with_length);
            command.arg("-device");
            command.arg(format!("loader,file={file},addr=0x20{megabyte}00000,force-raw=on"));
        }

        let ready = "# ready max-m=111395 window=255\n";
        let replies = [ready, &answers(&input), "# done crc32=01234567\n", ready].concat();
        let bytes_to_send = replies.replace('\n', "\r\n").len() as u64;
        Self { uart: qemu::spawn(&mut command), bytes_to_send }
    }

    /// The program serves the problem in blocks first, and then a byte at a time.
    fn next_serving(&self) -> Serving {
        let [total, longest_call, sent] = self.next_counts();
        assert_eq!(sent, self.bytes_to_send, "the problem must be solved to its end");
        Serving { total, longest_call }
    }

    fn count_in_full(&self) -> Counts {
        let in_blocks = self.next_serving();
        let by_bytes = self.next_serving();
        let [solve, opening, query_in_ram, query_stored, query_smallest] = self.next_counts();
        assert_eq!(query_in_ram, query_stored, "storing an index changes the cost of a query");
        Counts {
            step_block: in_blocks.total,
            longest_call: in_blocks.longest_call,
            step: by_bytes.total,
            solve,
            slowest_query: query_in_ram,
            opening,
            slowest_stored_query: query_smallest,
        }
    }

    fn next_counts<const N: usize>(&self) -> [u64; N] {
        numbers(&self.uart.line()).try_into().unwrap()
    }
}
