//! Misuse without text.

use bessie_core::{Builder, Error, MAX_M, MAX_N, Shuffle};

fn message<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    let error = result.unwrap_err();
    assert_eq!(error.line(), None);
    error.to_string()
}

#[test]
fn m_has_limits() {
    assert_eq!(message(Shuffle::new(&mut [0; 64], 1..1)), "M is 0; it must be at least 1");
    assert_eq!(
        message(Builder::new(&mut [0; 64], MAX_M + 1)),
        "M is too large (10000001); the limit is 10000000"
    );
}

#[test]
fn a_slice_makes_a_shuffle_and_a_pile_reads_both_ways() {
    let mut buffer = [0; 64];
    let cards = Shuffle::new(&mut buffer, &[3, 1, 2][..]).unwrap().deal(5).unwrap().cards();
    assert!(cards.clone().eq([4, 5, 3, 1, 2]) && cards.rev().eq([2, 1, 3, 5, 4]));
}

#[test]
fn a_pile_knows_its_size_and_skips_from_both_ends() {
    let mut buffer = [0; 64];
    let shuffle = Shuffle::new(&mut buffer, [3, 1, 2]).unwrap();
    let pile = shuffle.deal(5).unwrap();
    assert_eq!((shuffle.m(), pile.n(), pile.cards().size_hint()), (3, 5, (5, Some(5))));
    for (front, back) in (0..7).chain([usize::MAX]).flat_map(|i| [(i, 0), (i, 2), (1, i)]) {
        let (mut cards, mut plain) = (pile.cards(), [4, 5, 3, 1, 2].into_iter());
        assert_eq!(
            (cards.nth(front), cards.nth_back(back)),
            (plain.nth(front), plain.nth_back(back))
        );
        assert_eq!(cards.size_hint(), plain.size_hint());
        assert!(cards.eq(plain), "{front} {back}");
    }
}

/// Such iterators would break if `Shuffle::new` went by `size_hint`, to admit `1..=m`.
#[test]
fn an_iterator_may_give_its_length_by_len_alone() {
    struct Down(u32);
    impl Iterator for Down {
        type Item = u32;
        fn next(&mut self) -> Option<u32> {
            self.0 = self.0.checked_sub(1)?;
            Some(self.0 + 1)
        }
    }
    impl ExactSizeIterator for Down {
        fn len(&self) -> usize {
            self.0 as usize
        }
    }
    assert!(Shuffle::new(&mut [0; 64], Down(3)).unwrap().positions().eq([3, 2, 1]));
}

#[test]
fn a_refused_destination_leaves_the_builder_as_it_was() {
    let mut buffer = [0xff; 64];
    let mut builder = Builder::new(&mut buffer, 3).unwrap();
    assert_eq!(builder.remaining(), 3);
    builder.push(3).unwrap();
    builder.push(1).unwrap();
    assert_eq!(message(builder.push(0)), "P[3] is 0; positions run from 1 to 3");
    assert_eq!(message(builder.push(4)), "P[3] is 4; positions run from 1 to 3");
    assert_eq!(message(builder.push(3)), "position 3 is used twice, by P[1] and P[3]");
    assert_eq!(message(builder.push(1)), "position 1 is used twice, by P[2] and P[3]");
    assert_eq!(builder.remaining(), 1);
    builder.push(2).unwrap();
    assert_eq!(message(builder.push(2)), "there are more positions than M (3)");
    assert!(builder.finish().unwrap().deal(5).unwrap().cards().eq([4, 5, 3, 1, 2]));
}

#[test]
fn a_short_permutation_cannot_be_finished() {
    let mut buffer = [0; 64];
    let mut builder = Builder::new(&mut buffer, 2).unwrap();
    builder.push(1).unwrap();
    assert_eq!(message(builder.finish()), "the input ends after 1 of the shuffle's 2 positions");
}

#[test]
fn decks_and_queries_have_limits() {
    let mut buffer = [0; 64];
    let shuffle = Shuffle::new(&mut buffer, [3, 1, 2]).unwrap();
    assert_eq!(message(shuffle.deal(2)), "M (3) is larger than N (2)");
    assert_eq!(
        message(shuffle.deal(MAX_N + 1)),
        "N is too large (1000000000000000001); the limit is 1000000000000000000"
    );
    let pile = shuffle.deal(5).unwrap();
    assert_eq!(message(pile.card_at(0)), "the position is 0; positions run from 1 to 5");
    assert_eq!(message(pile.card_at(6)), "the position is 6; positions run from 1 to 5");
    assert_eq!(message(pile.position_of(6)), "the card is 6; cards run from 1 to 5");
}

#[test]
fn debug_output_leaves_out_the_buffer() {
    let mut buffer = [0; 10_000];
    let builder = format!("{:?}", Builder::new(&mut buffer, 3).unwrap());
    let solver = format!("{:?}", bessie_core::Solver::new(&mut buffer));
    assert!(builder.starts_with("Builder {") && builder.len() < 500, "{builder}");
    assert!(solver.starts_with("Solver {") && solver.len() < 500, "{solver}");
    let shuffle = Shuffle::new(&mut buffer, [3, 1, 2]).unwrap();
    assert_eq!(format!("{shuffle:?}"), "Shuffle { m: 3, .. }");
    assert_eq!(format!("{:?}", shuffle.deal(5).unwrap()), "Pile { n: 5, m: 3, .. }");
}
