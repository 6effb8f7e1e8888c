//! A loop over embedded-io-async, the traits of embassy's UARTs.

use bessie_core::{Event, Solver, StreamError, min_buffer_size};
use embedded_io_async::{Read, Write};

/// Answers problem after problem, for as long as there is input.
async fn serve<R: Read, W: Write>(
    buffer: &mut [u8],
    mut rx: R,
    mut tx: W,
) -> Result<(), StreamError<R::Error, W::Error>> {
    let mut solver = Solver::new(buffer);
    let mut block = [0; 32];
    loop {
        let mut rest = match rx.read(&mut block).await.map_err(StreamError::Read)? {
            0 => return Ok(()),
            length => &block[..length],
        };
        while let Some(event) = solver.feed(&mut rest).map_err(StreamError::Input)? {
            match event {
                Event::Answer { answer, .. } => {
                    let mut digits = itoa::Buffer::new();
                    for part in [digits.format(answer), "\n"] {
                        tx.write_all(part.as_bytes()).await.map_err(StreamError::Write)?;
                    }
                }
                Event::Done => solver.reset(),
                _ => {}
            }
        }
        tx.flush().await.map_err(StreamError::Write)?;
    }
}

fn main() {
    // A slice and a vector stand in for the halves of a UART.
    let (rx, mut tx) = (&b"5 3 2\n3\n1\n2\n1\n2\n1000 3 1\n3\n1\n2\n1\n"[..], Vec::new());
    let mut buffer = [0; min_buffer_size(100)];
    embassy_futures::block_on(serve(&mut buffer, rx, &mut tx)).expect("good input");
    print!("{}", String::from_utf8_lossy(&tx));
    assert_eq!(tx, b"4\n5\n999\n");
}

#[test]
fn runs() {
    main();
}
