//! Answers kept for queries that come again.

use bessie_core::{Error, Header, Pile};

use crate::{Options, memory};

/// 8 MiB. A table much larger than that misses the cache as often as a walk does.
const MAX_ENTRIES: usize = 1 << 20;

/// The queries below M are those that take a walk. With many more queries than that,
/// they repeat.
pub(crate) struct Memo {
    /// By query, and 0 until known. It is empty where it would not pay.
    answers: Vec<u64>,
    inverse: bool,
}

impl Memo {
    pub fn new(header: Header, options: &Options) -> Self {
        let (entries, room) = (header.m as usize, options.memory.unwrap_or(usize::MAX) / 8);
        let pays = header.q / 4 > header.m.into() && entries <= MAX_ENTRIES.min(room);
        let answers = pays.then(|| memory::zeroed(entries)).flatten().unwrap_or_default();
        Self { answers, inverse: options.inverse }
    }

    /// Replaces each query by its answer.
    #[inline(never)] // Its loop has the registers to itself.
    pub fn answer_all(&mut self, pile: Pile, queries: &mut [u64]) -> Result<(), Error> {
        let ask = |query| if self.inverse { pile.position_of(query) } else { pile.card_at(query) };
        for query in queries {
            *query = match usize::try_from(*query).ok().and_then(|i| self.answers.get_mut(i)) {
                Some(unknown @ 0) => {
                    *unknown = ask(*query)?;
                    *unknown
                }
                Some(known) => *known,
                None => ask(*query)?,
            };
        }
        Ok(())
    }
}
