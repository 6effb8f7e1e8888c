//! Damaged texts, cut into pieces at random, against the plain reference.
//!
//! The fuzz targets do the same, but only on 64 bits. On 32, this is what tests the digits that
//! the lexer holds from one piece to the next.

use bessie_core::{Event, MAX_N};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::reference::{fault_of, read_file, read_next};
use crate::{model, new_solver, seeded, solve_pieces};

/// Mostly tidy, since on 32 bits only the numbers before those are held.
fn blank() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => select(&["\n", "\n", " ", "\r\n"][..]).prop_map(String::from),
        2 => "[ \t\r\n]{1,12}",
        1 => select(&["\r\0", " \r\0\n", "\u{a0}", " +", " 0"][..]).prop_map(String::from),
    ]
}

/// The shortcut for 64 bits takes a long number only from a long piece.
fn piece_sizes() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![1..16_usize, 16..100_usize], 1..8)
}

/// What is put into a text, maybe in the middle of a number.
const DAMAGE: &[&str] = &[
    "0",
    "7",
    "000",
    "4294967296",
    "99999999999999999999",
    " ",
    " 0 ",
    "\n",
    "\r",
    "+",
    "-",
    ",",
    "x",
    "\0",
    "\x1a",
    "\u{a0}",
    "\u{200b}",
    "\u{ff11}",
];

/// Of every length, up to the largest N.
fn number() -> impl Strategy<Value = u64> {
    let cut = |(number, digits): (u64, u32)| (number / 10_u64.pow(digits)).max(1);
    prop_oneof![1 => Just(MAX_N), 9 => (1..=MAX_N, 0..18_u32).prop_map(cut)]
}

prop_compose! {
    fn good_text()(
        n in number(), m in 1..120_u32, seed: u64, queries in vec(number(), 0..12),
        blanks in vec(blank(), 1..20),
    ) -> Vec<u8> {
        let n = n.max(m.into());
        let queries: Vec<_> = queries.iter().map(|query| (query - 1) % n + 1).collect();
        let plain = model::text(n, &model::scrambled(m, seed), &queries);
        let mut text = String::new();
        for (word, blank) in plain.split_whitespace().zip(blanks.iter().cycle()) {
            text.extend([word, blank.as_str()]);
        }
        text.into()
    }
}

prop_compose! {
    fn damaged_text()(
        mut text in good_text(), edits in vec((any::<Index>(), 0..3_usize, select(DAMAGE)), 0..3),
    ) -> Vec<u8> {
        for (place, removed, inserted) in edits {
            let start = place.index(text.len());
            let end = text.len().min(start + removed);
            text.splice(start..end, inserted.bytes());
        }
        text
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn any_cuts_give_the_answers_the_fault_and_the_line_of_the_reference(
        text in damaged_text(), sizes in piece_sizes(),
    ) {
        let (problem, expected) = read_file(&text, new_solver().into_buffer().len());
        let outcome = solve_pieces(new_solver(), model::cut(&text, &sizes));
        let (answers, error) = &outcome;
        prop_assert_eq!(answers, &problem.cards_at(&problem.queries));
        prop_assert_eq!(error.as_ref().map(fault_of), expected.err());
        // The reference has no words, so the quoted ones are compared with those of the whole text.
        prop_assert_eq!(&outcome, &solve_pieces(new_solver(), [&text[..]]));
    }

    #[test]
    fn blanks_left_over_at_a_reset_change_no_line(
        left_over in "[ \t\r\n]{0,20}", text in damaged_text(), sizes in piece_sizes(),
    ) {
        let text = [left_over.as_bytes(), &text, b" "].concat();
        let (_, expected) = read_next(&mut &text[..], new_solver().into_buffer().len());
        let mut solver = new_solver();
        solver.reset();
        let (_, error) = solve_pieces(solver, model::cut(&text, &sizes));
        // The reference stops at the last query, and so misses a fault after it.
        if let Err(fault) = expected {
            prop_assert_eq!(error.as_ref().map(fault_of), Some(fault));
        }
    }

    #[test]
    fn an_event_comes_right_after_its_numbers_blank(text in good_text(), sizes in piece_sizes()) {
        let mut solver = new_solver();
        let mut offered = 0;
        for mut piece in model::cut(&text, &sizes) {
            offered += piece.len();
            while let Some(event) = solver.feed(&mut piece).unwrap() {
                let taken = str::from_utf8(&text[..offered - piece.len()]).unwrap();
                let after_digits = taken.rsplit(|c: char| c.is_ascii_digit()).next().unwrap();
                let is_one_blank = after_digits.chars().count() == 1 || after_digits == "\r\n";
                prop_assert!(is_one_blank, "{event:?} after {taken:?}");
                let line_ends = taken.replace("\r\n", "\n").matches(['\r', '\n']).count();
                prop_assert_eq!(solver.line(), 1 + line_ends as u64);
                if event == Event::Done {
                    return Ok(());
                }
            }
        }
        prop_assert!(false, "the problem was never done");
    }
}
