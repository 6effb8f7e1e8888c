//! The one loop that answers queries, whether they follow a permutation or go to a stored index.

use std::io::{BufWriter, Write};

use bessie_core::Pile;

use crate::Error;
use crate::lines::{write_line, write_lines};
use crate::memo::Memo;

/// How many queries are answered at once.
const BATCH_SIZE: usize = 128;

/// Text with queries in it, and the pile that they ask about.
pub(crate) trait Queries {
    type Error;

    /// Takes the good and plainly written queries that are next in what has been read, and
    /// gives their count.
    fn take_batch(&mut self, batch: &mut [u64]) -> usize;

    /// Answers the next query however it is written, or gives `None` at the end. It flushes
    /// `output` before it waits for more text.
    fn answer_next(&mut self, output: &mut impl Write) -> Result<Option<u64>, Self::Error>;

    /// The pile for the batch that has just been taken.
    fn prepare_pile(&mut self) -> Result<Pile<'_>, Self::Error>;

    /// Whether so many queries come again that it pays to keep their answers.
    fn repeat_often(&self) -> bool;

    fn blame(&self, error: Error) -> Self::Error;
}

/// The answers that came before a fault are written too.
pub(crate) fn write_answers<Q: Queries>(
    queries: &mut Q,
    memo: Memo,
    output: impl Write,
) -> Result<(), Q::Error> {
    let mut output = BufWriter::new(output);
    let outcome = answer_to_the_end(queries, memo, &mut output);
    output.flush().map_err(|error| queries.blame(Error::Write(error)))?;
    outcome
}

fn answer_to_the_end<Q: Queries>(
    queries: &mut Q,
    mut memo: Memo,
    output: &mut impl Write,
) -> Result<(), Q::Error> {
    let mut batch = [0; BATCH_SIZE];
    // It doubles with each batch that fails, so that text with nothing plain tries few of them.
    let mut to_answer_alone = 1;
    loop {
        let count = queries.take_batch(&mut batch);
        if count > 0 {
            answer_batch(queries, &mut memo, &mut batch[..count], output)?;
            to_answer_alone = 1;
            continue;
        }
        for _ in 0..to_answer_alone {
            let Some(answer) = queries.answer_next(output)? else { return Ok(()) };
            write_line(output, answer).map_err(|error| queries.blame(Error::Write(error)))?;
        }
        to_answer_alone = BATCH_SIZE.min(2 * to_answer_alone);
    }
}

fn answer_batch<Q: Queries>(
    queries: &mut Q,
    memo: &mut Memo,
    batch: &mut [u64],
    output: &mut impl Write,
) -> Result<(), Q::Error> {
    if queries.repeat_often() {
        memo.start_keeping();
    }
    let pile = queries.prepare_pile()?;
    memo.answer_all(pile, batch).map_err(|error| queries.blame(error.into()))?;
    write_lines(output, batch.iter().copied()).map_err(|error| queries.blame(Error::Write(error)))
}
