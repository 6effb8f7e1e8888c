//! The functions that size a buffer.

use bessie_core::{
    Builder, ErrorKind, MAX_M, Shuffle, buffer_size_for, max_buffer_size, max_m, min_buffer_size,
};

use crate::stored::stored;

#[test]
fn the_judges_largest_input_fits_in_228_kib() {
    const SIZE: usize = min_buffer_size(100_000);
    const { assert!(SIZE <= 228 * 1024 && max_m(SIZE) >= 100_000) };
    assert!(Builder::new(&mut vec![0; SIZE], 100_000).is_ok());
}

/// Users size their statics by these, so no release may raise one.
#[test]
fn least_sizes_are_as_released() {
    let sizes = [1, 3, 1000, 65_100, 100_000, MAX_M].map(min_buffer_size);
    assert_eq!(sizes, [6, 7, 1421, 150_808, 231_654, 32_187_519]);
}

#[test]
fn greatest_sizes_are_as_released() {
    let sizes = [100, 1000, 100_000, MAX_M].map(max_buffer_size);
    assert_eq!(sizes, [129, 1852, 278_140, 38_750_019]);
}

#[test]
fn only_many_queries_are_advised_more() {
    for m in (1..5000).chain([100_000, MAX_M]) {
        let (usual, most) = (max_buffer_size(m), buffer_size_for(m, u64::MAX));
        assert_eq!(buffer_size_for(m, (m / 4).into()), usual);
        assert_eq!(buffer_size_for(m, (m / 4 + 1).into()), most);
        assert!((usual..2 * usual).contains(&most), "{m}");
    }
}

/// `bessie --index` counts on these, which the core's manual gives.
#[test]
fn each_size_gives_its_stride_and_a_stored_index_keeps_it() {
    let m = 10_000;
    let destinations = Vec::from_iter(1..=m);
    for (size, stride) in
        [(min_buffer_size(m), 128), (max_buffer_size(m), 16), (buffer_size_for(m, u64::MAX), 4)]
    {
        assert_eq!(Shuffle::new(&mut vec![0; size], &destinations).unwrap().stride(), stride);
        assert_eq!(Shuffle::from_bytes(&stored(&destinations, size, 0)).unwrap().stride(), stride);
    }
}

#[test]
fn a_buffer_for_m_serves_every_smaller_m() {
    for m in 1..=MAX_M {
        assert!(min_buffer_size(m - 1) <= min_buffer_size(m), "{m}");
        assert!(min_buffer_size(m) <= max_buffer_size(m), "{m}");
    }
}

#[test]
fn max_m_inverts_the_least_size() {
    for size in (0..3000).chain([12 * 1024, 228 * 1024, 1 << 24]) {
        let m = max_m(size);
        assert!(m == 0 || min_buffer_size(m) <= size, "{size}");
        assert!(min_buffer_size(m + 1) > size, "{size}");
    }
    assert_eq!(max_m(usize::MAX), MAX_M);
}

#[test]
fn an_m_past_the_limit_counts_as_the_limit() {
    assert_eq!(min_buffer_size(u32::MAX), min_buffer_size(MAX_M));
    assert_eq!(max_buffer_size(u32::MAX), max_buffer_size(MAX_M));
}

#[test]
fn a_short_buffer_is_told_the_size_needed() {
    for m in [1, 3, 1000, 100_000] {
        for size in [0, min_buffer_size(m) - 1] {
            let error = Builder::new(&mut vec![0; size], m).unwrap_err();
            let &ErrorKind::BufferTooSmall { needed, given, .. } = error.kind() else {
                panic!("{error}");
            };
            assert_eq!((needed, given), (min_buffer_size(m), size));
        }
    }
}
