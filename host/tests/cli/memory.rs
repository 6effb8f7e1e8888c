//! The memory that the command asks the system for, and what it does when that is refused.
//!
//! These tests count address space, beyond what the smallest problem takes. Resident pages would
//! depend on the kernel, and the whole space on the size of the code and its libraries.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;
use std::sync::LazyLock;
use std::{fs, thread};

use bessie::bessie_core::{max_buffer_size, min_buffer_size};

use crate::support::*;
use crate::{model, refusal};

/// About what a judge's limit of 32 MiB leaves.
const USUAL_ROOM_KIB: u64 = 27 * 1024;

/// The command's status, once it has solved the smallest problem.
static SMALLEST: LazyLock<Status> = LazyLock::new(|| Status::of(&mut bessie(&[]), SAMPLE, 5));

/// What Linux's /proc tells of a process.
struct Status(String);

impl Status {
    /// Once the program has printed `lines` lines. Its input stays open, so that it is still there
    /// to be asked.
    fn of(command: &mut Command, input: &str, lines: usize) -> Self {
        let mut child = spawn_piped(with_plain_allocator(command));
        let mut stdin = child.stdin.take().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        thread::scope(|scope| {
            scope.spawn(|| stdin.write_all(input.as_bytes()).unwrap());
            let printed = (&mut stdout).lines().take(lines).count();
            assert_eq!(printed, lines, "{command:?} ended early");
        });
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        drop((stdin, stdout));
        assert!(child.wait().unwrap().success());
        Self(status)
    }

    fn kib(&self, field: &str) -> u64 {
        let value = self.0.lines().find_map(|line| line.strip_prefix(field)).unwrap();
        value.trim_end_matches("kB").trim().parse().unwrap()
    }
}

/// These could have it take huge pages, or replace it.
fn with_plain_allocator(command: &mut Command) -> &mut Command {
    command.env_remove("GLIBC_TUNABLES").env_remove("LD_PRELOAD")
}

/// A shell's command that leaves `bessie` only this much more than the smallest problem takes.
fn limit_to(room_kib: u64) -> String {
    format!("ulimit -v {}", SMALLEST.kib("VmSize:") + room_kib)
}

/// Runs a shell command, in which `bessie` has the usual room, and `"$0"` has no limit.
fn limited(script: &str) -> Command {
    let mut shell = Command::new("sh");
    with_plain_allocator(&mut shell);
    let function = format!("bessie() ({} && exec \"$0\" \"$@\")", limit_to(USUAL_ROOM_KIB));
    shell.args(["-c", &format!("{function}; {script}"), BESSIE]);
    shell
}

/// The command itself, with no shell above it.
fn with_room(room_kib: u64, args: &[&str]) -> Command {
    let mut shell = Command::new("sh");
    with_plain_allocator(&mut shell);
    shell.args(["-c", &format!("{} && exec \"$0\" \"$@\"", limit_to(room_kib)), BESSIE]).args(args);
    shell
}

/// Asserts that by its answer to the last of `q` queries, the command has taken about `kib`.
#[track_caller]
fn assert_takes(kib: u64, command: &mut Command, input: &str, q: usize) {
    /// The allocator grows its heap in steps of this size, and no page is larger.
    const STEP_KIB: u64 = 128;

    let status = Status::of(command, input, q);
    let margin = kib / 16 + STEP_KIB;
    let held = status.kib("VmSize:") - SMALLEST.kib("VmSize:");
    assert!(held.abs_diff(kib) <= margin, "{command:?}: {held} KiB, not {kib}");
    // The loader's own peak may hide some of this one, so it has no lower bound.
    let peak = status.kib("VmPeak:").saturating_sub(SMALLEST.kib("VmPeak:"));
    assert!(peak <= kib + margin, "{command:?}: a peak of {peak} KiB, not {kib}");
}

/// The path of a problem's index, and its size in KiB.
fn saved(name: &str, flags: &[&str], problem: &str) -> (String, u64) {
    let path = write_scratch(name, "");
    stdout(bessie(&["--save-index", &path]).args(flags), problem);
    let kib = fs::metadata(&path).unwrap().len() / 1024;
    (path, kib)
}

#[test]
fn the_smallest_problem_takes_about_400_kib_of_data() {
    // Each of the program's and the libraries' mappings is rounded up to whole pages.
    let rounding = 32 * rustix::param::page_size() as u64 / 1024;
    let data = SMALLEST.kib("VmData:");
    assert!(data <= 400 + rounding, "{data} KiB");
}

