//! Shows a `u64` with no 64-bit division.
//!
//! On 32 bits, `core::fmt` calls libgcc for that. Its routine brings an unwinding table, which a
//! C firmware's linker script may not expect.

use core::fmt::{self, Write};

const MAX_DIGITS: usize = 20;

pub(super) struct Decimal(pub u64);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.0.to_be_bytes();
        let mut last_digit_first = heapless::Vec::<u8, MAX_DIGITS, u8>::new();
        loop {
            // There is room for any `u64`.
            let _ = last_digit_first.push(divide_by_ten(&mut rest));
            if u64::from_be_bytes(rest) == 0 {
                break;
            }
        }
        last_digit_first.iter().rev().try_for_each(|&digit| f.write_char((b'0' + digit).into()))
    }
}

/// Long division, with bytes as the digits. Gives the remainder.
fn divide_by_ten(number: &mut [u8; 8]) -> u8 {
    let mut remainder = 0;
    for byte in number {
        let dividend = u16::from_be_bytes([remainder, *byte]);
        *byte = (dividend / 10) as u8;
        remainder = (dividend % 10) as u8;
    }
    remainder
}

#[test]
fn digits_are_those_of_the_standard_library() {
    use std::string::ToString;

    let edges = (0..20).flat_map(|digits| [10_u64.pow(digits) - 1, 10_u64.pow(digits)]);
    for number in (0..3000).chain(edges).chain([1 << 32, 12_345_678_901_234_567_890, u64::MAX]) {
        assert_eq!(Decimal(number).to_string(), number.to_string());
    }
}
