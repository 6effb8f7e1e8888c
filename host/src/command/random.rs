//! Random numbers that are the same on every platform and in every release.

/// Steele, Lea and Flood's SplitMix64.
pub struct Random(pub u64);

impl Random {
    fn next_bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// It takes the bits as a fraction of 2^64, and that fraction of `bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next_bits()) * u128::from(bound)) >> u64::BITS) as u64
    }

    pub fn shuffle(&mut self, numbers: &mut [u32]) {
        for i in 1..numbers.len() {
            numbers.swap(i, self.below(i as u64 + 1) as usize);
        }
    }
}
