//! Text that holds only queries, for a stored index.

use std::io::Write;

use bessie_core::{MAX_N, Numbers, Pile};

use super::denser::Denser;
use crate::Error;
use crate::answer::Queries;
use crate::blocks::Blocks;
use crate::command::failure::Failure;
use crate::command::files::Input;
use crate::memo::ask;

const WHOLE_PROBLEM: &str = "it starts with an N and this M, so it looks like a whole problem, but \
    each number is taken as a query; give only the queries, or solve it with `bessie FILE`";

pub struct BareQueries<'a> {
    input: &'a Input,
    text: Blocks<&'a Input>,
    numbers: Numbers,
    index: Denser<'a>,
    inverse: bool,
    /// The first two numbers, as far as they have come.
    opening: Vec<u64>,
}

impl<'a> BareQueries<'a> {
    pub fn new(input: &'a Input, index: Denser<'a>, inverse: bool) -> Self {
        let text = Blocks::new(input);
        Self { input, text, numbers: Numbers::new(), index, inverse, opening: Vec::new() }
    }

    fn next_number(&mut self, output: &mut impl Write) -> Result<Option<u64>, Error> {
        loop {
            let number = self.text.take(|rest| take_number(&mut self.numbers, rest))?;
            if number.is_some() {
                return Ok(number);
            }
            if self.text.has_ended() {
                // No blank need follow the last number.
                return Ok(self.numbers.push(b' ')?);
            }
            self.text.read_more(output)?;
        }
    }

    /// Every query passes through here, before it is answered.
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
        if let Ok(Some(next)) = self.text.take(|rest| take_number(&mut self.numbers, rest)) {
            self.watch_for_header(&[next]);
        }
        self.input.fault(format_args!("line {line}: {error}"))
    }
}

impl Queries for BareQueries<'_> {
    type Error = Failure;

    fn take_batch(&mut self, batch: &mut [u64]) -> usize {
        let count = self.text.take(|rest| self.numbers.take_queries(rest, self.index.n(), batch));
        self.note(&batch[..count]);
        count
    }

    fn answer_next(&mut self, output: &mut impl Write) -> Result<Option<u64>, Failure> {
        let Some(query) = self.next_number(output).map_err(|error| self.blame(error))? else {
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

/// Takes bytes up to the end of the next number, or all of them if none ends there.
fn take_number(numbers: &mut Numbers, text: &mut &[u8]) -> Result<Option<u64>, Error> {
    while let Some(&byte) = text.split_off_first() {
        if let Some(number) = numbers.push(byte)? {
            return Ok(Some(number));
        }
    }
    Ok(None)
}
