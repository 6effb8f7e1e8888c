//! A problem that is known to be good, ready for the line.

use crc::{CRC_32_ISO_HDLC, Crc, Digest};

use crate::command::layout::{length_of, write_problem};
use crate::memory;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub struct Problem {
    pub m: u32,
    pub queries: Vec<u64>,
    /// In the judge's layout.
    pub text: Vec<u8>,
    /// Where in the text the first query starts.
    pub permutation_end: usize,
    /// The checksum up to there.
    digest: Digest<'static, u32>,
}

impl Problem {
    /// Gives `None` for lack of memory.
    pub fn new<I>(n: u64, destinations: impl Fn() -> I, queries: Vec<u64>) -> Option<Self>
    where
        I: ExactSizeIterator<Item = u32>,
    {
        let (m, q, mut digest) = (destinations().len() as u32, queries.len() as u64, CRC.digest());
        let before_queries = || [n, m.into(), q].into_iter().chain(destinations().map(u64::from));
        let numbers = || before_queries().chain(queries.iter().copied());
        let mut text = memory::zeroed(numbers().map(length_of).sum())?;
        write_problem(&mut &mut text[..], numbers()).expect("the text has its exact size");
        before_queries().for_each(|number| digest.update(&number.to_le_bytes()));
        let permutation_end = before_queries().map(length_of).sum();
        Some(Self { m, queries, text, permutation_end, digest })
    }

    /// Over the header, the permutation, and then each query with its answer.
    pub fn checksum(&self, answers: &[u64]) -> u32 {
        let pairs = self.queries.iter().zip(answers).flat_map(|(query, answer)| [query, answer]);
        let mut digest = self.digest.clone();
        pairs.for_each(|number| digest.update(&number.to_le_bytes()));
        digest.finalize()
    }
}
