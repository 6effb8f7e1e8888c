#![no_main]

use bessie_core::{Event, Solver};
use bessie_fuzz::Case;
use bessie_fuzz::reference::{fault_of, read_file};

libfuzzer_sys::fuzz_target!(|input: (bool, u8, Case)| {
    let (inverse, run_length, case) = input;
    let (text, buffer) = (case.text(), case.buffer());
    let (problem, expected) = read_file(&text, buffer.len());

    let mut solver = Solver::new(buffer).inverse(inverse);
    let mut answers = Vec::new();
    let outcome = case.chunks(&text).map(Some).chain([None]).try_for_each(|mut chunk| {
        while let Some(event) = match &mut chunk {
            Some(chunk) => solver.feed(chunk)?,
            None => solver.finish()?,
        } {
            if let Event::Answer { answer, .. } = event {
                answers.push(answer);
            }
            let mut run = vec![0; usize::from(run_length % 4)];
            let count = chunk.as_mut().map_or(0, |chunk| solver.take_queries(chunk, &mut run));
            for &query in &run[..count] {
                let pile = solver.shuffle().unwrap().deal(problem.n)?;
                answers.push(if inverse { pile.position_of(query)? } else { pile.card_at(query)? });
            }
        }
        Ok(())
    });

    assert_eq!(outcome.map_err(|error| fault_of(&error)), expected);
    let (positions, cards) =
        if inverse { (&answers, &problem.queries) } else { (&problem.queries, &answers) };
    assert_eq!(&problem.cards_at(positions), cards);
});
