//! A set of slots, one bit each.

pub(crate) struct SlotSet<'a>(pub &'a mut [u8]);

impl SlotSet<'_> {
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Returns whether the slot was absent.
    #[inline]
    pub fn insert(&mut self, slot: u32) -> bool {
        self.0.get_mut(slot as usize / 8).is_some_and(|byte| {
            let before = u32::from(*byte);
            let after = before | (1 << (slot % 8));
            *byte = after as u8;
            after != before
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
            if rest != 0 {
                return Some(slot + rest.trailing_zeros());
            }
            slot = (slot | 7) + 1;
        }
    }
}
