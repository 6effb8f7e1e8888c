//! Damaged texts, cut into pieces at random, against the plain reference.
//!
//! The fuzz targets do the same, but only on 64 bits. On 32, this is what tests the digits that
//! the lexer holds from one piece to the next.

use bessie_core::MAX_N;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::reference::{fault_of, read_file};
use crate::{model, new_solver, seeded, solve_pieces};

/// Mostly plain, since only plain numbers are held.
const BLANKS: &[&str] =
    &["\n", "\n", "\n", " ", " ", "\r\n", "\r\n", "\r", "\r\0", "\n\n", "\t", "\u{a0}", " +", " 0"];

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
    (1..=MAX_N, 0..18_u32).prop_map(|(number, digits_cut)| (number / 10_u64.pow(digits_cut)).max(1))
}

prop_compose! {
    fn good_text()(
        n in number(), m in 1..120_u32, seed: u64, queries in vec(number(), 0..12),
        blanks in vec(select(BLANKS), 1..20),
    ) -> Vec<u8> {
        let n = n.max(m.into());
        let queries: Vec<_> = queries.iter().map(|query| (query - 1) % n + 1).collect();
        let plain = model::text(n, &model::scrambled(m, seed), &queries);
        let mut text = String::new();
        for (word, blank) in plain.split_whitespace().zip(blanks.iter().cycle()) {
            text.extend([word, blank]);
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
        text in damaged_text(), sizes in vec(1..16_usize, 1..8),
    ) {
        let (problem, expected) = read_file(&text, new_solver().into_buffer().len());
        let outcome = solve_pieces(new_solver(), model::cut(&text, &sizes));
        let (answers, error) = &outcome;
        prop_assert_eq!(answers, &problem.cards_at(&problem.queries));
        prop_assert_eq!(error.as_ref().map(fault_of), expected.err());
        // The reference has no words, so the quoted ones are compared with those of the whole text.
        prop_assert_eq!(&outcome, &solve_pieces(new_solver(), [&text[..]]));
    }
}
