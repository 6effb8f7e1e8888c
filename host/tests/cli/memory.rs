//! Memory, under a judge's limit of 32 MiB.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;
use std::{fs, thread};

use bessie::bessie_core::{max_buffer_size, min_buffer_size};

use crate::support::*;
use crate::{model, refusal};

/// Runs a shell command, in which `bessie` has the limit.
fn limited(script: &str) -> Command {
    let mut shell = Command::new("sh");
    let function = "bessie() (ulimit -v 32768 && exec \"$0\" \"$@\")";
    shell.args(["-c", &format!("{function}; {script}"), BESSIE]);
    shell
}

/// The peak resident KiB of a program, by Linux's /proc, once it has printed
/// `lines` lines. Its input stays open, so that it is still there to be asked.
fn peak_kib(command: &mut Command, input: &str, lines: usize) -> u64 {
    let mut child = spawn_piped(command);
    let mut stdin = child.stdin.take().unwrap();
    let stdout = child.stdout.take().unwrap();
    let mut stdout = BufReader::new(stdout);
    let mut line = Vec::new();
    thread::scope(|scope| {
        scope.spawn(|| stdin.write_all(input.as_bytes()).unwrap());
        for _ in 0..lines {
            line.clear();
            assert_ne!(stdout.read_until(b'\n', &mut line).unwrap(), 0, "{command:?} ended early");
        }
    });
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop((stdin, stdout));
    assert!(child.wait().unwrap().success());
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse().unwrap()
}

fn peak_kib_of(args: &str, input: &str, lines: usize) -> u64 {
    peak_kib(&mut limited(&format!("ulimit -v 32768 && exec \"$0\" {args}")), input, lines)
}

#[test]
fn every_shape_stays_within_4_mib() {
    for shape in SHAPES {
        let peak = peak_kib_of("", &generate(&format!("--shape {shape}")), 5000);
        assert!(peak <= 4096, "{shape}: {peak} KiB");
    }
}

#[test]
fn many_queries_take_more_unless_memory_is_given_and_then_no_more() {
    let peak = |flags, q| peak_kib_of(flags, &generate(&format!("--m 200000 --q {q}")), q);
    let bound = peak("--memory 500000", 1_000_000);
    let many = peak("", 1_000_000);
    let more = peak("", 2_000_000);
    assert!(bound + 1024 < many && more < many + 512, "{bound}, {many} and {more} KiB");
}

#[test]
fn many_queries_make_do_with_the_memory_that_there_is() {
    // It would like 34 MB, and 21 will do.
    let problem = "awk 'BEGIN { m = 5800000; print m, m, m; while (i++ < m) print i; print 1 }'";
    let (printed, message) = refusal(&mut limited(&format!("{problem} | bessie")), "");
    assert_eq!((&*printed, &*message), ("5800000\n", "the input ends after 1 of 5800000 queries"));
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
fn an_index_takes_about_its_size_and_what_is_none_is_refused_at_once() {
    let path = write_scratch("large.index", "");
    stdout(&mut bessie(&["--save-index", &path]), generate("--m 4000000 --shape identity"));
    let kib = fs::metadata(&path).unwrap().len() / 1024;
    let peak = peak_kib_of(&format!("--index '{path}' --n 4000000"), "1\n", 1);
    assert!((kib..kib + 4096).contains(&peak), "{peak} KiB for {kib}");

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
    for (save_flags, queries, takes_more) in [
        (&[][..], 1..=5000, false),
        (&[], middle, false),
        (&[], top.clone(), true),
        (&[], bottom, true),
        (&["--memory", "99999999"], top, false),
    ] {
        let path = write_scratch("walked.index", "");
        stdout(bessie(&["--save-index", &path]).args(save_flags), &problem);
        let kib = fs::metadata(&path).unwrap().len() / 1024;
        let text = model::lines(&Vec::from_iter(queries.clone()));
        let peak = peak_kib_of(&format!("--index '{path}' --n {n}"), &text, text.lines().count());
        assert_eq!(peak > kib + 5120, takes_more, "{queries:?}: {peak} KiB for {kib}");
    }
}

#[test]
fn an_index_keeps_answers_once_half_of_m_queries_have_walked() {
    // It is as dense as any, so only kept answers can take more memory.
    let path = write_scratch("kept.index", "");
    let problem = generate("--m 1000000 --shape identity");
    stdout(&mut bessie(&["--save-index", &path, "--memory", "99999999"]), problem);
    let peak = |count| {
        let queries = model::lines(&Vec::from_iter(1..=count));
        peak_kib_of(&format!("--index '{path}' --n 1000000000"), &queries, count as usize)
    };
    // A page of the table counts only once an answer is put there. 500,000 take 3,906 KiB.
    let [few, half, all] = [1000_u64, 490_000, 999_999].map(peak);
    assert!(half < few + 1024 && all > few + 3072, "{few}, {half} and {all} KiB");
}

#[test]
fn with_too_little_memory_for_the_densest_index_it_builds_one_in_between() {
    // Strides of 4 and 16 take 36,000 and 22,000 KiB here, and there is room only for the second.
    let problem = generate("--m 6000000 --shape identity");
    // The second index has that stride already.
    for (memory, takes_more) in
        [(min_buffer_size(6_000_000), true), (max_buffer_size(6_000_000), false)]
    {
        let path = write_scratch("between.index", "");
        stdout(&mut bessie(&["--save-index", &path, "--memory", &memory.to_string()]), &problem);
        let kib = fs::metadata(&path).unwrap().len() / 1024;
        let script =
            format!("ulimit -v {} && exec \"$0\" --index '{path}' --n 9000000", kib + 35_000);
        let peak =
            peak_kib(&mut limited(&script), &model::lines(&Vec::from_iter(1..=99_000)), 99_000);
        let more = peak - kib;
        let expected = if takes_more { 19_000..28_000 } else { 0..5120 };
        assert!(expected.contains(&more), "{peak} KiB for {kib}");
    }
}

#[test]
fn with_no_memory_for_a_denser_index_it_goes_on_from_the_stored_one() {
    // Half of these take a walk, and 19,531 walks lead to the denser index.
    let problem = generate("--m 10000000 --q 50000 --shape cycles-2");
    let path = write_scratch("largest.index", "");
    stdout(&mut bessie(&["--save-index", &path]), &problem);
    let queries: String = problem.split_inclusive('\n').skip(10_000_001).collect();
    let script = format!("ulimit -v 49152 && exec \"$0\" --index '{path}' --n 1000000000");
    assert!(stdout(&mut limited(&script), queries) == answers(&problem));
}
