//! Text that is refused, and the words for it.

use crate::{SAMPLE, new_solver, solve, solve_pieces};

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, answers: &[u64], message: &str) {
    let (given, error) = solve(text);
    assert_eq!((&given[..], error.map(|error| error.to_string())), (answers, Some(message.into())));
}

const PLAIN: &str = "write numbers as plain digits, with spaces or line ends between them";
const NOT_TEXT: &str =
    "the file is not UTF-8 text, and may be compressed, or UTF-16 without a byte-order mark";

#[track_caller]
fn assert_advised(word: impl AsRef<[u8]>, shown: &str, advice: &str) {
    let message = format!("line 3: a number was expected, but {shown} was found; {advice}");
    assert_refused([b"5 3 5\n3\n", word.as_ref(), b"\n2\n1\n2\n3\n4\n5\n"].concat(), &[], &message);
}

#[track_caller]
fn assert_not_a_number(word: impl AsRef<[u8]>, shown: &str) {
    assert_advised(word, shown, PLAIN);
}

#[test]
fn early_ends() {
    assert_refused(" \n", &[], "`N M Q` was expected, but the input is empty");
    assert_refused("5", &[], "`N M Q` was expected, but the input ends after 1 of the 3");
    assert_refused("5 3\n", &[], "`N M Q` was expected, but the input ends after 2 of the 3");
    assert_refused("5 3 1", &[], "the input ends after 0 of the shuffle's 3 positions");
    assert_refused("5 3 1 3 1 2", &[], "the input ends after 0 of 1 query");
    assert_refused("5 3 2 3 1 2 1", &[4], "the input ends after 1 of 2 queries");
}

#[test]
fn headers() {
    assert_refused("0 3 5", &[], "line 1: N is 0; it must be at least 1");
    assert_refused("5\n0 5", &[], "line 2: M is 0; it must be at least 1");
    assert_refused("3 5 5", &[], "line 1: M (5) is larger than N (3)");
    assert_refused(
        "18446744073709551615 3 5",
        &[],
        "line 1: N is too large (18446744073709551615); the limit is 1000000000000000000",
    );
    assert_refused(
        "5 4294967297",
        &[],
        "line 1: M is too large (4294967297); the limit is 10000000",
    );
    assert_refused(
        "5 3 18446744073709551616",
        &[],
        "line 1: Q is too large; the limit is 18446744073709551615",
    );
    let needed = bessie_core::min_buffer_size(5000);
    assert_refused(
        "5000 5000 1\n1\n",
        &[],
        &format!(
            "line 1: M (5000) is too large for a buffer of 1000 bytes; it needs {needed} bytes"
        ),
    );
}

#[test]
fn destinations() {
    let with = |word: &str| format!("5 3 5\n3\n{word}\n2\n1\n2\n3\n4\n5\n");
    assert_refused(with("0"), &[], "line 3: P[2] is 0; positions run from 1 to 3");
    assert_refused(
        with("4294967297"),
        &[],
        "line 3: P[2] is 4294967297; positions run from 1 to 3",
    );
    assert_refused(
        with(&"9".repeat(30)),
        &[],
        "line 3: P[2] is too large; positions run from 1 to 3",
    );
    assert_refused(with("3"), &[], "line 3: position 3 is used twice, by P[1] and P[2]");
    assert_refused(with("2"), &[], "line 4: position 2 is used twice, by P[2] and P[3]");
}

#[test]
fn queries() {
    let text = "5 3 2\n3\n1\n2\n1\n6\n                   ";
    assert_refused(text, &[4], "line 6: query 2 is 6; positions run from 1 to 5");
    let (_, error) = solve_pieces(new_solver().inverse(true), [text.as_bytes()]);
    assert_eq!(error.unwrap().to_string(), "line 6: query 2 is 6; cards run from 1 to 5");
    assert_refused(
        format!("{SAMPLE}\n1\n"),
        &[4, 5, 3, 1, 2],
        "line 11: there are more numbers than the header's 5 queries",
    );
}

