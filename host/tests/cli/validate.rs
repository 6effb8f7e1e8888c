//! `validate`.

use crate::refusal;
use crate::support::*;

fn fault(input: impl AsRef<[u8]>) -> String {
    refusal(&mut bessie(&["validate"]), input).1
}

#[test]
fn it_rejects_each_layout_that_the_main_job_tolerates() {
    assert_eq!(stdout(&mut bessie(&["validate"]), SAMPLE), "valid\n");
    let line_8 = |text| SAMPLE.replace("\n4\n", &format!("\n{text}\n"));
    let texts = [
        (1, SAMPLE.replace('\n', "\r\n")),
        (1, SAMPLE.replace('\n', "\r")),
        (1, SAMPLE.replace('\n', " ")),
        (1, SAMPLE.replace(' ', "\n")),
        (1, SAMPLE.replace(' ', "\t")),
        (1, SAMPLE.replace(' ', "  ")),
        (1, SAMPLE.replace(' ', "\u{a0}")),
        (1, SAMPLE.replace(' ', "\u{3000}")),
        (1, format!("\u{feff}{SAMPLE}")),
        (1, format!("\n{SAMPLE}")),
        (8, line_8("4 ")),
        (8, line_8(" 4")),
        (8, line_8("04")),
        (8, line_8("+4")),
        (8, line_8("\n4")),
        (9, SAMPLE.trim_end().into()),
        (10, format!("{SAMPLE}\n")),
        (10, format!("{SAMPLE}\x1a")),
        (10, format!("{SAMPLE}{}", " ".repeat(2 << 20))),
    ];
    let utf_16 = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (line, input) in
        texts.map(|(line, text)| (line, text.into())).into_iter().chain([(1, utf_16)])
    {
        let input: Vec<u8> = input;
        assert_eq!(stdout(&mut bessie(&[]), &input), SAMPLE_ANSWERS);
        let message = fault(&input);
        assert!(message.starts_with(&format!("line {line}: ")), "{message}");
        assert!(message.contains("the judge's layout"), "{message}");
    }
}

/// `validate` reads no more than this.
const MIB: usize = 1 << 20;

#[track_caller]
fn check_layout_fault(complete_problem: &str, line: u32, wanted: &str) {
    stdout(&mut bessie(&[]), complete_problem);
    let message = fault(complete_problem);
    assert!(message.starts_with(&format!("line {line}: ")), "{message}");
    assert!(message.ends_with(&format!("the judge's layout has {wanted}")), "{message}");
}

#[test]
fn a_line_over_1_mib_is_refused_for_its_layout() {
    let in_words = "`N M Q` on line 1, and then one number a line";
    for blank in [" ", "\r", "\u{3000}"] {
        let blanks = blank.repeat(MIB);
        check_layout_fault(&format!("5 3 1{blanks}3 1 2 1"), 1, r#""5 3 1\n""#);
        check_layout_fault(&format!("5 3 1\n3{blanks}1 2 1"), 2, r#""3\n""#);
        check_layout_fault(&format!("5 3{blanks}1 3 1 2 1"), 1, in_words);
        check_layout_fault(&format!("5 3 1\n{blanks}3 1 2 1"), 2, in_words);
    }
}

#[test]
fn a_number_that_the_first_mib_cuts_is_not_blamed() {
    // Cut after its first digit, the 10 would be a second 1.
    let start = format!("10 10 1 1{}1", " ".repeat(MIB - 10));
    check_layout_fault(&format!("{start}0 2 3 4 5 6 7 8 9 1"), 1, r#""10 10 1\n""#);
    // A true fault before the cut still says more than the layout.
    let repeated = format!("10 10 1 1 1{}", " ".repeat(MIB));
    assert_eq!(fault(repeated), "line 1: position 1 is used twice, by P[1] and P[2]");
}

#[test]
fn the_end_of_the_file_is_due_only_after_a_whole_problem() {
    let lines: Vec<_> = SAMPLE.split_inclusive('\n').collect();
    for kept in 0..=lines.len() {
        let wanted = if kept == lines.len() { "the end of the file" } else { "more numbers" };
        let cause = format!("\"\\n\" was found, but the judge's layout has {wanted}");
        let input = lines[..kept].concat() + "\n";
        assert_eq!(fault(input), format!("line {}: {cause}", kept + 1));
    }
    assert_eq!(
        fault("5 3\n"),
        r#"line 1: "5 3\n" was found, but the judge's layout has more numbers"#
    );
}

#[test]
fn after_a_whole_problem_the_end_of_the_file_is_due_whatever_follows() {
    for rest in ["\n7\n".into(), " ".repeat(2 * MIB)] {
        let message = fault(format!("{SAMPLE}{rest}"));
        assert!(message.starts_with("line 10: "), "{message}");
        assert!(message.ends_with("the judge's layout has the end of the file"), "{message}");
    }
}

#[test]
fn it_enforces_the_judges_limits() {
    for (args, cause) in [
        ("--n 1000000001", "N is 1000000001; the judge allows 2 to 1000000000"),
        ("--m 1", "M is 1; the judge allows 2 to 100000"),
        ("--m 100001", "M is 100001; the judge allows 2 to 100000"),
        ("--q 0", "Q is 0; the judge allows 1 to 5000"),
        ("--q 5001", "Q is 5001; the judge allows 1 to 5000"),
        ("--n 8 --q 9", "Q is 9; the judge allows 1 to 8"),
    ] {
        assert_eq!(fault(generate(args)), format!("line 1: {cause}"));
    }
}

#[test]
fn the_first_fault_is_named_whatever_its_kind() {
    assert_eq!(fault("5 3 1\n3\n3\n2 \n1\n"), "line 3: position 3 is used twice, by P[1] and P[2]");
    assert!(fault("5 3 1\n3 \n3\n2\n1\n").starts_with("line 2: \"3 \\n\" was found"));
    assert_eq!(fault("5 3 2\n3\n1\n2\n1\n"), "line 6: the input ends after 1 of 2 queries");
    assert!(fault("").starts_with("line 1: `N M Q` was expected"));
}
