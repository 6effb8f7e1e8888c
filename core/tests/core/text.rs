//! Text that is accepted, and the solver's events.

use bessie_core::{ErrorKind, Event, Solver};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{SAMPLE, model, new_solver, seeded, solve, solve_pieces};

/// Each with the lines that it ends.
const BLANKS: &[(&str, u64)] = &[
    ("\n", 1),
    ("\r\n", 1),
    (" ", 0),
    ("\r ", 1),
    ("\n\n", 2),
    ("\r\r\n", 2),
    (" \t\x0b\x0c", 0),
    ("\u{a0}", 0),
    ("\u{3000}\u{2000}\u{200a}\u{202f}", 0),
];

#[test]
fn the_sample_as_people_have_it() {
    let mut texts: Vec<_> = BLANKS.iter().map(|(blank, _)| SAMPLE.replace('\n', blank)).collect();
    texts.extend([
        SAMPLE.replace('\n', "\r"),
        SAMPLE.trim_end().into(),
        format!("{SAMPLE}\x1a"),
        format!("{}\x1a\r\n\x1a", SAMPLE.trim_end()),
        format!("\u{feff}{SAMPLE}"),
        format!("\n \n{SAMPLE}\n\n"),
        SAMPLE.replace('3', "+3").replace('5', "+05").replace('1', &format!("{:0>300}", 1)),
    ]);
    for text in texts {
        assert_eq!(solve(&text), (vec![4, 5, 3, 1, 2], None), "{text:?}");
    }
}

#[test]
fn the_limits_themselves_are_accepted() {
    assert_eq!(solve("1 1 0 1"), (vec![], None));
    assert_eq!(solve("1 1 3 1 1 1 1"), (vec![1, 1, 1], None));
    assert_eq!(solve("1000000000000000000 1 1 1 1"), (vec![bessie_core::MAX_N], None));
}

#[test]
fn queries_of_every_length() {
    let queries: Vec<_> =
        (0..18).map(|digits| 987_654_321_908_172_635 / 10_u64.pow(digits)).collect();
    let (n, positions) = (bessie_core::MAX_N, [3, 1, 2]);
    let answers = model::by_squaring(n, &positions, &queries);
    assert_eq!(solve(model::text(n, &positions, &queries)), (answers, None));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_blanks_give_the_answers_and_the_line_of_a_fault(
        m in 1..40_u32, n in 40..100_u64, seed: u64, fault_at in 0..80_usize,
        blanks in proptest::collection::vec(prop_oneof![select(&BLANKS[..3]), select(BLANKS)], 80),
    ) {
        let (positions, queries) = (model::scrambled(m, seed), Vec::from_iter(1..=20));
        let (mut text, mut line, mut fault_line) = (String::new(), 1, None);
        let plain = model::text(n, &positions, &queries);
        for (i, (word, (blank, lines))) in plain.split_whitespace().zip(blanks).enumerate() {
            if i == fault_at {
                fault_line = Some(line);
                text.push('-');
            }
            text.extend([word, blank]);
            line += lines;
        }
        let answered = fault_at.saturating_sub(3 + m as usize).min(20);
        let (answers, error) = solve(text);
        prop_assert_eq!(answers, &model::simulate(n, &positions)[..answered]);
        prop_assert_eq!(error.and_then(|error| error.line()), fault_line);
    }
}

#[test]
fn events_come_in_order_and_take_no_byte_too_many() {
    let mut solver = new_solver();
    let mut rest = &b"5 3 1\n3\n1\n2\n2\n         "[..];
    let Ok(Some(Event::Header(header))) = solver.feed(&mut rest) else { panic!() };
    assert_eq!((header.n, header.m, header.q, rest.len()), (5, 3, 1, 17));
    assert!(solver.shuffle().is_none());
    assert_eq!((solver.feed(&mut rest), rest.len()), (Ok(Some(Event::Shuffle)), 11));
    let event = solver.feed(&mut rest);
    assert!(matches!(event, Ok(Some(Event::Answer { query: 2, answer: 5, .. }))));
    assert_eq!((solver.feed(&mut rest), rest.len()), (Ok(Some(Event::Done)), 9));
    assert!(solver.shuffle().unwrap().positions().eq([3, 1, 2]));
    assert_eq!((solver.feed(&mut rest), solver.line()), (Ok(None), 6));
}

#[test]
fn the_buffer_can_be_set_until_the_permutation_starts() {
    let mut solver = Solver::new(Vec::new());
    let mut rest = SAMPLE.as_bytes();
    assert!(matches!(solver.feed(&mut rest), Ok(Some(Event::Header(_)))));
    assert_eq!(solver.set_buffer(vec![0; 64]), Ok(()));
    assert_eq!(solver.feed(&mut &[][..]), Ok(None));
    assert_eq!(solver.set_buffer(vec![1]), Err(vec![1]));
    assert_eq!(solve_pieces(solver, [rest]), (vec![4, 5, 3, 1, 2], None));
}

#[test]
fn an_error_stays_until_a_reset() {
    let mut solver = new_solver().inverse(true);
    let error = solver.feed(&mut &b"\n\n5 x "[..]).unwrap_err();
    assert!(
        matches!(error.kind(), ErrorKind::NotANumber { found, .. } if found.as_bytes() == b"x")
    );
    assert_eq!(format!("{:?}", error.kind()), r#"NotANumber { found: "x" }"#);
    let mut rest = SAMPLE.as_bytes();
    assert_eq!((solver.feed(&mut rest), solver.finish()), (Err(error.clone()), Err(error)));
    solver.reset();
    let pile = model::simulate(6, &[2, 4, 1, 3]);
    let position_of = |card| pile.iter().position(|&c| c == card).unwrap() as u64 + 1;
    let inverse_answers = vec![position_of(5), position_of(6), position_of(4)];
    assert_ne!(inverse_answers, [pile[4], pile[5], pile[3]]);
    assert_eq!(rest, SAMPLE.as_bytes());
    assert_eq!(solve_pieces(solver, [&b"6 4 3  2 4 1 3  5 6 4"[..]]), (inverse_answers, None));
}

#[test]
fn after_a_reset_lines_count_from_the_header() {
    let mut solver = new_solver();
    solver.reset();
    let (_, error) = solve_pieces(solver, [&b"\n\r\n\x1a5 3 5\n3\nx\n"[..]]);
    assert_eq!(error.unwrap().line(), Some(3));
}
