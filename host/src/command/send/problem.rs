//! A problem that is known to be good, ready for the line.

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::command::judge;
use crate::memory;

pub struct Problem {
    n: u64,
    destinations: Vec<u32>,
    pub queries: Vec<u64>,
    /// In the judge's layout.
    pub text: Vec<u8>,
}

impl Problem {
    /// Gives `None` for lack of memory.
    pub fn new(n: u64, destinations: Vec<u32>, queries: Vec<u64>) -> Option<Self> {
        let problem = Self { n, destinations, queries, text: Vec::new() };
        let numbers = || problem.before_queries().chain(problem.queries.iter().copied());
        let mut text = memory::zeroed(numbers().map(judge::length_of).sum())?;
        judge::write_problem(&mut &mut text[..], numbers()).expect("the text has its exact size");
        Some(Self { text, ..problem })
    }

    pub fn m(&self) -> u32 {
        self.destinations.len() as u32
    }

    /// Where in the text the first query starts.
    pub fn permutation_end(&self) -> usize {
        self.before_queries().map(judge::length_of).sum()
    }

    /// Over the header, the permutation, and then each query with its answer.
    pub fn checksum(&self, answers: &[u64]) -> u32 {
        static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
        let pairs = self.queries.iter().zip(answers).flat_map(|(&query, &answer)| [query, answer]);
        let mut digest = CRC.digest();
        self.before_queries().chain(pairs).for_each(|number| digest.update(&number.to_le_bytes()));
        digest.finalize()
    }

    fn before_queries(&self) -> impl Iterator<Item = u64> {
        let header = [self.n, self.m().into(), self.queries.len() as u64];
        header.into_iter().chain(self.destinations.iter().map(|&destination| destination.into()))
    }
}
