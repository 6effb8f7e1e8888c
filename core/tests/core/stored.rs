//! The stored index.

use std::convert::Infallible;

use bessie_core::{Error, ErrorKind, MAX_N, OpenError, Shuffle, buffer_size_for, min_buffer_size};
use crc::{CRC_32_ISO_HDLC, Crc};
use proptest::prelude::*;

use crate::piles::{permutation, size_between_limits};
use crate::{model, seeded};

fn written(shuffle: Shuffle) -> Vec<u8> {
    let mut bytes = Vec::new();
    let Ok(()) = shuffle.write_to(|piece| {
        assert!(bytes.len() % 32 == 0 && (4..=32).contains(&piece.len()) && piece.len() % 4 == 0);
        bytes.extend(piece);
        Ok::<_, Infallible>(())
    });
    assert_eq!(bytes.len(), shuffle.stored_size());
    bytes
}

pub fn stored(destinations: &[u32], size: usize, dirt: u8) -> Vec<u8> {
    written(Shuffle::new(&mut vec![dirt; size], destinations).unwrap())
}

fn sample() -> Vec<u8> {
    stored(&[3, 1, 2], 64, 0)
}

fn refusal(bytes: &[u8]) -> OpenError {
    Shuffle::from_bytes(bytes).unwrap_err()
}

pub fn word(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(bytes[offset..offset + 4].try_into().unwrap())
}

