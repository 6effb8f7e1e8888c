//! Moves the lexer past *plain* numbers, without its byte machine.
//!
//! Each platform has code of its own, which says what is plain there. Anything else is left to the
//! byte machine, which alone reports faults.

mod digits;
mod narrow;
#[cfg(test)]
mod tests;
mod wide;

use super::Lexer;
use crate::platform::IS_WIDE;

impl Lexer {
    /// Offers plain numbers to `try_store` until it refuses one, which it must after `due` of them.
    /// That one and the rest stay in `input`.
    #[inline(always)]
    pub fn take_plain(
        &mut self,
        input: &mut &[u8],
        due: u32,
        try_store: impl FnMut(usize) -> bool,
    ) {
        if IS_WIDE {
            wide::take_plain(self, input, due as usize, try_store);
        } else {
            narrow::take_plain(self, input, due, try_store);
        }
    }

    /// Fills `queries` with plain numbers from 1 to `n`, as far as they go. Gives their count.
    #[inline(never)] // Its loop has the registers to itself.
    pub fn take_queries(&mut self, input: &mut &[u8], n: u64, queries: &mut [u64]) -> usize {
        let room = queries.len();
        let mut count = 0;
        let try_store = |query| match queries.get_mut(count) {
            Some(place) if (1..=n).contains(&(query as u64)) => {
                *place = query as u64;
                count += 1;
                true
            }
            _ => false,
        };
        if IS_WIDE {
            wide::take_plain(self, input, room, try_store);
        } else {
            // No digits may be held, since the caller is promised whole queries.
            narrow::take_plain(self, input, 0, try_store);
        }
        count
    }

    /// Takes one number, or leaves the byte machine ready to.
    #[inline(always)]
    pub(super) fn next_plain(&mut self, input: &mut &[u8]) -> Option<u64> {
        if IS_WIDE { wide::next_plain(self, input) } else { narrow::next_plain(self, input) }
    }
}
