//! The protocol's CRC-32, of numbers as eight bytes each.
//!
//! A CRC is linear, so each nibble's share of the next state can be looked up alone. The
//! zero upper half of a destination then costs nothing, and the rest half of what bytes do.

use crc::{Algorithm, CRC_32_ISO_HDLC, Crc};

/// By the half of the number, the nibble's value, and its place in that half.
static SHARES: [[[u32; 8]; 16]; 2] = {
    let linear = Crc::<u32>::new(&Algorithm { init: 0, xorout: 0, ..CRC_32_ISO_HDLC });
    let (mut shares, mut i) = ([[[0; 8]; 16]; 2], 0);
    while i < 256 {
        let number = (i as u64 % 16) << (i / 16 * 4);
        shares[i / 128][i % 16][i / 16 % 8] = linear.checksum(&number.to_le_bytes());
        i += 1;
    }
    shares
};

pub struct Checksum(u32);

impl Checksum {
    pub const fn new() -> Self {
        Self(!0)
    }

    pub fn add(&mut self, number: u64) {
        let halves = [self.0 ^ number as u32, (number >> 32) as u32];
        self.0 =
            SHARES.iter().zip(halves).fold(0, |state, (shares, half)| state ^ share(shares, half));
    }

    #[inline(never)] // Its loop has the registers to itself.
    pub fn add_all(&mut self, numbers: impl Iterator<Item = u32>) {
        self.0 = numbers.fold(self.0, |state, number| share(&SHARES[0], state ^ number));
    }

    pub fn value(&self) -> u32 {
        !self.0
    }
}

/// Written out, since a build for size unrolls no loop.
#[inline(always)]
fn share(shares: &[[u32; 8]; 16], half: u32) -> u32 {
    let at = |place: usize| shares[(half >> (4 * place)) as usize % 16][place];
    at(0) ^ at(1) ^ at(2) ^ at(3) ^ at(4) ^ at(5) ^ at(6) ^ at(7)
}

#[test]
fn it_is_the_crc_of_the_bytes() {
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let (mut ours, mut plain) = (Checksum::new(), crc.digest());
    for number in (0..1000_u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (i % 64)) {
        ours.add(number);
        plain.update(&number.to_le_bytes());
        ours.add_all([number as u32].into_iter());
        plain.update(&u64::from(number as u32).to_le_bytes());
        assert_eq!(ours.value(), plain.clone().finalize());
    }
}