#[test]
fn words() {
    for word in
        ["-1", "1.0", "1e0", "0x1", "+", "++1", "1+", "one", "1020304050x", "007x", "1:", "1/"]
    {
        assert_not_a_number(word, &format!("\"{word}\""));
    }
    assert_not_a_number("\x1b[2J", r#""\u{1b}[2J""#);
    assert_not_a_number("１", r#""\u{ff11}""#);
    assert_not_a_number("x\u{a0}1", r#""x""#);
    assert_not_a_number("x".repeat(24), &format!("\"{}\"", "x".repeat(24)));
    assert_not_a_number("x".repeat(25), &format!("\"{}\"...", "x".repeat(24)));
    assert_not_a_number(format!("x{}", "9".repeat(22)), &format!("\"x{}\"", "9".repeat(22)));
    assert_not_a_number("0".repeat(300) + "x", &format!("\"{}\"...", "0".repeat(24)));
    assert_refused("1,000 3 5", &[], &format!("line 1: a comma was found in \"1,000\"; {PLAIN}"));
}

#[test]
fn an_invisible_mark_inside_a_number() {
    for mark in ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'] {
        let shown = mark.escape_unicode();
        let looks = "it looks like 12, but is not";
        assert_advised(format!("{mark}1{mark}2"), &format!("\"1{shown}2\""), looks);
        assert_advised(
            format!("1{mark}{mark}2{mark}"),
            &format!("\"1{shown}{shown}2{shown}\""),
            looks,
        );
        assert_not_a_number(format!("+{mark}"), &format!("\"+{shown}\""));
        assert_not_a_number(format!("+{mark}1"), &format!("\"+{shown}1\""));
        assert_not_a_number(format!("x{mark}"), &format!("\"x{shown}\""));
    }
    // Neighbours of the marks and the blanks.
    for other in ['\u{84}', '\u{180e}', '\u{200e}', '\u{2027}', '\u{202a}', '\u{2061}', '\u{fefe}']
    {
        assert_not_a_number(format!("1{other}"), &format!("\"1{}\"", other.escape_unicode()));
    }
}

#[test]
fn words_that_are_not_text() {
    assert_advised("5\0", r#""5\u{0}""#, NOT_TEXT);
    assert_advised(b"\x1f\x8b,", r#""\u{1f}\x8b,""#, NOT_TEXT);
    assert_advised(b"1\xa0\xb1", r#""1\xa0\xb1""#, NOT_TEXT);
    assert_advised(b"1\xe2\x80", r#""1\xe2\x80""#, NOT_TEXT);
    // A character that the excerpt's end splits is no fault of the file's.
    let start = "x".repeat(23);
    assert_not_a_number(format!("{start}é"), &format!("\"{start}\\xc3\"..."));
    let word = |end: &[u8]| [start.as_bytes(), end].concat();
    assert_advised(word(b"\xc3"), &format!("\"{start}\\xc3\""), NOT_TEXT);
    assert_advised(word(b"\xffx"), &format!("\"{start}\\xff\"..."), NOT_TEXT);
    let early = [b"\xc3", start.as_bytes(), b"x"].concat();
    assert_advised(early, &format!("\"\\xc3{start}\"..."), NOT_TEXT);
}

#[test]
fn a_cr_and_an_lf_with_numbers_between_are_two_lines() {
    let text = "5 3 5 3\r1 \n1\n                    ";
    assert_refused(text, &[], "line 3: position 1 is used twice, by P[2] and P[3]");
}

#[test]
fn text_after_a_ctrl_z() {
    assert_refused(
        "5 3 5\n\x1a3\n1\n2\n1\n2\n3\n4\n5\n",
        &[],
        "line 2: the input goes on after a Ctrl-Z",
    );
}

#[test]
fn an_endless_word_is_refused_before_its_end() {
    for (byte, taken) in [(b'9', 20), (b'x', 32), (0, 32)] {
        let mut rest = &[byte; 1000][..];
        assert!(new_solver().feed(&mut rest).is_err());
        assert_eq!(1000 - rest.len(), taken);
    }
}
