//! `pile` and `trace`, and `send` as far as it goes without a port.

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