#[test]
fn the_judges_largest_input_takes_only_its_buffer() {
    for shape in SHAPES {
        assert_takes(272, &mut bessie(&[]), &generate(&format!("--shape {shape}")), 5000);
    }
}

#[test]
fn many_queries_take_more_unless_memory_is_given_and_then_no_more() {
    let densest_index_and_kept_answers = 953 + 1563;
    for (flags, q, kib) in [
        (&["--memory", "500000"][..], 1_000_000, 488),
        (&[], 1_000_000, densest_index_and_kept_answers),
        (&[], 2_000_000, densest_index_and_kept_answers),
    ] {
        assert_takes(kib, &mut bessie(flags), &generate(&format!("--m 200000 --q {q}")), q);
    }
}

#[test]
fn many_queries_make_do_with_the_memory_that_there_is() {
    // It would like 34 MB, and 21 will do.
    let problem = "awk 'BEGIN { m = 5800000; print m, m, m; while (i++ < m) print i; print 1 }'";
    let (printed, message) = refusal(&mut limited(&format!("{problem} | bessie")), "");
    assert_eq!((&*printed, &*message), ("5800000\n", "the input ends after 1 of 5800000 queries"));
}

#[test]
fn pile_takes_the_densest_index_or_makes_do_with_less() {
    let problem = generate("--n 2000000 --m 1000000 --q 0 --shape identity");
    // The command is asked while it waits for the rest of its cards to be read.
    for (room_kib, kib) in [(USUAL_ROOM_KIB, 5249), (4400, 3326), (3100, 2640)] {
        assert_takes(kib, &mut with_room(room_kib, &["pile"]), &problem, 1000);
    }
}

#[test]
fn every_command_that_lacks_memory_says_so() {
    for (script, cause) in [
        ("bessie gen --m 10000000", "there is not enough memory for M = 10000000"),
        ("bessie gen --m 5000000", "there is not enough memory for M = 5000000"),
        ("bessie gen --m 4000000 --shape one-cycle", "there is not enough memory for M = 4000000"),
        (
            "\"$0\" gen --m 4000000 | bessie send --port x",
            "there is not enough memory for the whole",
        ),
        (
            "\"$0\" gen --m 9 --q 9000000 | bessie send --port x",
            "there is not enough memory for the whole",
        ),
        (
            "\"$0\" gen --m 9 --q 1900000 | bessie send --port x",
            "there is not enough memory for the whole",
        ),
        ("\"$0\" gen --m 5000000 | bessie explain 1", "there is not enough memory for M = 5000000"),
        ("echo 10000000 10000000 0 | bessie --save-index -", "cannot allocate the "),
        ("echo 10000000 10000000 0 | bessie pile", "cannot allocate the "),
        ("echo 10000000 10000000 0 | bessie check - /dev/null", "cannot allocate the "),
    ] {
        let (printed, message) = refusal(&mut limited(script), "");
        assert!(printed.is_empty() && message.starts_with(cause), "{script}: {message}");
    }
}

#[test]
fn a_failed_allocation_is_an_error() {
    let (_, message) = refusal(&mut limited("bessie"), "10000000 10000000 1\n");
    assert!(message.starts_with("cannot allocate the "), "{message}");
}

#[test]
fn endless_bad_input_is_refused_at_once() {
    for command in ["bessie", "bessie pile", "bessie validate"] {
        let (_, message) = refusal(&mut limited(&format!("tr '\\0' 7 </dev/zero | {command}")), "");
        assert!(message.starts_with("line 1: N is too large"), "{message}");
        let (_, message) = refusal(&mut limited(&format!("{command} </dev/zero")), "");
        assert!(message.starts_with("line 1: a number was expected"), "{message}");
    }
    let (_, message) = refusal(&mut limited("bessie check - /dev/zero"), SAMPLE);
    assert!(message.starts_with("/dev/zero: query 1 "), "{message}");
}

#[test]
fn zeros_and_blanks_beyond_the_limit_take_no_memory() {
    for byte in ["0", "' '", "'\\n'"] {
        let script = format!("(head -c 50M /dev/zero | tr '\\0' {byte}; cat) | bessie");
        assert_eq!(stdout(&mut limited(&script), SAMPLE), SAMPLE_ANSWERS);
    }
}

