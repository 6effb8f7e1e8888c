//! Text that holds only queries, for a stored index.

use std::io::Write;

use bessie_core::{MAX_N, Pile};

use super::denser::Denser;
use super::numbers::BareNumbers;
use crate::Error;
use crate::answer::Queries;
use crate::command::failure::Failure;
use crate::command::input::Input;
use crate::memo::ask;

const WHOLE_PROBLEM: &str = "it starts with an N and this M, so it looks like a whole problem, but \
    each number is taken as a query; give only the queries, or solve it with `bessie FILE`";

pub struct BareQueries<'a> {
    input: &'a Input,
    numbers: BareNumbers<'a>,
    index: Denser<'a>,
    inverse: bool,
    /// The first two numbers, as far as they have come.
    opening: Vec<u64>,
}

impl<'a> BareQueries<'a> {
    pub fn new(input: &'a Input, index: Denser<'a>, inverse: bool) -> Self {
        Self { input, numbers: BareNumbers::new(input), index, inverse, opening: Vec::new() }
    }

    /// Every query passes through here, before it is answered.
    #[inline(always)] // A call would cost a query that comes alone 4% more instructions.
    fn note(&mut self, queries: &[u64]) {
        self.index.count_walks(queries);
        if self.opening.len() < 2 {
            self.watch_for_header(queries);
        }
    }

    /// Warns if the first two numbers are a deck that this shuffle could deal, and its M.
    fn watch_for_header(&mut self, numbers: &[u64]) {
        let still_to_see = 2 - self.opening.len();
        for &number in numbers.iter().take(still_to_see) {
            self.opening.push(number);
            if let [n, m] = self.opening[..]
                && m == self.index.m()
                && (m..=MAX_N).contains(&n)
            {
                self.input.warn(WHOLE_PROBLEM);
            }
        }
    }

    /// The query may be the N of a problem with a larger deck. So this looks at the number after
    /// it too, if that has been read already.
    fn refuse(&mut self, error: bessie_core::Error) -> Failure {
        let line = self.numbers.line();
        if let Ok(Some((next, _))) = self.numbers.next_at_hand() {
            self.watch_for_header(&[next]);
        }
        self.input.fault(format_args!("line {line}: {error}"))
    }
}

impl Queries for BareQueries<'_> {
    type Error = Failure;

    fn take_batch(&mut self, batch: &mut [u64]) -> usize {
        let count = self.numbers.take_batch(self.index.n(), batch);
        self.note(&batch[..count]);
        count
    }

    fn answer_next(&mut self, output: &mut impl Write) -> Result<Option<u64>, Failure> {
        let Some(query) = self.numbers.next(output)? else {
            return Ok(None);
        };
        self.note(&[query]);
        let pile = self.index.prepare_pile()?;
        match ask(&pile, self.inverse, query) {
            Ok(answer) => Ok(Some(answer)),
            Err(error) => Err(self.refuse(error)),
        }
    }

    fn prepare_pile(&mut self) -> Result<Pile<'_>, Failure> {
        self.index.prepare_pile()
    }

    /// After M / 2 walks, over a third of the random queries below M have come before.
    fn repeat_often(&self) -> bool {
        self.index.walks() > self.index.m() / 2
    }

    fn blame(&self, error: Error) -> Failure {
        self.input.blame(error)
    }
}
