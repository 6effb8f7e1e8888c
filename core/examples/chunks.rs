//! Text that arrives in chunks, as from an interrupt or DMA.
//!
//! The handler only queues the bytes. The main loop feeds them, since the call
//! that ends the permutation takes O(M).

use bessie_core::{Error, Event, Solver, min_buffer_size};
use heapless::spsc::Queue;

type Chunk = heapless::Vec<u8, 4>;

fn main() -> Result<(), Error> {
    let mut queue = Queue::<Chunk, 8>::new();
    let (mut from_handler, mut to_main_loop) = queue.split();
    let mut solver = Solver::new([0; min_buffer_size(100)]);
    let mut answers = Vec::new();

    for received in b"1000 3 2\n3\n1\n2\n1\n1000\n".chunks(4) {
        // In the handler:
        let chunk = Chunk::from_slice(received).expect("as long as the DMA buffer");
        from_handler.enqueue(chunk).expect("the sender keeps within the queue");

        // In the main loop:
        while let Some(chunk) = to_main_loop.dequeue() {
            let mut rest = chunk.as_slice();
            while let Some(event) = solver.feed(&mut rest)? {
                match event {
                    Event::Answer { answer, .. } => answers.push(answer),
                    Event::Done => solver.reset(),
                    _ => {}
                }
            }
        }
    }
    println!("{answers:?}");
    assert_eq!(answers, [999, 2]);
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
