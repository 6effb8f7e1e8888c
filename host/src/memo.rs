//! Answers kept for queries that come again.

use bessie_core::{Error, Pile};

use crate::memory;

/// A table much larger than this misses the cache as often as a walk does.
const MAX_SIZE: usize = 8 << 20;

/// No card or position is 0, and a new table is all zeros.
const UNKNOWN: u64 = 0;

/// It keeps answers to the queries below M, which are most of those that take a walk.
pub(crate) struct Memo {
    /// By query. It is empty until [`start_keeping`](Self::start_keeping).
    answers: Vec<u64>,
    /// The length of the table to ask the system for, until that has been asked.
    planned_length: Option<usize>,
    inverse: bool,
}

impl Memo {
    /// It will take at most `room` bytes.
    pub fn new(m: u32, inverse: bool, room: usize) -> Self {
        let length = m as usize;
        let fits = length * size_of::<u64>() <= MAX_SIZE.min(room);
        Self { answers: Vec::new(), planned_length: fits.then_some(length), inverse }
    }

    /// Only the first call does anything. If the system refuses the memory, nothing is kept.
    pub fn start_keeping(&mut self) {
        if let Some(length) = self.planned_length.take() {
            self.answers = memory::zeroed(length).unwrap_or_default();
        }
    }

    /// Replaces each query by its answer.
    #[inline(never)] // Its loop has the registers to itself.
    pub fn answer_all(&mut self, pile: Pile, queries: &mut [u64]) -> Result<(), Error> {
        for query in queries {
            let kept = usize::try_from(*query).ok().and_then(|i| self.answers.get_mut(i));
            *query = match kept {
                Some(kept) => {
                    if *kept == UNKNOWN {
                        *kept = ask(&pile, self.inverse, *query)?;
                    }
                    *kept
                }
                None => ask(&pile, self.inverse, *query)?,
            };
        }
        Ok(())
    }
}

#[inline]
pub(crate) fn ask(pile: &Pile, inverse: bool, query: u64) -> Result<u64, Error> {
    if inverse { pile.position_of(query) } else { pile.card_at(query) }
}

#[test]
fn a_kept_answer_is_not_worked_out_again() {
    let mut buffer = [0; 64];
    let shuffle = bessie_core::Shuffle::new(&mut buffer, [1, 2, 3]).unwrap();
    let mut memo = Memo::new(3, false, usize::MAX);
    memo.start_keeping();
    // Only for a test may the deck change. It shows which answers are new.
    for (n, expected) in [(5, [5, 3]), (9, [5, 7])] {
        let mut queries = [1, 3];
        memo.answer_all(shuffle.deal(n).unwrap(), &mut queries).unwrap();
        assert_eq!(queries, expected);
    }
}