fn with_checksum_mended(mut bytes: Vec<u8>) -> Vec<u8> {
    let (rest, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(rest).to_le_bytes();
    bytes
}

fn with_word(mut bytes: Vec<u8>, offset: usize, value: u32) -> Vec<u8> {
    bytes[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
    with_checksum_mended(bytes)
}

#[track_caller]
fn assert_opens_as(bytes: &[u8], destinations: &[u32]) {
    let shuffle = Shuffle::from_bytes(bytes).unwrap();
    let n = 2 * destinations.len() as u64 + 5;
    assert!(shuffle.positions().eq(destinations.iter().copied()));
    let pile = shuffle.deal(n).unwrap();
    for (position, card) in (1..).zip(model::simulate(n, destinations)) {
        assert_eq!((pile.card_at(position), pile.position_of(card)), (Ok(card), Ok(position)));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_round_trip_at_every_stride_from_any_dirt_to_any_place(
        destinations in permutation(), dirt: u8, offset in 0..8_usize, after: Vec<u8>,
    ) {
        let m = destinations.len();
        let mut strides = Vec::new();
        for percent in 0..=100 {
            let size = size_between_limits(m, percent);
            let bytes = stored(&destinations, size, dirt);
            prop_assert_eq!(&bytes, &stored(&destinations, size, !dirt));
            if !strides.contains(&word(&bytes, 20)) {
                strides.push(word(&bytes, 20));
                let partition = [&vec![0; offset][..], &bytes, &after].concat();
                assert_opens_as(&partition[offset..], &destinations);
                prop_assert_eq!(written(Shuffle::from_bytes(&partition[offset..]).unwrap()), bytes);
            }
        }
        prop_assert!(m < 128 || strides == [7, 6, 5, 4, 3, 2], "{strides:?}");
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_named(m in 1..80_u32, seed: u64, percent in 0..=100_usize) {
        let bytes = stored(&model::scrambled(m, seed), size_between_limits(m as usize, percent), 0);
        for cut in 0..bytes.len() {
            let OpenError::CutShort { needed, given, .. } = refusal(&bytes[..cut]) else { panic!() };
            prop_assert_eq!((needed, given), (if cut < 16 { 36 } else { bytes.len() }, cut));
        }
        for bit in 0..8 * bytes.len() {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            let expected = if bit < 32 { OpenError::NotAnIndex } else { OpenError::Damaged };
            prop_assert_eq!(refusal(&flipped), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn forged_bytes_give_no_panic_and_no_endless_walk(
        destinations in permutation(), percent in 0..=100_usize,
        edits in proptest::collection::vec((0..2000_usize, any::<u8>()), 1..60),
    ) {
        let mut bytes = stored(&destinations, size_between_limits(destinations.len(), percent), 0);
        // Counted from the end, where the records are.
        let cells = &mut bytes[36..];
        edits.iter().for_each(|&(back, byte)| cells[cells.len() - 1 - back % cells.len()] = byte);
        let bytes = with_checksum_mended(bytes);
        if let Ok(shuffle) = Shuffle::from_bytes(&bytes) {
            let m = u64::from(shuffle.m());
            for pile in [m, m + 100, MAX_N].map(|n| shuffle.deal(n).unwrap()) {
                prop_assert!((1..=m).all(|i| pile.card_at(i).is_ok() && pile.position_of(i).is_ok()));
            }
            prop_assert_eq!(shuffle.positions().count(), destinations.len());
        }
    }
}

#[test]
fn a_senseless_header_is_damage() {
    let fields: [&[u32]; 5] = [&[0, 4, 10_000_001], &[0, 8], &[0, 9, 25], &[0, 1, 14], &[0, 2, 4]];
    for (offset, values) in (16..).step_by(4).zip(fields) {
        for &value in values.iter().chain(&[1 << 31, u32::MAX]) {
            assert_eq!(
                refusal(&with_word(sample(), offset, value)),
                OpenError::Damaged,
                "{offset}"
            );
        }
    }
    // The path's length is the last of seven cells of three bits.
    for path_length in 0..8 {
        let cells = word(&sample(), 36) & !(7 << 18) | (path_length << 18);
        let opened = Shuffle::from_bytes(&with_word(sample(), 36, cells)).is_ok();
        assert_eq!(opened, (2..=4).contains(&path_length), "{path_length}");
    }
    for length in 0..44 {
        let bytes = with_word(with_word(sample(), 8, length), 12, !length);
        assert_eq!(refusal(&bytes), OpenError::Damaged);
    }
    assert_eq!(refusal(&with_word(sample(), 4, 0)), OpenError::Damaged);
}

#[test]
fn each_refusal_has_its_words() {
    for (bytes, message) in [
        (&[0; 100][..], "the bytes start blank, but an index must start at the first byte"),
        (&[0xff], "the bytes start blank, but an index must start at the first byte"),
        (&[0, 0, 0, 0, 1], "the bytes are not an index"),
        (b"5 3 5\n3\n1\n2\n", "the bytes are not an index"),
        (&sample()[..40], "the index is cut short: it ends after 40 bytes, and needs 44"),
        (&[&sample()[..40], &[0xff; 40]].concat(), "the index is damaged"),
        (&with_word(sample(), 4, 2), "the index is of version 2; this release reads up to 1"),
    ] {
        assert_eq!(refusal(bytes).to_string(), message);
        let error = top_card(bytes).unwrap_err();
        assert_eq!((error.kind(), error.line()), (&ErrorKind::Open(refusal(bytes)), None));
        assert_eq!(error.to_string(), message);
    }
    assert_eq!(top_card(&sample()), Ok(4));
    assert_eq!(size_of::<Error>(), if align_of::<u64>() == 8 { 48 } else { 40 });
}

fn top_card(bytes: &[u8]) -> Result<u64, Error> {
    Shuffle::from_bytes(bytes)?.deal(5)?.card_at(1)
}

#[test]
fn a_failed_write_ends_the_writing() {
    let mut buffer = [0; 1000];
    let shuffle = Shuffle::new(&mut buffer, 1..101).unwrap();
    for failing in 1..=shuffle.stored_size().div_ceil(32) {
        let mut calls = 0;
        let outcome = shuffle.write_to(|_| {
            calls += 1;
            if calls == failing { Err("worn out") } else { Ok(()) }
        });
        assert_eq!((outcome, calls), (Err("worn out"), failing));
    }
}

/// Every later release must open these files. Never make them anew.
#[test]
fn version_1_opens() {
    let cycles = model::with_cycles(&model::scrambled(599, 1), 130, 129);
    let random = model::scrambled(300, 1);
    for (bytes, destinations, size) in [
        (&include_bytes!("../stored/v1-sample.index")[..], &[3, 1, 2][..], min_buffer_size(3)),
        (include_bytes!("../stored/v1-cycles-stride-128.index"), &cycles, min_buffer_size(600)),
        (include_bytes!("../stored/v1-random-stride-4.index"), &random, buffer_size_for(300, 300)),
    ] {
        assert_opens_as(bytes, destinations);
        assert_eq!(stored(destinations, size, 0xff), bytes, "the same on every platform");
    }
}
