//! The main job.

use std::fs;

use bessie::bessie_core::min_buffer_size;

use crate::support::*;
use crate::{model, parts, refusal};

#[test]
fn every_accepted_case() {
    let files = fs::read_dir(repository().join("host/tests/cases/accept")).unwrap();
    let mut inputs: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    inputs.retain(|path| path.extension().unwrap() == "in");
    assert_eq!(inputs.len(), 15);
    for input in inputs {
        let expected = fs::read_to_string(input.with_extension("out")).unwrap();
        assert_eq!(stdout(bessie(&[]).arg(&input), ""), expected, "{input:?}");
        assert_eq!(stdout(&mut bessie(&["-"]), fs::read(&input).unwrap()), expected, "{input:?}");
    }
}

#[test]
fn every_rejected_case() {
    let four = "4\n5\n3\n1\n";
    let cases = [
        ("empty", "", "`N M Q` was expected, but the input is empty"),
        ("label-above", "", r#"line 1: a number was expected, but "\u{590d}\u{5236}" was"#),
        ("header-swapped", "", "line 1: M (5) is larger than N (3)"),
        ("zero-based", "", "line 3: P[2] is 0; positions run from 1 to 3"),
        ("repeated", "", "line 4: position 3 is used twice, by P[1] and P[3]"),
        ("query-too-large", "4\n", "line 6: query 2 is 6; positions run from 1 to 5"),
        ("query-missing", four, "the input ends after 4 of 5 queries"),
        ("query-extra", four, "line 9: there are more numbers than the header's 4 queries"),
        ("thousands-comma", "", "line 1: a comma was found in"),
        ("overflow", "", "line 1: N is too large; the limit is 1000000000000000000"),
        ("huge-m", "", "line 1: M is too large (1000000000); the limit is 10000000"),
        (
            "utf16-no-mark",
            "",
            r#"line 1: a number was expected, but "5\u{0}" was found; the file is not UTF-8 text, and may be compressed, or UTF-16 without a byte-order mark"#,
        ),
        (
            "zero-width-inside",
            "",
            r#"line 5: a number was expected, but "1\u{200b}2" was found; it looks like 12, but is not"#,
        ),
    ];
    assert_eq!(
        fs::read_dir(repository().join("host/tests/cases/reject")).unwrap().count(),
        cases.len()
    );
    for (name, printed, cause) in cases {
        let path = format!("host/tests/cases/reject/{name}.in");
        let (answers, message) = refusal(bessie(&[&path]).current_dir(repository()), "");
        assert_eq!(answers, printed, "{name}");
        assert!(message.starts_with(&format!("{path}: {cause}")), "{message}");
    }
}

#[test]
fn utf_16_in_either_byte_order() {
    let text = format!("\u{feff}{}", SAMPLE.replace('\n', "\u{a0}\r\n"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
        assert_eq!(stdout(&mut bessie(&[]), bytes), SAMPLE_ANSWERS);
    }
}

#[test]
fn full_size_inputs_agree_with_repeated_squaring_in_any_buffer() {
    let least = min_buffer_size(100_000).to_string();
    for (shape, n) in SHAPES.into_iter().flat_map(|shape| [(shape, 150_000), (shape, 999_999_937)])
    {
        let input = generate(&format!("--n {n} --m 100000 --shape {shape}"));
        let (n, destinations, queries) = parts(&input);
        let expected = model::lines(&model::by_squaring(n, &destinations, &queries));
        assert!(answers(&input) == expected, "{shape} {n}");
        assert!(stdout(&mut bessie(&["--memory", &least]), &input) == expected, "{shape} {n}");
    }
}

#[test]
fn too_little_memory_is_told_the_size_needed() {
    let (_, message) = refusal(&mut bessie(&["--memory", "231653"]), "100000 100000 1\n");
    let cause = "M (100000) is too large for a buffer of 231653 bytes; it needs 231654 bytes";
    assert_eq!(message, format!("line 1: {cause}"));
}

#[test]
fn inverse_undoes_the_main_job() {
    for shape in SHAPES {
        let input = generate(&format!("--shape {shape}"));
        let (n, destinations, queries) = parts(&input);
        let cards = model::text(n, &destinations, &numbers(&answers(&input)));
        assert!(numbers(&stdout(&mut bessie(&["--inverse"]), cards)) == queries, "{shape}");
    }
}

#[test]
fn files_that_are_not_text() {
    let (_, message) = refusal(&mut bessie(&["no\nsuch"]), "");
    assert!(message.starts_with("no\\nsuch: cannot open: "), "{message}");
    for command in [&["."][..], &["pile", "."], &["validate", "."], &["check", ".", "."]] {
        assert!(refusal(&mut bessie(command), "").1.starts_with(".: cannot "));
    }
    for command in [&[BESSIE][..], &["trace", BESSIE], &["validate", BESSIE]] {
        let (_, message) = refusal(&mut bessie(command), "");
        let cause = message.strip_prefix(BESSIE).unwrap();
        assert!(cause.starts_with(": line 1: a number was expected"), "{cause}");
        assert!(cause.len() < 250 && !cause.contains(char::is_control), "{cause}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let input = write_scratch("closed-pipe.in", generate("--q 100000"));
    for args in [&[&input[..]][..], &["pile", &input], &["gen"]] {
        let mut child = spawn_piped(&mut bessie(args));
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{args:?}");
    }
}

#[test]
fn wrong_usage_has_status_2() {
    for args in [
        "--frobnicate",
        "one two",
        "--memory lots",
        "--inverse pile one",
        "check one",
        "check one two three four",
        "--inverse --save-index one",
        "--n 5",
        "--destinations",
        "--index i --n 0",
        "--index i --inverse",
        "--index i file",
        "--index i --memory 99",
        "--index i --save-index j",
        "--index i --destinations --n 5",
        "--index i --destinations --inverse",
        "--index i --destinations file",
        "--index - --n 5",
        "--index - --n 5 -",
        "check - -",
        "send",
        "send --port x --baud 0",
        "send --port x --timeout 0",
        "gen --n 0",
        "gen --n 3 --m 4",
        "gen --m 10000001",
        "gen --shape cycles-0",
    ] {
        let output = run(bessie(&[]).args(args.split(' ')), SAMPLE);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{args}");
    }
}

#[test]
fn a_usage_error_escapes_the_argument_that_it_quotes() {
    for args in [&["validate", "in", "@"][..], &["--@"], &["gen", "--n", "@"], &["pile", "--@"]] {
        let args: Vec<_> = args.iter().map(|arg| arg.replace('@', "\x1b[2J\n\u{9b}")).collect();
        let output = run(bessie(&[]).args(&args), "");
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{message}");
        assert!(message.contains(r"\u{1b}[2J\n\u{9b}'"), "{message}");
        assert!(!message.contains(['\x1b', '\u{9b}']), "{message:?}");
    }
}

#[test]
fn a_mistyped_command_is_shown_the_real_ones() {
    for args in ["chek in out", "solve in", "in pile", "--inverse trace in", "5 3 2"] {
        let message = String::from_utf8(run(bessie(&[]).args(args.split(' ')), "").stderr).unwrap();
        assert!(message.contains("a command must come first, and is one of pile, "), "{message}");
    }
}

#[test]
fn forms_that_other_tools_have_are_told_the_right_one() {
    let no_solve = "there is no `solve` command: write `bessie FILE`";
    for (args, status, advice) in [
        ("solve in", 2, no_solve),
        ("solve", 1, no_solve),
        ("in out", 2, "write `bessie IN > OUT`"),
    ] {
        let output = run(bessie(&[]).args(args.split(' ')), SAMPLE);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(status) && message.contains(advice), "{message}");
    }
}

#[test]
fn queries_that_repeat_get_the_same_answers_either_way() {
    for shape in SHAPES {
        let input = generate(&format!("--n 900 --m 500 --q 9000 --shape {shape}"));
        let (n, destinations, queries) = parts(&input);
        let pile = model::simulate(n, &destinations);
        let cards: Vec<_> = queries.iter().map(|&query| pile[query as usize - 1]).collect();
        assert!(numbers(&answers(&input)) == cards, "{shape}");
        let inverse = stdout(&mut bessie(&["--inverse"]), model::text(n, &destinations, &cards));
        assert!(numbers(&inverse) == queries, "{shape}");
    }
}

#[test]
fn a_fault_among_many_queries_keeps_the_answers_before_it() {
    let good = generate("--m 100 --q 3000");
    let bad = good.replacen(" 3000\n", " 4000\n", 1) + "0\n" + &"1\n".repeat(999);
    let cause = "line 3102: query 3001 is 0; positions run from 1 to 1000000000";
    assert_eq!(refusal(&mut bessie(&[]), bad), (answers(&good), cause.into()));
}

#[test]
fn help_shows_the_input_format() {
    assert!(stdout(&mut bessie(&["--help"]), "").contains("N M Q"));
}
