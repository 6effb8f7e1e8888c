//! Writes a `u64` in decimal, by subtraction alone.
//!
//! On 32 bits, `core::fmt` would call libgcc to divide. That routine brings an unwinding table,
//! which a C firmware's linker script may not expect. itoa has a panic in it, which only some
//! compilers remove.

use core::fmt::{self, Write};

const MAX_DIGITS: usize = 20;

/// From 10^19 down to 1.
static POWERS_OF_TEN: [u64; MAX_DIGITS] = {
    let mut powers = [0; MAX_DIGITS];
    let mut exponent = 0;
    while exponent < MAX_DIGITS {
        powers[MAX_DIGITS - 1 - exponent] = 10_u64.pow(exponent as u32);
        exponent += 1;
    }
    powers
};

/// The ASCII digits of `number`, from the first.
pub(crate) fn digits(number: u64) -> heapless::Vec<u8, MAX_DIGITS, u8> {
    let mut digits = heapless::Vec::new();
    let mut rest = number;
    for &power in &POWERS_OF_TEN {
        let is_leading_zero = power > number && power != 1;
        if is_leading_zero {
            continue;
        }
        let mut digit = b'0';
        while rest >= power {
            rest -= power;
            digit += 1;
        }
        // There is room for a digit of each power.
        let _ = digits.push(digit);
    }
    digits
}

pub(crate) struct Decimal(pub u64);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        digits(self.0).iter().try_for_each(|&digit| f.write_char(digit.into()))
    }
}

#[test]
fn digits_are_those_of_the_standard_library() {
    use std::string::ToString;

    let edges = (0..20).flat_map(|digits| [10_u64.pow(digits) - 1, 10_u64.pow(digits)]);
    for number in (0..3000).chain(edges).chain([1 << 32, 12_345_678_901_234_567_890, u64::MAX]) {
        assert_eq!(Decimal(number).to_string(), number.to_string());
    }
}
