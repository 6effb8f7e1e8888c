//! What the fuzz targets share: their inputs, and a plain reference.

#[path = "../../tests/model/mod.rs"]
pub mod model;
#[path = "../../tests/model/reference.rs"]
pub mod reference;

use arbitrary::Arbitrary;
use bessie_core::{MAX_N, buffer_size_for};

/// Random bytes rarely make a permutation, so text starts valid and is then edited.
#[derive(Arbitrary, Debug)]
pub struct Case {
    problems: [Option<Problem>; 2],
    /// Where, how many bytes to remove, and what to put there.
    edits: Vec<(u16, u8, Vec<u8>)>,
    chunk_sizes: [u8; 4],
    buffer_size: u16,
    dirt: u8,
}

#[derive(Arbitrary, Debug)]
struct Problem {
    n: u64,
    /// So that numbers of every length are likely.
    digits_cut: u8,
    m: u16,
    path: u16,
    cycle: u8,
    seed: u8,
    queries: [Option<u64>; 6],
    run_of_blanks: [Option<u8>; 5],
    last_blank: u8,
}

const MAX_M: u32 = 600;

impl Case {
    pub fn text(&self) -> Vec<u8> {
        let mut text: Vec<_> = self.problems.iter().flatten().flat_map(Problem::text).collect();
        for (start, length, bytes) in &self.edits {
            let start = usize::from(*start) % (text.len() + 1);
            let end = text.len().min(start + usize::from(length % 8));
            text.splice(start..end, bytes.iter().copied());
        }
        text
    }

    pub fn chunks<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let sizes = self.chunk_sizes.map(|size| 1 + usize::from(size));
        model::cut(text, &sizes).into_iter()
    }

    pub fn buffer(&self) -> Vec<u8> {
        vec![self.dirt; usize::from(self.buffer_size) % buffer_size_for(2 * MAX_M, u64::MAX)]
    }
}

impl Problem {
    fn text(&self) -> Vec<u8> {
        let order = model::scrambled(u32::from(self.m) % MAX_M, self.seed.into());
        let destinations =
            model::with_cycles(&order, self.path.into(), usize::from(self.cycle) + 1);
        let n = (MAX_N - self.n % MAX_N) / 10_u64.pow(u32::from(self.digits_cut) % 19);
        let n = n.max(destinations.len() as u64);
        let queries: Vec<_> = self.queries.iter().flatten().map(|query| n - query % n).collect();
        let plain = model::text(n, &destinations, &queries);
        (plain.trim_end().replace('\n', &self.separator()) + "\n").into()
    }

    /// A run of the blanks that the lexer's shortcut takes, and then a blank of any kind.
    fn separator(&self) -> String {
        const COMMON: [&str; 5] = [" ", "    ", "\t", "\r", "\n"];
        const ANY: [&str; 9] = [
            "\n",
            "\r\n",
            "\r",
            "\r\0",
            " ",
            "\t",
            "\u{a0}",
            "\u{3000}\n+0",
            "\u{200b}\u{2028}\u{2060}",
        ];

        let pick = |blanks: &[&'static str], choice: u8| blanks[usize::from(choice) % blanks.len()];
        let run = self.run_of_blanks.iter().flatten().map(|&choice| pick(&COMMON, choice));
        run.chain([pick(&ANY, self.last_blank)]).collect()
    }
}
