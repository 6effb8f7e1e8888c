//! No text at all: a buffer sized at compile time, which keeps one shuffle after another.

use bessie_core::{Error, OwnedShuffle, min_buffer_size};
use static_cell::ConstStaticCell;

const N: u64 = 1_000_000_000;
const M: u32 = 100_000;
const SIZE: usize = min_buffer_size(M);

// Made at compile time, so it never passes through the stack.
static BUFFER: ConstStaticCell<[u8; SIZE]> = ConstStaticCell::new([0; SIZE]);

/// It borrows from no stack frame, so a task can keep it. Moving it copies only a few words.
type Kept = OwnedShuffle<&'static mut [u8]>;

fn main() -> Result<(), Error> {
    let reverse = (1..M + 1).rev();
    let kept = Kept::new(BUFFER.take(), reverse)?;
    show_top_card(&kept)?;

    // Another shuffle takes over the buffer. If its numbers are bad, the buffer comes back.
    let received = [3, 1, 3];
    let kept = match Kept::new_or_recover(kept.into_buffer(), received) {
        Ok(kept) => kept,
        Err((error, buffer)) => {
            println!("refused: {error}");
            Kept::new(buffer, [3, 1, 2])?
        }
    };
    show_top_card(&kept)
}

fn show_top_card(kept: &Kept) -> Result<(), Error> {
    let pile = kept.shuffle().deal(N)?;
    let top = pile.card_at(1)?;
    println!("card {top} is on top");
    assert_eq!(pile.position_of(top)?, 1);
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
