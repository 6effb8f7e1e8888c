//! Bare numbers.

use bessie_core::{Error, Numbers};

fn read(text: &str) -> Result<Vec<(u64, String)>, Error> {
    let mut numbers = Numbers::default();
    let mut found = Vec::new();
    for byte in text.bytes().chain(*b" ") {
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
    let mut numbers = Numbers::new();
    let mut lines = Vec::new();
    assert_eq!(numbers.line(), 1);
    for &byte in b"\n7 8\r\n\r\n9\n" {
        if numbers.push(byte).unwrap().is_some() {
            lines.push(numbers.line());
        }
    }
    assert_eq!(lines, [2, 2, 4]);
}

#[test]
fn taking_queries_in_runs_changes_no_number_and_no_line() {
    let text = format!("1\n22 333\r\n+5\r\n06\n0\n7\t1000\n999\n1001\n8\n9x\n1\n{:20}", "");
    for room in [0, 1, 100] {
        let mut numbers = Numbers::new();
        let mut rest = text.as_bytes();
        let mut found = Vec::new();
        let mut left_to_push = Vec::new();
        let error = loop {
            let mut run = vec![0; room];
            let count = numbers.take_queries(&mut rest, 1000, &mut run);
            found.extend(&run[..count]);
            match numbers.push(*rest.split_off_first().unwrap()) {
                Ok(None) => {}
                Ok(Some(number)) => {
                    found.push(number);
                    left_to_push.push((number, numbers.line()));
                }
                Err(error) => break error,
            }
        };
        assert_eq!(found, [1, 22, 333, 5, 6, 0, 7, 1000, 999, 1001, 8]);
        assert!(left_to_push.contains(&(0, 5)) && left_to_push.contains(&(1001, 8)));
        assert_eq!(left_to_push.len() < found.len(), room > 0);
        assert_eq!(error.line(), Some(10));
        assert_eq!(numbers.take_queries(&mut rest, 1000, &mut [0]), 0, "the fault stays");
    }
}
