//! A set of slots, one bit each.

use crate::platform::IS_WIDE;

pub(crate) struct SlotSet<'a>(pub &'a mut [u8]);

impl SlotSet<'_> {
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Returns whether the slot was absent.
    #[inline(always)]
    pub fn insert(&mut self, slot: u32) -> bool {
        let Some(byte) = self.0.get_mut(slot as usize / 8) else { return false };
        let before = u32::from(*byte);
        let after = before | (1 << (slot % 8));
        *byte = after as u8;
        after != before
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: u32) {
        if let Some(byte) = self.0.get_mut(slot as usize / 8) {
            *byte &= !(1 << (slot % 8));
        }
    }

    /// The least member from `slot` up to, but not including, `end`.
    #[inline(always)]
    pub fn first_between(&self, mut slot: u32, end: u32) -> Option<u32> {
        while slot < end {
            let byte = *self.0.get(slot as usize / 8)?;
            // The bits of this slot and of the later ones in its byte.
            let rest = u32::from(byte) >> (slot % 8);
            if rest != 0 {
                // A Cortex-M0 counts zeros in software, so it is spared that where it can be.
                let is_here = !IS_WIDE && rest & 1 != 0;
                let least = if is_here { slot } else { slot + rest.trailing_zeros() };
                return (least < end).then_some(least);
            }
            slot = (slot / 8 + 1) * 8;
        }
        None
    }
}
