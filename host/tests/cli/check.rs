//! `check`, with one file of answers and with two.

use std::process::Command;

use crate::refusal;
use crate::support::*;

/// Each way to pass `submission`: alone, before the right answers, and after them.
fn in_each_place(input: &str, submission: &str, right: &str) -> [Command; 3] {
    [
        bessie(&["check", input, submission]),
        bessie(&["check", input, submission, right]),
        bessie(&["check", input, right, submission]),
    ]
}

#[test]
fn right_answers_pass_in_each_place_with_any_blanks_and_encoding() {
    let input = write_scratch("check-right.in", SAMPLE);
    let right = write_scratch("check-right.expected", SAMPLE_ANSWERS);
    let crlf = SAMPLE_ANSWERS.replace('\n', "\r\n");
    let utf_16 = format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pasted = "4\u{a0}5\u{200b}\u{2028}\u{2060}3\u{3000}1\u{85}2";
    let texts = [SAMPLE_ANSWERS, &crlf, "\n 4 5\t3\r\n1\r2", "\u{feff}4 5 3 1 2\x1a", pasted];
    for text in texts.map(Vec::from).into_iter().chain([utf_16]) {
        let named = write_scratch("check-right.out", &text);
        for submission in ["-", &named] {
            for mut command in in_each_place(&input, submission, &right) {
                assert_eq!(stdout(&mut command, &text), "right: 5 of 5\n");
            }
        }
    }
}

#[test]
fn the_first_fault_is_named_in_each_place() {
    let input = write_scratch("check-wrong.in", "5 3 2  3 1 2  2 3");
    let right = write_scratch("check-wrong.expected", "5 3");
    for (text, cause) in [
        ("5 1", "query 2 (position 3): 1 was given, but the card is 3"),
        ("05 1", "query 1 (position 2): 05 was given, but the card is 5"),
        ("5 +3", "query 2 (position 3): +3 was given, but the card is 3"),
        ("5\x1a3", "query 2 (position 3): line 1: the input goes on after a Ctrl-Z"),
        (
            "5\n3\u{200b}3",
            r#"query 2 (position 3): line 2: a number was expected, but "3\u{200b}3" was found; it looks like 33, but is not"#,
        ),
        (
            &"0".repeat(99),
            "query 1 (position 2): 00000000000000000000000... was given, but the card is 5",
        ),
        ("5 3\x1a4", "line 1: the input goes on after a Ctrl-Z"),
        ("5", "answers are missing: it ends after 1 of 2"),
        ("5 3 0", "there are extra answers: 0 follows the 2 expected"),
        ("", "answers are missing: it ends after 0 of 2"),
        (
            "none",
            r#"query 1 (position 2): line 1: a number was expected, but "none" was found; write numbers as plain digits, with spaces or line ends between them"#,
        ),
    ] {
        for mut command in in_each_place(&input, "-", &right) {
            assert_eq!(refusal(&mut command, text), (String::new(), cause.into()));
        }
        let named = write_scratch("check-wrong.out", text);
        for mut command in in_each_place(&input, &named, &right) {
            assert_eq!(refusal(&mut command, ""), (String::new(), format!("{named}: {cause}")));
        }
    }
}

#[test]
fn an_absent_file_fails_in_each_place() {
    let input = write_scratch("check-absent.in", SAMPLE);
    for mut command in in_each_place(&input, "no-such-file", "-") {
        let (_, message) = refusal(&mut command, SAMPLE_ANSWERS);
        assert!(message.starts_with("no-such-file: cannot open: "), "{message}");
    }
}

#[test]
fn of_two_wrong_files_the_earlier_fault_is_named() {
    let early = write_scratch("check-early.out", "4 9 3 1 2");
    let late = write_scratch("check-late.out", "4 5 3 1 9");
    for [second, third] in [[&early, &late], [&late, &early], [&early, &early]] {
        let (_, message) = refusal(&mut bessie(&["check", "-", second, third]), SAMPLE);
        assert_eq!(
            message,
            format!("{early}: query 2 (position 2): 9 was given, but the card is 5")
        );
    }
}

#[test]
fn the_problem_may_be_a_pipe() {
    let problem = generate("--m 1000 --q 20000");
    let right = write_scratch("check-piped.out", answers(&problem));
    for mut command in in_each_place("-", &right, &right) {
        assert_eq!(stdout(&mut command, &problem), "right: 20000 of 20000\n");
        assert_eq!(refusal(&mut command, "3 5 1 ").1, "line 1: M (5) is larger than N (3)");
    }
}

#[test]
fn only_one_file_may_be_standard_input() {
    let file = write_scratch("check-dashes.in", SAMPLE);
    for (files, names) in [
        (&["-", "-"][..], "INPUT and OUTPUT"),
        (&["-", "-", &file], "INPUT and OUTPUT"),
        (&["-", &file, "-"], "INPUT and EXPECTED"),
        (&[&file, "-", "-"], "OUTPUT and EXPECTED"),
        (&["-", "-", "-"], "INPUT and OUTPUT"),
    ] {
        let output = run(bessie(&["check"]).args(files), SAMPLE);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{files:?}");
        assert!(message.contains(&format!("{names} cannot both be standard input")), "{message}");
    }
}
