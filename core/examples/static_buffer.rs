//! No text at all: a buffer sized at compile time, and a shuffle from numbers.

use bessie_core::{Error, Shuffle, min_buffer_size};
use static_cell::ConstStaticCell;

const M: u32 = 100_000;
const SIZE: usize = min_buffer_size(M);

// Made at compile time, so it never passes through the stack.
static BUFFER: ConstStaticCell<[u8; SIZE]> = ConstStaticCell::new([0; SIZE]);

fn main() -> Result<(), Error> {
    let reverse = (1..M + 1).rev();
    let pile = Shuffle::new(BUFFER.take(), reverse)?.deal(1_000_000_000)?;

    let top = pile.card_at(1)?;
    println!("card {top} is on top");
    assert_eq!(pile.position_of(top)?, 1);
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
