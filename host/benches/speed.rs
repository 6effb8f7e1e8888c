//! Whole processes, timed in turn: the tables of docs/benchmarks.md.
//!
//! It needs Linux, gcc, g++ and GNU time. Name `shapes`, `growth`, `untidy`, `index` or
//! `pile` for one table, or give the path of another `bessie` to compare with it.

#[path = "../tests/support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{BESSIE, SHAPES, bessie, generate, repository, scratch, stdout, write_scratch};

/// M and Q beyond the judge's.
const SIZES: [(usize, usize); 5] = [
    (1_000_000, 5000),
    (10_000_000, 5000),
    (100_000, 5_000_000),
    (1_000_000, 5_000_000),
    (10_000_000, 5_000_000),
];

fn main() {
    let mut wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if wanted.is_empty() {
        wanted = ["shapes", "growth", "untidy", "index", "pile"].map(String::from).into();
    }
    for name in wanted {
        match &*name {
            "shapes" => shapes(),
            "growth" => growth(),
            "untidy" => untidy(),
            "index" => index(),
            "pile" => pile(),
            path => against(path),
        }
        println!();
    }
}

fn medians<const N: usize>(programs: &mut [Command; N], input: &str, rounds: usize) -> [f64; N] {
    sorted_times(programs, input, rounds).map(|times| times[rounds / 2])
}

/// For small differences, which a busy machine would drown in a median.
fn best_times<const N: usize>(programs: &mut [Command; N], input: &str, rounds: usize) -> [f64; N] {
    sorted_times(programs, input, rounds).map(|times| times[0])
}

/// Each program's milliseconds. They take turns, so that they share the noise.
fn sorted_times<const N: usize>(
    programs: &mut [Command; N],
    input: &str,
    rounds: usize,
) -> [Vec<f64>; N] {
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
        times
    })
}

/// As many rounds as keep a row to some seconds.
fn rounds_for(m: usize, q: usize) -> usize {
    const NUMBERS_PER_ROW: usize = 50_000_000;

    let rounds = (NUMBERS_PER_ROW / (m + q)).clamp(5, 401);
    // An odd count has a middle.
    if rounds.is_multiple_of(2) { rounds + 1 } else { rounds }
}

fn peak_kib(program: &Command, input: &str) -> u64 {
    let mut time = Command::new("time");
    time.args(["-f", "%M"]).arg(program.get_program()).args(program.get_args());
    let input = File::open(write_scratch("bench.in", input)).unwrap();
    let output = time.stdin(input).stdout(Stdio::null()).output().expect("GNU time");
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap().trim().parse().unwrap()
}

fn assert_agree(programs: &mut [Command], input: &str) {
    let outputs: Vec<_> = programs.iter_mut().map(|program| stdout(program, input)).collect();
    assert!(outputs.iter().all(|output| *output == outputs[0]), "they disagree on {:.40}", input);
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
        assert_agree(&mut programs[..3], &input);
        let [ours, fast_io, scanf, floor] = medians(&mut programs, &input, 401);
        println!(
            "| {shape} | {ours:.2} | {fast_io:.2} | {scanf:.2} | {floor:.2} | {:.2}× | {:.2}× | {} |",
            fast_io / ours,
            scanf / ours,
            peak_kib(&programs[0], &input),
        );
    }
}

fn growth() {
    let rival = compile("g++", "contest.cpp", &["-DFAST_IO", "-DMAX_M=10000000"], "fast-io-large");
    let mut programs = [bessie(&[]), rival];
    println!(
        "| M | Q | bessie, ms | `FAST_IO`, ms | Against `FAST_IO` | Peak, KiB | On any shape | `FAST_IO`'s peak |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (m, q) in SIZES {
        let input = |shape| generate(&format!("--m {m} --q {q} --shape {shape}"));
        let random = input("random");
        assert_agree(&mut programs, &random);
        let [ours, theirs] = medians(&mut programs, &random, rounds_for(m, q));
        let [peak, their_peak] = programs.each_ref().map(|program| peak_kib(program, &random));
        // Cycles one past the stride take the most waypoints.
        let others = ["cycles-5", "cycles-17"].map(|shape| peak_kib(&programs[0], &input(shape)));
        let worst = others.into_iter().fold(peak, u64::max);
        println!(
            "| {m} | {q} | {ours:.1} | {theirs:.1} | {:.2}× | {peak} | {worst} | {their_peak} |",
            theirs / ours
        );
    }
}

/// What ends each line of a file, by name.
const LAYOUTS: [(&str, &str); 6] = [
    ("Clean", "\n"),
    ("CRLF", "\r\n"),
    ("A trailing blank", " \n"),
    ("A blank and CRLF", " \r\n"),
    ("An indent of four", "\n    "),
    ("CR CR LF", "\r\r\n"),
];

