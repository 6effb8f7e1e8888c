#![no_main]

use bessie_core::{Event, Solver};
use bessie_fuzz::Case;
use bessie_fuzz::reference::{fault_of, read_file};

libfuzzer_sys::fuzz_target!(|input: (bool, u8, Case)| {
    let (inverse, run_length, case) = input;
    let text = case.text();
    let buffer = case.buffer();
    let (problem, expected) = read_file(&text, buffer.len());

    let mut solver = Solver::new(buffer).inverse(inverse);
    let mut answers = Vec::new();
    // Feeds a chunk or, given none, ends the text.
    let mut take = |mut chunk: Option<&[u8]>| loop {
        let event = match &mut chunk {
            Some(chunk) => solver.feed(chunk)?,
            None => solver.finish()?,
        };
        match event {
            None => return Ok(()),
            Some(Event::Answer { answer, .. }) => answers.push(answer),
            Some(_) => {}
        }
        let Some(chunk) = &mut chunk else { continue };
        let mut run = vec![0; usize::from(run_length % 4)];
        let count = solver.take_queries(chunk, &mut run);
        for &query in &run[..count] {
            let pile = solver.shuffle().unwrap().deal(problem.n)?;
            answers.push(if inverse { pile.position_of(query)? } else { pile.card_at(query)? });
        }
    };
    let outcome = case.chunks(&text).try_for_each(|chunk| take(Some(chunk)));
    let outcome = outcome.and_then(|()| take(None));

    assert_eq!(outcome.map_err(|error| fault_of(&error)), expected);
    let (positions, cards) =
        if inverse { (&answers, &problem.queries) } else { (&problem.queries, &answers) };
    assert_eq!(&problem.cards_at(positions), cards);
});
