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
        let m = destinations().len() as u32;
        let header = [n, m.into(), queries.len() as u64];
        let before_queries = || header.into_iter().chain(destinations().map(u64::from));
        let numbers = || before_queries().chain(queries.iter().copied());

        let mut text = memory::zeroed(numbers().map(length_of).sum())?;
        write_problem(&mut text.as_mut_slice(), numbers()).expect("the text has its exact size");
        let permutation_end = before_queries().map(length_of).sum();

        let mut digest = CRC.digest();
        for number in before_queries() {
            digest.update(&number.to_le_bytes());
        }
        Some(Self { m, queries, text, permutation_end, digest })
    }

    /// Over the header, the permutation, and then each query with its answer.
    pub fn checksum(&self, answers: &[u64]) -> u32 {
        let mut digest = self.digest.clone();
        for (query, answer) in self.queries.iter().zip(answers) {
            digest.update(&query.to_le_bytes());
            digest.update(&answer.to_le_bytes());
        }
        digest.finalize()
    }
}
