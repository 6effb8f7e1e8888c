//! The protocol's CRC-32, of numbers as eight bytes each.
//!
//! A CRC is linear, so each nibble's share of the next state can be looked up alone. The
//! upper half of a destination is zero, and so costs nothing. The lower half is about twice as
//! fast as with a table of bytes.

use crc::{Algorithm, CRC_32_ISO_HDLC, Crc};

const NIBBLE_BITS: usize = 4;
const NIBBLE_VALUES: usize = 16;
/// The nibbles in half a number.
const PLACES: usize = 8;

/// By a nibble's value, and then by its place in the half.
type Shares = [[u32; PLACES]; NIBBLE_VALUES];

/// For the lower half of a number, and for the upper.
static SHARES: [Shares; 2] = [shares_of_half(0), shares_of_half(u32::BITS)];

const fn shares_of_half(lowest_bit: u32) -> Shares {
    let linear = Crc::<u32>::new(&Algorithm { init: 0, xorout: 0, ..CRC_32_ISO_HDLC });
    let mut shares = [[0; PLACES]; NIBBLE_VALUES];
    // A `const fn` cannot have a `for` loop.
    let mut value = 0;
    while value < NIBBLE_VALUES {
        let mut place = 0;
        while place < PLACES {
            let number = (value as u64) << (NIBBLE_BITS * place) << lowest_bit;
            shares[value][place] = linear.checksum(&number.to_le_bytes());
            place += 1;
        }
        value += 1;
    }
    shares
}

pub struct Checksum(u32);

impl Checksum {
    pub const fn new() -> Self {
        Self(!0)
    }

    pub fn add(&mut self, number: u64) {
        let lower = self.0 ^ number as u32;
        let upper = (number >> u32::BITS) as u32;
        // A fold, so that `share` is in flash once.
        let halves = SHARES.iter().zip([lower, upper]);
        self.0 = halves.fold(0, |state, (shares, half)| state ^ share(shares, half));
    }

    /// Like `add`, for many numbers that are below 2^32.
    #[inline(never)] // Its loop has the registers to itself.
    pub fn add_all(&mut self, numbers: impl Iterator<Item = u32>) {
        let [lower_shares, _] = &SHARES;
        self.0 = numbers.fold(self.0, |state, number| share(lower_shares, state ^ number));
    }

    pub fn value(&self) -> u32 {
        !self.0
    }
}

/// Written out, since a build for size unrolls no loop.
#[inline(always)]
fn share(shares: &Shares, half: u32) -> u32 {
    let nibble = |place: usize| (half >> (NIBBLE_BITS * place)) as usize % NIBBLE_VALUES;
    let at = |place: usize| shares[nibble(place)][place];
    at(0) ^ at(1) ^ at(2) ^ at(3) ^ at(4) ^ at(5) ^ at(6) ^ at(7)
}

#[test]
fn it_is_the_crc_of_the_bytes() {
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let mut ours = Checksum::new();
    let mut plain = crc.digest();
    for number in (0..1000_u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (i % 64)) {
        ours.add(number);
        plain.update(&number.to_le_bytes());
        ours.add_all([number as u32].into_iter());
        plain.update(&u64::from(number as u32).to_le_bytes());
        assert_eq!(ours.value(), plain.clone().finalize());
    }
}
