//! An array of numbers packed into bytes, with no bits between them.
//!
//! A cell out of range, which only a senseless stored index can name, reads as 0
//! and takes no write. So there is no panic to link.

#[derive(Clone, Copy)]
pub(crate) struct Cells<B> {
    bytes: B,
    width: u32,
}

impl<B: AsRef<[u8]>> Cells<B> {
    pub fn new(bytes: B, width: u32) -> Self {
        Self { bytes, width }
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (1 << self.width) - 1
    }

    /// The byte in which a cell starts, and the bit within it.
    #[inline(always)]
    fn start(&self, cell: u32) -> (usize, u32) {
        let bit = cell.wrapping_mul(self.width);
        (bit as usize / 8, bit % 8)
    }

    #[inline]
    pub fn get(&self, cell: u32) -> u32 {
        self.get_inline(cell)
    }

    /// For the hot loops, where even a build for size should make no call.
    #[inline(always)]
    pub fn get_inline(&self, cell: u32) -> u32 {
        #[cfg(test)]
        READS.set(READS.get() + 1);
        let (byte, shift) = self.start(cell);
        match self.bytes.as_ref().get(byte..byte + 4) {
            Some(&[a, b, c, d]) => (u32::from_le_bytes([a, b, c, d]) >> shift) & self.mask(),
            _ => 0,
        }
    }
}

impl Cells<&mut [u8]> {
    /// A copy that a hot loop can keep in registers.
    pub fn reborrow(&mut self) -> Cells<&mut [u8]> {
        Cells::new(self.bytes, self.width)
    }

    #[inline(always)]
    fn word(&mut self, byte: usize) -> Option<&mut [u8; 4]> {
        self.bytes.get_mut(byte..byte + 4)?.try_into().ok()
    }

    #[inline]
    pub fn set(&mut self, cell: u32, value: u32) {
        let (byte, shift) = self.start(cell);
        let others = !(self.mask() << shift);
        if let Some(word) = self.word(byte) {
            *word = ((u32::from_le_bytes(*word) & others) | (value << shift)).to_le_bytes();
        }
    }

    /// Sets cell 0, and leaves zeros after it for `append`.
    pub fn start_with(&mut self, value: u32) {
        if let Some(word) = self.word(0) {
            *word = value.to_le_bytes();
        }
    }

    /// Sets the cell after the last one appended, and leaves zeros after it. Unlike
    /// `set`, this loads no word that straddles the last store, which would stall.
    #[inline(always)]
    pub fn append(&mut self, cell: u32, value: u32) {
        let (byte, shift) = self.start(cell);
        if let Some(word) = self.word(byte) {
            *word = (u32::from(word[0]) | (value << shift)).to_le_bytes();
        }
    }
}

#[cfg(test)]
std::thread_local! {
    /// Lets tests bound the work done by counting it.
    pub static READS: core::cell::Cell<u64> = const { core::cell::Cell::new(0) };
}
