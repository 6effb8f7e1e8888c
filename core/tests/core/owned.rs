//! A shuffle that owns its buffer.

use std::io::Write;
use std::sync::Arc;
use std::thread;

use bessie_core::{Event, OwnedShuffle, Shuffle, Solver, min_buffer_size};

use crate::stored::stored;
use crate::{SAMPLE, model};

fn pile(owned: &OwnedShuffle<impl AsRef<[u8]>>, n: u64) -> Vec<u64> {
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
        let (same_error, buffer) =
            OwnedShuffle::new_or_recover(vec![0; size], destinations).unwrap_err();
        assert_eq!((same_error, buffer.len()), (error, size));
    }
}

#[test]
fn a_static_buffer_comes_back_from_a_bad_permutation_and_serves_again() {
    let buffer: &'static mut [u8] = vec![0; 64].leak();
    let (_, buffer) = OwnedShuffle::new_or_recover(buffer, [3, 1, 3]).unwrap_err();
    let kept = OwnedShuffle::new_or_recover(buffer, [3, 1, 2]).unwrap();
    assert_eq!(pile(&kept, 5), [4, 5, 3, 1, 2]);
}

#[test]
fn it_keeps_a_stored_index_where_it_lies() {
    for destinations in model::shapes(300) {
        let index = stored(&destinations, min_buffer_size(300), 0);
        let partition: Arc<[u8]> = [&index[..], &[0xff; 100]].concat().into();
        let kept = OwnedShuffle::from_bytes(Arc::clone(&partition)).unwrap();
        assert_eq!(pile(&kept, 700), model::simulate(700, &destinations));

        let mut written = Vec::new();
        kept.shuffle().write_to(|piece| written.write_all(piece)).unwrap();
        assert_eq!(written, index);
        assert!(Arc::ptr_eq(&kept.into_buffer(), &partition));
    }
}

#[test]
fn it_refuses_the_bytes_that_a_borrowed_one_does() {
    let index = stored(&[3, 1, 2], 64, 0);
    let damaged = [&index[..40], &[0; 4]].concat();
    for bytes in [&index[..40], &damaged, &[0xff; 64], SAMPLE.as_bytes()] {
        let error = OwnedShuffle::from_bytes(bytes).unwrap_err();
        assert_eq!(error, Shuffle::from_bytes(bytes).unwrap_err());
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
