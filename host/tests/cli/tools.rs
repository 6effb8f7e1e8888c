//! `pile`, `trace` and `check`, and `send` as far as it goes without a port.

use crate::support::*;
use crate::{model, parts, refusal};

#[test]
fn pile_and_trace_agree_with_the_main_job() {
    for shape in SHAPES {
        let (n, destinations, _) = parts(&generate(&format!("--n 100 --m 40 --shape {shape}")));
        let input = model::text(n, &destinations, &Vec::from_iter(1..=n));
        let pile = answers(&input);
        assert_eq!(stdout(&mut bessie(&["pile"]), &input), pile);
        let last_line = format!("pile, from the top: {:?}\n", numbers(&pile));
        assert!(stdout(&mut bessie(&["trace"]), &input).ends_with(&last_line));
    }
}

#[test]
fn a_pile_of_many_blocks_is_whole() {
    let input = generate("--n 200000 --m 100");
    let (n, destinations, _) = parts(&input);
    assert!(numbers(&stdout(&mut bessie(&["pile"]), input)) == model::simulate(n, &destinations));
}

#[test]
fn pile_and_trace_ignore_what_follows_the_permutation() {
    for command in ["pile", "trace"] {
        let expected = stdout(&mut bessie(&[command]), SAMPLE);
        for input in ["5 3 5 3 1 2", "5 3 0 3 1 2 9 junk"] {
            assert_eq!(stdout(&mut bessie(&[command]), input), expected);
        }
        let (_, message) = refusal(&mut bessie(&[command]), "5 3 5 3 1");
        assert_eq!(message, "the input ends after 2 of the shuffle's 3 positions");
    }
}

#[test]
fn trace_points_a_large_deck_to_explain_and_pile() {
    let (_, message) = refusal(&mut bessie(&["trace"]), "101 3 5\n");
    assert!(message.contains("the limit is 100") && message.contains("`bessie pile`"));
    assert!(message.contains("`bessie explain POSITION`"), "{message}");
}

#[test]
fn send_refuses_bad_input_before_it_opens_the_port() {
    let send = |input| refusal(&mut bessie(&["send", "--port", "no-such-port"]), input).1;
    assert_eq!(send("3 5 1\n"), "line 1: M (5) is larger than N (3)");
    assert!(send(SAMPLE).starts_with("no-such-port: cannot open it as a serial port: "));
}

#[test]
fn check_ignores_blanks_and_encodings() {
    let input = write_scratch("check-right.in", SAMPLE);
    let utf_16 = "\u{feff}4\r\n5\r\n3\r\n1\r\n2\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let pasted = "4\u{a0}5\u{200b}\u{2028}\u{2060}3\u{3000}1\u{85}2";
    let texts = [SAMPLE_ANSWERS, "\n 4 5\t3\r\n1\r2", "\u{feff}4 5 3 1 2\x1a", pasted];
    for output in texts.map(Vec::from).into_iter().chain([utf_16.collect()]) {
        assert_eq!(stdout(&mut bessie(&["check", &input, "-"]), output), "right: 5 of 5\n");
    }
}

#[test]
fn check_ignores_a_third_file() {
    let [input, other] = [("in", SAMPLE), ("expected", "9")]
        .map(|(end, text)| write_scratch(&format!("check-three.{end}"), text));
    assert_eq!(
        stdout(&mut bessie(&["check", &input, "-", &other]), SAMPLE_ANSWERS),
        "right: 5 of 5\n"
    );
    assert!(refusal(&mut bessie(&["check", &input, "-", &other]), "9").1.starts_with("query 1 "));
}

#[test]
fn check_names_the_first_fault() {
    let input = write_scratch("check-wrong.in", "5 3 2  3 1 2  2 3");
    for (output, cause) in [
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
    ] {
        assert_eq!(refusal(&mut bessie(&["check", &input, "-"]), output).1, cause);
    }
    let output = write_scratch("check-wrong.out", SAMPLE_ANSWERS);
    let (_, message) = refusal(&mut bessie(&["check", "-", &output]), "3 5 1 ");
    assert_eq!(message, "line 1: M (5) is larger than N (3)");
}
