//! Bare numbers.

use bessie_core::{Error, Numbers};

fn read(text: &str) -> Result<Vec<(u64, String)>, Error> {
    let (mut numbers, mut found) = (Numbers::default(), Vec::new());
    for byte in text.bytes().chain([b' ']) {
        if let Some(number) = numbers.push(byte)? {
            found.push((number, numbers.spelling().to_string().replace('"', "")));
        }
    }
    Ok(found)
}

#[test]
fn each_comes_with_its_spelling() {
    let found = read("\u{feff}0 +04\u{200b}\u{a0}\r\n\u{2060}18446744073709551615\x1a").unwrap();
    let expected = [(0, "0"), (4, "+04"), (u64::MAX, "18446744073709551615")];
    assert_eq!(found, expected.map(|(number, spelling)| (number, spelling.into())));
}

#[test]
fn a_fault_names_its_line_and_stays() {
    let message = |text| read(text).unwrap_err().to_string();
    assert_eq!(message("4\n5\x1a3"), "line 2: the input goes on after a Ctrl-Z");
    assert_eq!(
        message("18446744073709551616"),
        "line 1: a number is too large; the limit is 18446744073709551615"
    );
    let mut numbers = Numbers::new();
    let outcomes = b"x 1 ".map(|byte| numbers.push(byte));
    assert!(outcomes[1].is_err() && outcomes[1] == outcomes[3]);
}

#[test]
fn the_line_is_that_of_the_latest_number() {
    let (mut numbers, mut lines) = (Numbers::new(), Vec::new());
    assert_eq!(numbers.line(), 1);
    for &byte in b"\n7 8\r\n\r\n9\n" {
        if numbers.push(byte).unwrap().is_some() {
            lines.push(numbers.line());
        }
    }
    assert_eq!(lines, [2, 2, 4]);
}
