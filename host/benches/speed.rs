//! Whole processes, timed in turn: the tables of docs/benchmarks.md.
//!
//! It needs Linux, gcc and g++. Name `shapes`, `growth` or `pile` for one table.

#[path = "../tests/support/mod.rs"]
mod support;

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{SHAPES, bessie, generate, peak_kib, repository, scratch, stdout, write_scratch};

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, table) in [("shapes", shapes as fn()), ("growth", growth), ("pile", pile)] {
        if wanted.is_empty() || wanted.iter().any(|arg| arg == name) {
            table();
            println!();
        }
    }
}

/// Each program's median milliseconds. They take turns, so that they share the noise.
fn medians<const N: usize>(programs: &mut [Command; N], input: &str, rounds: usize) -> [f64; N] {
    let path = write_scratch("bench.in", input);
    let mut times = [const { Vec::new() }; N];
    for round in 0..rounds {
        for i in (0..N).map(|turn| (round + turn) % N) {
            let program = programs[i].stdin(File::open(&path).unwrap()).stdout(Stdio::null());
            // Cargo's library path would make every loader search its folders.
            program.env_remove("LD_LIBRARY_PATH").stderr(Stdio::inherit());
            let start = Instant::now();
            assert!(program.status().unwrap().success());
            times[i].push(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

fn compile(compiler: &str, source: &str, flags: &[&str], name: &str) -> Command {
    let source = repository().join("host/benches/baselines").join(source);
    stdout(
        Command::new(compiler).arg("-O2").args(flags).arg(source).arg("-o").arg(scratch(name)),
        "",
    );
    Command::new(scratch(name))
}

fn shapes() {
    let mut programs = [
        bessie(&[]),
        compile("g++", "contest.cpp", &["-DFAST_IO"], "fast-io"),
        compile("g++", "contest.cpp", &[], "scanf"),
        compile("gcc", "floor.c", &[], "floor"),
    ];
    println!(
        "| Shape | bessie, ms | `FAST_IO`, ms | scanf, ms | Floor, ms | Against `FAST_IO` | Against scanf | Peak, KiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for shape in SHAPES {
        let input = generate(&format!("--shape {shape}"));
        let outputs: Vec<_> =
            programs[..3].iter_mut().map(|program| stdout(program, &input)).collect();
        assert!(outputs.iter().all(|output| *output == outputs[0]), "they disagree on {shape}");
        let [ours, fast_io, scanf, floor] = medians(&mut programs, &input, 401);
        println!(
            "| {shape} | {ours:.2} | {fast_io:.2} | {scanf:.2} | {floor:.2} | {:.2}× | {:.2}× | {} |",
            fast_io / ours,
            scanf / ours,
            peak_kib(&mut bessie(&[]), &input, 5000),
        );
    }
}

fn growth() {
    println!("| M | Q | Random shape, ms | ns a number | Peak, KiB | Peak on any shape, KiB |");
    println!("|--:|--:|--:|--:|--:|--:|");
    for m in [100_000, 1_000_000, 10_000_000] {
        for q in [5000, 5_000_000] {
            let input = |shape| generate(&format!("--m {m} --q {q} --shape {shape}"));
            let [time] = medians(
                &mut [bessie(&[])],
                &input("random"),
                if m + q < 2_000_000 { 51 } else { 5 },
            );
            let peaks = SHAPES.map(|shape| peak_kib(&mut bessie(&[]), &input(shape), q));
            let (each, worst) = (time * 1e6 / (m + q) as f64, peaks.iter().max().unwrap());
            println!("| {m} | {q} | {time:.1} | {each:.0} | {} | {worst} |", peaks[0]);
        }
    }
}

fn pile() {
    let input = generate("--n 100000000");
    let mut seq = Command::new("seq");
    seq.arg("100000000");
    let [ours, seq] = medians(&mut [bessie(&["pile"]), seq], &input, 5);
    // Short of the end by more than a pipe holds.
    let peak = peak_kib(&mut bessie(&["pile"]), &input, 99_900_000);
    println!("| `bessie pile`, ms | `seq`, ms | Ratio | Peak, KiB |\n|--:|--:|--:|--:|");
    println!("| {ours:.0} | {seq:.0} | {:.2} | {peak} |", ours / seq);
}
