//! A set of slots, one bit each.

pub(crate) struct SlotSet<'a>(pub &'a mut [u8]);

impl SlotSet<'_> {
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Returns whether the slot was absent.
    #[inline(always)]
    pub fn insert(&mut self, slot: u32) -> bool {
        self.0.get_mut(slot as usize / 8).is_some_and(|byte| {
            let before = u32::from(*byte);
            let after = before | (1 << (slot % 8));
            *byte = after as u8;
            after != before
        })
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
            let rest = u32::from(*self.0.get(slot as usize / 8)?) >> (slot % 8);
            if rest != 0 {
                // A Cortex-M0 counts zeros in software.
                let is_here = usize::BITS < 64 && rest & 1 != 0;
                let least = if is_here { slot } else { slot + rest.trailing_zeros() };
                return (least < end).then_some(least);
            }
            slot = (slot | 7) + 1;
        }
        None
    }
}
