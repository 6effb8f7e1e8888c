//! The byte machine would hide a shortcut that is never taken.

use std::format;
use std::vec::Vec;

use super::{Lexer, narrow};

/// It puts what is before it well inside the input.
const END: &str = "........";

fn collect(numbers: &mut Vec<usize>) -> impl FnMut(usize) -> bool {
    |number| {
        numbers.push(number);
        true
    }
}

#[test]
fn narrow_takes_a_number_of_each_length_with_each_blank() {
    for length in 1..=10 {
        let digits = &"1987654321"[..length];
        for (blank, line) in [("\n", 2), ("\r\n", 2), (" ", 1)] {
            let mut lexer = Lexer::new();
            let text = format!("{digits}{blank}{END}");
            let mut rest = text.as_bytes();
            let mut numbers = Vec::new();
            narrow::take_plain(&mut lexer, &mut rest, 0, collect(&mut numbers));
            assert_eq!(numbers, [digits.parse().unwrap()]);
            assert_eq!((rest, lexer.line()), (END.as_bytes(), line));
        }
    }
}

#[test]
fn narrow_leaves_a_second_blank_and_a_number_that_would_overflow() {
    for (text, left) in [("2684354559 4294967297 ", "4294967297 "), ("2684354559  1 ", " 1 ")] {
        let mut rest = text.as_bytes();
        let mut numbers = Vec::new();
        narrow::take_plain(&mut Lexer::new(), &mut rest, 0, collect(&mut numbers));
        assert_eq!((&numbers[..], rest), (&[2_684_354_559][..], left.as_bytes()));
    }
}

#[test]
fn narrow_holds_a_number_cut_into_pieces_only_if_it_is_due() {
    let mut lexer = Lexer::new();
    for (piece, due, expected, left) in
        [("7\r\n1", 2, &[7][..], ""), ("0", 1, &[], ""), ("2 3\n4", 2, &[102, 3], "4")]
    {
        let mut rest = piece.as_bytes();
        let mut numbers = Vec::new();
        narrow::take_plain(&mut lexer, &mut rest, due, collect(&mut numbers));
        assert_eq!((&numbers[..], rest), (expected, left.as_bytes()));
    }
    assert_eq!(lexer.line(), 3);
}

#[cfg(target_pointer_width = "64")]
mod wide {
    use super::*;

    /// The queries that it takes of `text`, what it leaves, and the line there.
    fn take<'a>(lexer: &mut Lexer, text: &'a str, room: usize) -> (Vec<u64>, &'a str, u64) {
        let mut rest = text.as_bytes();
        let mut queries = std::vec![0; room];
        let count = lexer.take_queries(&mut rest, u64::MAX, &mut queries);
        (queries[..count].into(), str::from_utf8(rest).unwrap(), lexer.line())
    }

    #[test]
    fn takes_a_number_of_each_length_with_each_run_of_blanks() {
        let tidy = [("\n", 1), ("\r\n", 1), (" ", 0)];
        let untidy =
            [("\t", 0), ("\r", 1), (" \n", 1), ("\n    ", 1), ("\r\r\n", 2), ("\n\r \t", 2)];
        for length in 1..=19 {
            let digits = &"9876543210234567891"[..length];
            let number = digits.parse().unwrap();
            for (blanks, lines) in tidy.into_iter().chain(untidy) {
                let text = format!("{digits}{blanks}{digits}{blanks}{END}");
                let expected = (std::vec![number; 2], END, 1 + 2 * lines);
                assert_eq!(take(&mut Lexer::new(), &text, 9), expected, "{text:?}");

                let mut lexer = Lexer::new();
                let text = format!("{blanks}{digits}{blanks}{END}");
                assert_eq!(lexer.next_plain(&mut text.as_bytes()), Some(number), "{text:?}");
                assert_eq!(lexer.token_line(), 1 + lines, "{text:?}");
            }
        }
    }

    #[test]
    fn leaves_what_only_the_byte_machine_can_tell() {
        for left in ["18446744073709551617 ........", "2\r\0........", "\r\0", "\r", "+2 ........"]
        {
            let text = format!("1        {left}");
            assert_eq!(take(&mut Lexer::new(), &text, 9), (std::vec![1], left, 1));
        }
    }

    #[test]
    fn takes_only_one_blank_after_the_last_number_that_is_due() {
        let text = format!("1 \n2 \n3 \n{END}");
        assert_eq!(take(&mut Lexer::new(), &text, 2), (std::vec![1, 2], &text[5..], 2));
    }

    #[test]
    fn goes_on_after_the_byte_machine_has_ended_a_number_at_a_cr() {
        let mut lexer = Lexer::new();
        assert!(lexer.next(&mut &b"+1\r"[..]).is_some());
        let text = format!("\n2\r\n3\r\n{END}");
        assert_eq!(take(&mut lexer, &text, 9), (std::vec![2, 3], END, 4));
    }
}
