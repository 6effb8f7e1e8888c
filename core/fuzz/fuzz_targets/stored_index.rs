#![no_main]

use std::convert::Infallible;

use arbitrary::Arbitrary;
use bessie_core::{MAX_N, Shuffle, min_buffer_size};
use bessie_fuzz::model;
use crc::{CRC_32_ISO_HDLC, Crc};

/// A good index, and then changes to its bytes.
#[derive(Arbitrary, Debug)]
struct Forgery {
    m: u16,
    path: u16,
    cycle: u8,
    extra_room: u16,
    n: u64,
    /// How many words to cut off the end, or to add.
    resized_by: Option<i8>,
    edits: Vec<(u16, u8)>,
}

libfuzzer_sys::fuzz_target!(|forgery: Forgery| {
    let order = model::scrambled(u32::from(forgery.m) % 400, 1);
    let destinations =
        model::with_cycles(&order, forgery.path.into(), usize::from(forgery.cycle) + 1);
    let size = min_buffer_size(destinations.len() as u32) + usize::from(forgery.extra_room) % 600;
    let original = written(Shuffle::new(&mut vec![0; size], &destinations).unwrap());

    let mut bytes = original.clone();
    let length =
        bytes.len().saturating_add_signed(4 * isize::from(forgery.resized_by.unwrap_or(0))).max(20);
    bytes.resize(length, 0xff);
    bytes[8..12].copy_from_slice(&(length as u32).to_le_bytes());
    bytes[12..16].copy_from_slice(&(!length as u32).to_le_bytes());
    forgery.edits.iter().for_each(|&(at, byte)| bytes[usize::from(at) % length] = byte);
    let (rest, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(rest).to_le_bytes();

    let Ok(shuffle) = Shuffle::from_bytes(&bytes) else { return assert_ne!(bytes, original) };
    let m = u64::from(shuffle.m());
    for n in [m, m + forgery.n % 1000, (forgery.n % MAX_N).max(m)] {
        let pile = shuffle.deal(n).unwrap();
        for query in (1..=m).chain([n]) {
            let (card, _) = (pile.card_at(query).unwrap(), pile.position_of(query).unwrap());
            assert!(bytes != original || pile.position_of(card) == Ok(query));
        }
    }
    assert!(shuffle.positions().eq(destinations) || bytes != original);
    assert_eq!(written(shuffle).len(), length);
});

fn written(shuffle: Shuffle) -> Vec<u8> {
    let mut bytes = Vec::new();
    let Ok(()) = shuffle.write_to(|piece| {
        bytes.extend(piece);
        Ok::<_, Infallible>(())
    });
    bytes
}
