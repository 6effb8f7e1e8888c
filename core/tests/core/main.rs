//! The core, through its public API.

#[path = "../model/mod.rs"]
mod model;
#[path = "../model/reference.rs"]
mod reference;

mod building;
mod manual;
mod messages;
mod numbers;
mod owned;
mod pieces;
mod piles;
mod sizes;
mod stored;
mod streams;
mod text;

use bessie_core::{Error, Event, Solver};
use proptest::test_runner::{Config, RngSeed};

const SAMPLE: &str = "5 3 5\n3\n1\n2\n1\n2\n3\n4\n5\n";

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2013), failure_persistence: None, ..Config::default() }
}

/// The answers, and the error that ended them.
type Outcome = (Vec<u64>, Option<Error>);

fn solve_pieces<'a>(
    mut solver: Solver<Vec<u8>>,
    pieces: impl IntoIterator<Item = &'a [u8]>,
) -> Outcome {
    let mut answers = Vec::new();
    for mut piece in pieces.into_iter().map(Some).chain([None]) {
        loop {
            let event = match &mut piece {
                Some(piece) => solver.feed(piece),
                None => solver.finish(),
            };
            match event {
                Ok(Some(Event::Answer { answer, .. })) => answers.push(answer),
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(error) => return (answers, Some(error)),
            }
        }
    }
    (answers, None)
}

fn new_solver() -> Solver<Vec<u8>> {
    Solver::new(vec![0xa5; 1000])
}

/// Solves `text` whole, byte by byte, and cut at each byte, which must all agree.
fn solve(text: impl AsRef<[u8]>) -> Outcome {
    let text = text.as_ref();
    let whole = solve_pieces(new_solver(), [text]);
    assert_eq!(solve_pieces(new_solver(), text.chunks(1)), whole, "byte by byte");
    for cut in 0..text.len() {
        assert_eq!(solve_pieces(new_solver(), [&text[..cut], &text[cut..]]), whole, "cut at {cut}");
    }
    whole
}
