//! A shuffle that owns its buffer.

use std::sync::Arc;
use std::thread;

use bessie_core::{Event, OwnedShuffle, Shuffle, Solver, min_buffer_size};

use crate::{SAMPLE, model};

fn pile(owned: &OwnedShuffle<impl AsRef<[u8]> + AsMut<[u8]>>, n: u64) -> Vec<u64> {
    owned.shuffle().deal(n).unwrap().cards().collect()
}

#[test]
fn it_can_be_moved_cloned_and_shared_between_threads() {
    for destinations in model::shapes(300) {
        let in_array = OwnedShuffle::new([0xa5; min_buffer_size(300)], &destinations).unwrap();
        let shared = Arc::new(in_array.clone());
        let threads = [300, 700].map(|n| {
            let shared = Arc::clone(&shared);
            thread::spawn(move || (n, pile(&shared, n)))
        });
        for thread in threads {
            let (n, cards) = thread.join().unwrap();
            assert_eq!(cards, model::simulate(n, &destinations));
            assert_eq!(pile(&in_array, n), cards);
        }
    }
}

#[test]
fn it_has_the_errors_of_a_borrowed_one() {
    for (size, destinations) in [(6, &[3, 1, 2][..]), (64, &[]), (64, &[3, 1, 3]), (64, &[2, 3])] {
        let error = OwnedShuffle::new(vec![0; size], destinations).unwrap_err();
        assert_eq!(error, Shuffle::new(&mut vec![0; size], destinations).unwrap_err());
    }
}

#[test]
fn its_buffer_serves_again_and_is_not_shown() {
    let first = OwnedShuffle::new(vec![0; 64], [2, 1]).unwrap();
    let second = OwnedShuffle::new(first.into_buffer(), [3, 1, 2]).unwrap();
    assert_eq!(pile(&second, 5), [4, 5, 3, 1, 2]);
    assert_eq!(format!("{second:?}"), "OwnedShuffle { m: 3, .. }");
}

#[test]
fn a_solver_gives_one_once_it_has_read_the_permutation() {
    let mut solver = Solver::new([0; 64]);
    let mut rest = SAMPLE.as_bytes();
    assert!(matches!(solver.feed(&mut rest), Ok(Some(Event::Header(_)))));
    let mut solver = solver.into_shuffle().unwrap_err();
    assert_eq!(solver.feed(&mut rest), Ok(Some(Event::Shuffle)));
    assert_eq!(pile(&solver.into_shuffle().unwrap(), 5), [4, 5, 3, 1, 2]);
}
