//! A set of slots, one bit each.

pub(crate) struct SlotSet<'a>(pub &'a mut [u8]);

impl SlotSet<'_> {
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Returns whether the slot was absent.
    #[inline]
    pub fn insert(&mut self, slot: u32) -> bool {
        let bit = 1 << (slot % 8);
        self.0.get_mut(slot as usize / 8).is_some_and(|byte| {
            let absent = *byte & bit == 0;
            *byte |= bit;
            absent
        })
    }

    #[inline]
    pub fn remove(&mut self, slot: u32) {
        if let Some(byte) = self.0.get_mut(slot as usize / 8) {
            *byte &= !(1 << (slot % 8));
        }
    }

    /// The least member, given that there is none below `slot`.
    #[inline]
    pub fn first_from(&self, mut slot: u32) -> Option<u32> {
        loop {
            let rest = *self.0.get(slot as usize / 8)? >> (slot % 8);
            if rest & 1 == 1 {
                return Some(slot);
            }
            slot = if rest == 0 { slot | 7 } else { slot } + 1;
        }
    }
}
