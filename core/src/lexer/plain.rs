//! The lexer's shortcut for plain numbers: eight bytes at a time.

use super::Lexer;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl Lexer {
    /// Hands numbers to `accept` until it refuses one or the text is not plain.
    /// What is left, the refused number included, is for [`Lexer::next`].
    #[inline]
    pub fn take_plain(&mut self, input: &mut &[u8], mut accept: impl FnMut(u64) -> bool) {
        // With narrow registers the arithmetic costs more than it saves.
        if usize::BITS < 64 || self.word.len() > 0 || self.after_ctrl_z {
            return;
        }
        let (mut rest, mut line) = (*input, self.line);
        while let Some(block) = rest.first_chunk::<10>() {
            let [a, b, c, d, e, f, g, h, ..] = *block;
            let digits = u64::from_le_bytes([a, b, c, d, e, f, g, h]) ^ (EACH_BYTE * 0x30);
            let non_digits = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
            let length = non_digits.trailing_zeros() as usize / 8;
            let (taken, lines) = match block.get(length..) {
                _ if length == 0 => break,
                Some([b'\n', ..]) => (length + 1, 1),
                Some([b'\r', b'\n', ..]) => (length + 2, 1),
                Some([b' ', ..]) => (length + 1, 0),
                _ => break,
            };
            if !accept(decimal(digits << (64 - 8 * length))) {
                break;
            }
            rest = rest.get(taken..).unwrap_or_default();
            line += lines;
        }
        if rest.len() < input.len() {
            self.recent = 0;
        }
        (*input, self.line) = (rest, line);
    }
}

/// The value of eight digits, one a byte, with the most significant lowest.
#[inline]
fn decimal(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}
