//! The numbers in the manual.

use bessie_core::{MAX_M, Shuffle, buffer_size_for, max_buffer_size, min_buffer_size};
use crc::{CRC_32_ISO_HDLC, Crc};

use crate::model;
use crate::stored::{stored, word};

const METHOD: &str = include_str!("../../../docs/method.md");

/// The numbers on the first line of docs/method.md that has `label`, from there on.
fn numbers_after(label: &str) -> Vec<u32> {
    let line = METHOD.split_once(label).unwrap().1.lines().next().unwrap();
    line.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// A reader that follows docs/stored-index.md, and shares nothing with the product.
fn cells_of(bytes: &[u8]) -> Vec<u32> {
    let [version, length, inverted, width, count] = [4, 8, 12, 24, 28].map(|at| word(bytes, at));
    assert_eq!((&bytes[..4], version, !inverted), (&b"\x89BSI"[..], 1, length));
    assert_eq!([bytes.len() as u32, 40 + 4 * (count * width).div_ceil(32)], [length; 2]);
    let end = bytes.len() - 4;
    assert_eq!(word(bytes, end), Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&bytes[..end]));
    let bit = |b: u32| u32::from(bytes[36 + b as usize / 8] >> (b % 8)) & 1;
    (0..count).map(|i| (0..width).map(|b| bit(i * width + b) << b).sum()).collect()
}

#[test]
fn the_worked_example_has_these_cells_and_cycles() {
    let destinations = numbers_after("`P` =");
    let bytes = stored(&destinations, 100, 0xff);
    assert_eq!([16, 20, 32].map(|at| word(&bytes, at)), [12, 2, 2]);
    let (before, after) = (numbers_after("| Before the build |"), numbers_after("| After it |"));
    assert!(before.iter().map(|link| link + 1).eq([13].into_iter().chain(destinations)));
    assert_eq!(after, cells_of(&bytes));

    for (label, slots) in [("\nthe path", 6), ("\na long cycle", 6), ("\na short cycle", 3)] {
        let drawn = &numbers_after(label)[..slots];
        assert!(drawn.windows(2).all(|pair| before[pair[0] as usize] == pair[1]), "{label}");
    }
    for (slot, &cell) in after[..=12].iter().enumerate() {
        assert_eq!(METHOD.contains(&format!("[{slot}] →")), cell > 12, "{slot}");
    }
}

#[test]
fn the_worked_example_has_these_answers() {
    let (destinations, mut buffer) = (numbers_after("`P` ="), [0; 100]);
    let [n, total_steps] = numbers_after("Let N =")[..2] else { panic!() };
    assert_eq!(total_steps, n - 12 + 1);
    let pile = Shuffle::new(&mut buffer, &destinations).unwrap().deal(n.into()).unwrap();
    let simulated = model::simulate(n.into(), &destinations);
    for position in [1, 2, 10, 12, 19] {
        let [slot, steps, card] = numbers_after(&format!("\n| {position} |"))[..3] else {
            panic!()
        };
        let dealt = n - position + 1;
        assert_eq!((slot, steps), (dealt.saturating_sub(total_steps), dealt.min(total_steps)));
        assert_eq!(
            [pile.card_at(position.into()).unwrap(), simulated[position as usize - 1]],
            [card.into(); 2]
        );
    }
}

#[test]
fn the_smallest_index_has_these_sizes() {
    for m in [1000, 10_000, 100_000] {
        let size = |shape: &Vec<u32>| stored(shape, min_buffer_size(m), 0).len();
        let most = model::shapes(m).iter().map(size).max().unwrap();
        assert!(most <= 220_000);
        assert!(
            include_str!("../../../docs/stored-index.md").contains(&format!("| {m} | {most} |"))
        );
    }
}

#[test]
fn the_samples_index_has_these_bytes_and_cells() {
    let page = include_str!("../../../docs/stored-index.md");
    let dump = page.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let mut bytes = Vec::new();
    for line in dump.lines() {
        let mut columns = line.trim_start().split("  ");
        assert_eq!(columns.next().unwrap().parse(), Ok(bytes.len()));
        let hex = columns.next().unwrap().split(' ');
        bytes.extend(hex.map(|byte| u8::from_str_radix(byte, 16).unwrap()));
    }
    assert_eq!(bytes, stored(&[3, 1, 2], min_buffer_size(3), 0));
    assert!(dump.contains(&format!("{:?}", cells_of(&bytes))), "{:?}", cells_of(&bytes));
}

#[test]
fn buffers_have_these_sizes() {
    for m in [100, 1000, 10_000, 100_000, 1_000_000, MAX_M] {
        let (min, max, most) =
            (min_buffer_size(m), max_buffer_size(m), buffer_size_for(m, u64::MAX));
        let row = format!("| {m} | {min} | {max} | {most} |");
        assert!(METHOD.contains(&row), "{row}");
    }
}
