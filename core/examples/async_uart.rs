//! A loop over embedded-io-async, the traits of embassy's UARTs.

use bessie_core::{ErrorKind, Event, Solver, StreamError, min_buffer_size};
use embedded_io_async::{Read, Write};

/// Answers problem after problem, until the input ends between two.
async fn serve<R: Read, W: Write>(
    buffer: &mut [u8],
    mut rx: R,
    mut tx: W,
) -> Result<(), StreamError<R::Error, W::Error>> {
    let mut solver = Solver::new(buffer);
    let mut block = [0; 32];
    loop {
        let length = rx.read(&mut block).await.map_err(StreamError::Read)?;
        let mut rest = &block[..length];
        loop {
            // `finish` ends a last number that no blank follows, and refuses half a problem.
            let event = if length == 0 { solver.finish() } else { solver.feed(&mut rest) };
            match event {
                Ok(Some(Event::Answer { answer, .. })) => {
                    let mut digits = itoa::Buffer::new();
                    for part in [digits.format(answer), "\n"] {
                        tx.write_all(part.as_bytes()).await.map_err(StreamError::Write)?;
                    }
                    tx.flush().await.map_err(StreamError::Write)?;
                }
                Ok(Some(Event::Done)) => solver.reset(),
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(error) if matches!(error.kind(), ErrorKind::MissingHeader { given: 0, .. }) => {
                    return Ok(());
                }
                Err(error) => return Err(StreamError::Input(error)),
            }
        }
    }
}

/// What is sent for `text`, and how that ends. A slice and a vector stand in for a UART.
fn run(text: &str) -> (String, Result<(), String>) {
    let (mut buffer, mut tx) = ([0; min_buffer_size(100)], Vec::new());
    let outcome = embassy_futures::block_on(serve(&mut buffer, text.as_bytes(), &mut tx));
    (String::from_utf8_lossy(&tx).into(), outcome.map_err(|error| error.to_string()))
}

fn main() -> Result<(), String> {
    let (sent, outcome) = run("5 3 2\n3\n1\n2\n1\n2\n1000 3 1\n3\n1\n2\n1");
    print!("{sent}");
    outcome
}

#[test]
fn the_last_answer_needs_no_blank_and_half_a_problem_is_an_error() {
    assert_eq!(main(), Ok(()));
    assert_eq!(run("5 3 2  3 1 2  1 2  1000 3 1  3 1 2  1"), ("4\n5\n999\n".into(), Ok(())));
    assert_eq!(run("5 3 1  3 1 2  1\r\n"), ("4\n".into(), Ok(())));
    assert_eq!(
        run("5 3 2  3 1 2  1"),
        ("4\n".into(), Err("the input ends after 1 of 2 queries".into()))
    );
    assert!(run("5 3 1  3 1 2  1  5").1.is_err());
}