fn untidy() {
    const MANY: usize = 2_000_000;
    const ROUNDS: usize = 23;

    let mut rivals = [bessie(&[]), compile("g++", "contest.cpp", &["-DFAST_IO"], "fast-io")];
    let problems = [5000, MANY].map(|q| (q, generate(&format!("--q {q}"))));
    let [_, (_, large)] = &problems;
    let index = write_scratch("bench.index", "");
    stdout(&mut bessie(&["--save-index", &index]), large);
    // The time of `--index` on the second queries, as a multiple of that on the first.
    let slowdown = |n: &str, [first, second]: [&str; 2]| {
        let mut programs = [("first.q", first), ("second.q", second)]
            .map(|(name, text)| bessie(&["--index", &index, "--n", n, &write_scratch(name, text)]));
        let [first, second] = best_times(&mut programs, "", ROUNDS);
        second / first
    };

    println!(
        "| Layout | Against `FAST_IO`, Q = 5,000 | The same, Q = 2,000,000 | `--index`: time as a multiple of clean |"
    );
    println!("|---|--:|--:|--:|");
    let queries: String = large.split_inclusive('\n').skip(1 + 100_000).collect();
    for (name, line_end) in LAYOUTS {
        let [few, many] = problems.each_ref().map(|(q, problem)| {
            let input = problem.replace('\n', line_end);
            assert_agree(&mut rivals, &input);
            let [ours, theirs] = best_times(&mut rivals, &input, rounds_for(100_000, *q));
            theirs / ours
        });
        let stored = slowdown("1000000000", [&queries, &queries.replace('\n', line_end)]);
        println!("| {name} | {few:.2}× | {many:.2}× | {stored:.2} |");
    }

    println!("\n| `--index`, on queries that have | Time as a multiple | Of queries that have |");
    println!("|---|--:|---|");
    let [short, long] = [15, 18].map(|digits| {
        let least = 10_u64.pow(digits - 1);
        let evenly_spread = (least..).step_by(8 * least as usize / MANY + 1).take(MANY);
        evenly_spread.map(|query| format!("{query}\n")).collect::<String>()
    });
    let ratio = slowdown("1000000000000000000", [&short, &long]);
    println!("| 18 digits | {ratio:.2} | 15 digits |");
    let signed: String = queries.lines().map(|query| format!("+{query}\n")).collect();
    let ratio = slowdown("1000000000", [&queries, &signed]);
    println!("| A plus sign | {ratio:.2} | No sign |");
}

/// This build's speed as a multiple of the other's, at every size and in every shape.
fn against(other: &str) {
    // Both are copied, since a file fresh from the linker can take 3% longer than its own copy.
    let mut programs = [(BESSIE, "ours"), (other, "theirs")].map(|(path, name)| {
        fs::copy(repository().join(path), scratch(name)).unwrap();
        Command::new(scratch(name))
    });
    println!("| M | Q | {} |", SHAPES.join(" | "));
    for (m, q) in [(100_000, 5000)].into_iter().chain(SIZES) {
        let ratios = SHAPES.map(|shape| {
            let input = generate(&format!("--m {m} --q {q} --shape {shape}"));
            assert_agree(&mut programs, &input);
            let [ours, theirs] = best_times(&mut programs, &input, rounds_for(m, q));
            format!("{:.2}×", theirs / ours)
        });
        println!("| {m} | {q} | {} |", ratios.join(" | "));
    }
}

/// `bessie --index` on the smallest index, beside solving the same problem from its text.
fn index() {
    println!("| M | Q | Shape | Time as a multiple | Index, KiB | Peak, KiB |");
    println!("|--:|--:|---|--:|--:|--:|");
    for (m, q, shape) in [
        (100_000, 5_000_000, "random"),
        (1_000_000, 500_000, "random"),
        (10_000_000, 5_000_000, "random"),
        (10_000_000, 5000, "random"),
        (1_000_000, 5_000_000, "one-cycle"),
    ] {
        let problem = generate(&format!("--m {m} --q {q} --shape {shape}"));
        let index = write_scratch("bench.index", "");
        stdout(&mut bessie(&["--save-index", &index]), &problem);
        let queries: String = problem.split_inclusive('\n').skip(1 + m).collect();
        // Both are given files by name, since their inputs differ.
        let mut programs = [
            bessie(&["--index", &index, "--n", "1000000000", &write_scratch("bench.q", queries)]),
            bessie(&[&write_scratch("bench.txt", problem)]),
        ];
        assert_agree(&mut programs, "");
        let [stored, text] = medians(&mut programs, "", rounds_for(m, q).max(11));
        let peak = peak_kib(&programs[0], "");
        let size = fs::metadata(index).unwrap().len() / 1024;
        println!("| {m} | {q} | {shape} | {:.2} | {size} | {peak} |", stored / text);
    }
}

fn pile() {
    println!("| N | M | Shape | `bessie pile`, ms | Beside | Time as a multiple | Peak, KiB |");
    println!("|--:|--:|---|--:|---|--:|--:|");
    let problem = generate("--n 100000000");
    let mut seq = Command::new("seq");
    seq.arg("100000000");
    let [ours, seq] = medians(&mut [bessie(&["pile"]), seq], &problem, 5);
    let peak = peak_kib(&bessie(&["pile"]), &problem);
    println!("| 100000000 | 100000 | random | {ours:.0} | `seq` | {:.2} | {peak} |", ours / seq);

    for (n, m, shape) in [
        (2_000_000, 1_000_000, "random"),
        (3_000_000, 3_000_000, "one-cycle"),
        (20_000_000, 10_000_000, "random"),
    ] {
        let problem = generate(&format!("--n {n} --m {m} --q 0 --shape {shape}"));
        let (_header, destinations) = problem.split_once('\n').unwrap();
        let positions: String = (1..=n).map(|position| format!("{position}\n")).collect();
        let asking = format!("{n} {m} {n}\n{destinations}{positions}");
        let mut programs = [
            bessie(&["pile", &write_scratch("bench.txt", &problem)]),
            bessie(&[&write_scratch("bench.q", asking)]),
        ];
        assert_agree(&mut programs, "");
        let [ours, asked] = medians(&mut programs, "", rounds_for(m, n));
        let peak = peak_kib(&programs[0], "");
        println!("| {n} | {m} | {shape} | {ours:.0} | asking | {:.2} | {peak} |", ours / asked);
    }
}