#[test]
fn check_keeps_no_answers() {
    // As text, or as numbers of eight bytes, each file's answers would overflow the room.
    let q = 400_000;
    let problem = generate(&format!("--m 9 --q {q}"));
    let right = write_scratch("many-answers.out", answers(&problem));
    let verdict = stdout(&mut with_room(1024, &["check", "-", &right, &right]), problem);
    assert_eq!(verdict, format!("right: {q} of {q}\n"));
}

#[test]
fn an_index_takes_about_its_size_and_what_is_none_is_refused_at_once() {
    let (path, kib) = saved("large.index", &[], &generate("--m 4000000 --shape identity"));
    assert_takes(kib, &mut bessie(&["--index", &path, "--n", "4000000"]), "1\n", 1);

    let claims = |size: u32| {
        let words = [u32::from_le_bytes(*b"\x89BSI"), 1, size, !size];
        words.map(u32::to_le_bytes).concat()
    };
    let endless = "cat - /dev/zero | bessie --index -";
    for (script, start, cause) in [
        (
            "bessie --index /dev/zero",
            vec![],
            "/dev/zero: the bytes start blank, but an index must start at the first byte",
        ),
        (endless, SAMPLE.into(), "the bytes are not an index"),
        (endless, claims(u32::MAX), "the index is damaged: it claims 4294967295 bytes"),
        (endless, claims(40 << 20), "there is not enough memory for an index of 41943040 bytes"),
        (
            "bessie --index -",
            claims(u32::MAX),
            "the index is cut short: it ends after 16 bytes, and needs 4294967295",
        ),
    ] {
        assert_eq!(refusal(&mut limited(script), start).1, cause);
    }
}

#[test]
fn only_many_walks_of_a_sparse_index_take_more_memory() {
    let problem = generate("--m 2000000 --shape identity");
    let n = 1_000_000_000;
    let top = 1..=20_000;
    let middle = 5_000_001..=5_020_000;
    let bottom = n - 19_999..=n;
    let densest_index = 10_986;
    for (save_flags, queries, more_kib) in [
        (&[][..], 1..=5000, 0),
        (&[], middle, 0),
        (&[], top.clone(), densest_index),
        (&[], bottom, densest_index),
        (&["--memory", "99999999"], top, 0),
    ] {
        let (path, kib) = saved("walked.index", save_flags, &problem);
        let queries = Vec::from_iter(queries);
        let mut command = bessie(&["--index", &path, "--n", &n.to_string()]);
        assert_takes(kib + more_kib, &mut command, &model::lines(&queries), queries.len());
    }
}

#[test]
fn an_index_keeps_answers_once_half_of_m_queries_have_walked() {
    // It is as dense as any, so only kept answers can take more memory.
    let problem = generate("--m 1000000 --shape identity");
    let (path, kib) = saved("kept.index", &["--memory", "99999999"], &problem);
    for (count, more_kib) in [(490_000, 0), (510_000, 7813), (999_999, 7813)] {
        let queries = model::lines(&Vec::from_iter(1..=count));
        let mut command = bessie(&["--index", &path, "--n", "1000000000"]);
        assert_takes(kib + more_kib, &mut command, &queries, count);
    }
}

#[test]
fn with_too_little_memory_for_the_densest_index_it_builds_one_in_between() {
    // Strides of 4 and 16 take 36,000 and 22,000 KiB here, and there is room only for the second.
    let problem = generate("--m 6000000 --shape identity");
    let queries = model::lines(&Vec::from_iter(1..=99_000));
    // The second index has that stride already.
    for (memory, more_kib) in
        [(min_buffer_size(6_000_000), 22_000), (max_buffer_size(6_000_000), 0)]
    {
        let (path, kib) = saved("between.index", &["--memory", &memory.to_string()], &problem);
        let mut command = with_room(kib + 30_000, &["--index", &path, "--n", "9000000"]);
        assert_takes(kib + more_kib, &mut command, &queries, 99_000);
    }
}

#[test]
fn with_no_memory_for_a_denser_index_it_goes_on_from_the_stored_one() {
    // Half of these take a walk, and 19,531 walks lead to the denser index.
    let problem = generate("--m 10000000 --q 50000 --shape cycles-2");
    let (path, kib) = saved("largest.index", &[], &problem);
    let queries: String = problem.split_inclusive('\n').skip(10_000_001).collect();
    let mut command = with_room(kib + 10_000, &["--index", &path, "--n", "1000000000"]);
    assert!(stdout(&mut command, queries) == answers(&problem));
}
