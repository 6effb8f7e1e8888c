//! Answers from an index in flash, on a micro:bit with 16 KiB of RAM.
//!
//! Send positions, and it sends their cards. See the repository's `docs/stored-index.md`.

#![no_std]
#![no_main]

#[expect(dead_code, reason = "this program needs no buffer")]
mod board;

use core::fmt::Display;

use bessie_core::{Numbers, Pile, Shuffle};
use embedded_io::{Read, Write};

const N: u64 = include!(concat!(env!("OUT_DIR"), "/n.rs"));
const NUL: u8 = 0x00;
const CTRL_C: u8 = 0x03;

static INDEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/shuffle.index"));

// Writing to this UART cannot fail, so those results are dropped.
#[board::entry]
fn main() -> ! {
    let mut uart = board::init();
    let shuffle = defmt::unwrap!(Shuffle::from_bytes(INDEX));
    let pile = defmt::unwrap!(shuffle.deal(N));
    // An index ends in its checksum, which `bessie --index` shows too. In a partition,
    // other bytes follow it.
    let stored = defmt::unwrap!(INDEX.get(..shuffle.stored_size()));
    let checksum = u32::from_le_bytes(*defmt::unwrap!(stored.last_chunk()));
    let m = shuffle.m();
    let window = board::ALLOWANCE;
    loop {
        let _ = write!(uart, "# ready n={N} m={m} window={window} crc32={checksum:08x}\r\n");
        answer_until_ctrl_c(&mut uart, pile);
    }
}

fn answer_until_ctrl_c(uart: &mut (impl Read + Write), pile: Pile) {
    let mut numbers = Numbers::new();
    let mut has_begun = false;
    loop {
        let query = match read_byte(uart) {
            Ok(CTRL_C) => return,
            // Boards and adapters send one as they power up.
            Ok(NUL) if !has_begun => continue,
            Ok(byte) => numbers.push(byte),
            Err(fault) => return refuse(uart, &fault),
        };
        has_begun = true;
        let card = match query {
            Ok(None) => continue,
            Ok(Some(position)) => pile.card_at(position),
            Err(error) => Err(error),
        };
        match card {
            Ok(card) => _ = write!(uart, "{card}\r\n"),
            Err(error) => return refuse(uart, &error),
        }
    }
}

/// Waits for Ctrl-C, so that the rest of a damaged number gets no answer.
fn refuse(uart: &mut (impl Read + Write), cause: &dyn Display) {
    let _ = write!(uart, "# error {cause}; press Ctrl-C\r\n");
    loop {
        if let Ok(CTRL_C) = read_byte(uart) {
            return;
        }
    }
}

fn read_byte<R: Read>(uart: &mut R) -> Result<u8, R::Error> {
    let mut byte = [0];
    uart.read(&mut byte).map(|_| byte[0])
}
