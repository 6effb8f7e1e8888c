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
    ("\r\0", 1),
    ("\r\0\n", 2),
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
fn all_that_unicode_calls_white_space_is_a_blank() {
    let blanks: Vec<_> = (char::MIN..=char::MAX).filter(|c| c.is_whitespace()).collect();
    assert_eq!(blanks.len(), 25);
    for blank in blanks {
        let text = SAMPLE.replace([' ', '\n'], &blank.to_string());
        assert_eq!(solve(text), (vec![4, 5, 3, 1, 2], None), "{blank:?}");
    }
}

#[test]
fn invisible_marks_are_ignored_beside_a_number() {
    for mark in ["\u{200b}", "\u{200c}", "\u{200d}", "\u{2060}", "\u{feff}"] {
        for around in ["_\n", "\n_", "__\u{2028}__", " _ ", "_\u{a0}+"] {
            let text = SAMPLE.trim_end().replace('\n', &around.replace('_', mark));
            let text = format!("{mark}{text}{}", mark.repeat(100));
            assert_eq!(solve(&text), (vec![4, 5, 3, 1, 2], None), "{text:?}");
        }
    }
}

/// Each shape by the shortcut for plain numbers, and by the byte machine.
#[test]
fn both_ways_of_reading_give_the_simulated_pile() {
    for destinations in model::shapes(300) {
        let text = model::text(700, &destinations, &Vec::from_iter(1..=700));
        for size in [1, 7, 32, text.len()] {
            let outcome = solve_pieces(new_solver(), text.as_bytes().chunks(size));
            assert_eq!(outcome, (model::simulate(700, &destinations), None), "{size}");
        }
    }
}

#[test]
fn taking_queries_in_runs_changes_nothing() {
    let queries = "1\n22 333\r\n123456789\n+5\n06\t7\n";
    for (q, last) in
        [(9, "8\n9\n"), (8, "8\n9\n"), (9, "0\n9\n"), (9, "8\n1000000001\n"), (9, "8\nx\n")]
    {
        let text = format!("1000000000 3 {q}\n3\n1\n2\n{queries}{last}{:20}", "");
        for (room, in_runs) in [(0, 0), (1, 2), (100, 3)] {
            let (mut solver, mut rest) = (new_solver(), text.as_bytes());
            let (mut answers, mut taken) = (Vec::new(), 0);
            let error = loop {
                let mut run = vec![0; room];
                let count = solver.take_queries(&mut rest, &mut run);
                let card_at =
                    |&query| solver.shuffle()?.deal(1_000_000_000).ok()?.card_at(query).ok();
                answers.extend(run[..count].iter().map(|query| card_at(query).unwrap()));
                taken += count;
                match solver.feed(&mut rest) {
                    Ok(Some(Event::Answer { answer, .. })) => answers.push(answer),
                    Ok(Some(_)) => {}
                    end => break end.err(),
                }
            };
            assert_eq!((answers, error), solve(&text), "{text:?}");
            assert!(taken >= in_runs, "{taken}");
        }
    }
}

#[test]
fn the_header_is_known_until_a_reset_and_the_buffer_comes_back() {
    let mut solver = new_solver();
    assert_eq!((solver.feed(&mut &b"5 3 1"[..]), solver.header()), (Ok(None), None));
    let Ok(Some(Event::Header(header))) = solver.feed(&mut &b" "[..]) else { panic!() };
    assert_eq!(solver.header(), Some(header));
    assert!(solver.feed(&mut &b"x "[..]).is_err());
    assert_eq!((solver.header(), solver.set_buffer(vec![1])), (Some(header), Err(vec![1])));
    solver.reset();
    assert_eq!(solver.header(), None);
    assert_eq!(solver.into_buffer().len(), 1000);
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
    // Where 32-bit arithmetic gives way.
    let edges =
        [1 << 28, 10 << 28, 1 << 32, 10 << 32].into_iter().flat_map(|edge| [edge - 1, edge]);
    let queries: Vec<_> = edges.chain(queries).collect();
    let (n, destinations) = (bessie_core::MAX_N, [3, 1, 2]);
    let answers = model::by_squaring(n, &destinations, &queries);
    assert_eq!(solve(model::text(n, &destinations, &queries)), (answers, None));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_blanks_give_the_answers_and_the_line_of_a_fault(
        m in 1..40_u32, n in 40..100_u64, seed: u64, fault_at in 0..80_usize,
        blanks in proptest::collection::vec(prop_oneof![select(&BLANKS[..3]), select(BLANKS)], 80),
    ) {
        let (destinations, queries) = (model::scrambled(m, seed), Vec::from_iter(1..=20));
        let (mut text, mut line, mut fault_line) = (String::new(), 1, None);
        let plain = model::text(n, &destinations, &queries);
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
        prop_assert_eq!(answers, &model::simulate(n, &destinations)[..answered]);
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
fn the_start_of_a_query_is_left_until_the_shuffle_is_reported() {
    let (mut solver, mut rest) = (new_solver(), &b"50 3 1 3 1 2 1"[..]);
    assert!(matches!(solver.feed(&mut rest), Ok(Some(Event::Header(_)))));
    assert_eq!((solver.feed(&mut rest), rest), (Ok(Some(Event::Shuffle)), &b"1"[..]));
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

#[test]
fn a_nul_is_refused_unless_it_follows_a_cr() {
    for (text, line) in [("5 3\r\0\x005\r", 2), ("5 3\r\n\0 ", 2), ("5\0\r", 1), ("5\r \0 ", 2)] {
        let error = solve(text).1.unwrap();
        assert!(matches!(error.kind(), ErrorKind::NotANumber { .. }), "{text:?}");
        assert_eq!(error.line(), Some(line), "{text:?}");
    }
}

#[test]
fn a_cr_nul_may_straddle_two_problems() {
    let (mut solver, mut sent) = (new_solver(), Vec::new());
    let mut rest = &b"5 3 1 3 1 2 1\r\x005 3 1 3 1 2 2\r\0"[..];
    (0..2).for_each(|_| solver.solve_split(&mut rest, &mut sent).unwrap());
    assert_eq!(sent, b"4\n5\n");
}
