//! Text that arrives in chunks, as from an interrupt or DMA.
//!
//! The handler only queues the bytes. The main loop feeds them, since the call
//! that ends the permutation takes O(M).

use bessie_core::{Error, Event, Solver, min_buffer_size};
use heapless::spsc::Queue;

type Chunk = heapless::Vec<u8, 4>;

/// Hands each answer to `send` as soon as it is known.
fn solve(text: &[u8], mut send: impl FnMut(u64)) -> Result<(), Error> {
    let mut queue = Queue::<Chunk, 8>::new();
    let (mut from_handler, mut to_main_loop) = queue.split();
    let mut solver = Solver::new([0; min_buffer_size(100)]);
    let mut act_on = |event| {
        if let Event::Answer { answer, .. } = event {
            send(answer);
        }
    };

    for received in text.chunks(4) {
        // In the handler. A real one must report a full queue: a lost digit is a wrong answer.
        let chunk = Chunk::from_slice(received).expect("as long as the DMA buffer");
        from_handler.enqueue(chunk).expect("the sender keeps within the queue");

        // In the main loop:
        while let Some(chunk) = to_main_loop.dequeue() {
            let mut rest = chunk.as_slice();
            while let Some(event) = solver.feed(&mut rest)? {
                act_on(event);
            }
        }
    }
    // The text has ended. That ends its last number, or shows that some are missing.
    while let Some(event) = solver.finish()? {
        act_on(event);
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    solve(b"1000 3 2\n3\n1\n2\n1\n1000", |answer| println!("{answer}"))
}

#[test]
fn the_last_answer_needs_no_blank_and_half_a_problem_is_an_error() {
    let mut answers = Vec::new();
    assert_eq!(
        main().and(solve(b"1000 3 2  3 1 2  1 1000", |answer| answers.push(answer))),
        Ok(())
    );
    assert!(solve(b"5 3 2  3 1 2  1", |answer| answers.push(answer)).is_err());
    assert_eq!(answers, [999, 2, 4]);
}
