//! Writes a `u64` in decimal, by subtraction alone.
//!
//! On 32 bits, `core::fmt` would call libgcc to divide. That routine brings an unwinding table,
//! which a C firmware's linker script may not expect. itoa has a panic in it, which only some
//! compilers remove.

use core::fmt::{self, Write};

pub(crate) const MAX_DIGITS: usize = 20;

/// From 10^19 down to 10.
#[allow(clippy::indexing_slicing, reason = "only the compiler runs this")]
static POWERS_OF_TEN: [u64; MAX_DIGITS - 1] = {
    let mut powers = [0; MAX_DIGITS - 1];
    let mut exponent = 1;
    while exponent < MAX_DIGITS {
        powers[MAX_DIGITS - 1 - exponent] = 10_u64.pow(exponent as u32);
        exponent += 1;
    }
    powers
};

/// Hands `take` the ASCII digits of `number`, from the first.
pub(crate) fn for_each_digit<E>(
    number: u64,
    mut take: impl FnMut(u8) -> Result<(), E>,
) -> Result<(), E> {
    let mut rest = number;
    for &power in &POWERS_OF_TEN {
        let is_leading_zero = power > number;
        if is_leading_zero {
            continue;
        }
        let mut digit = b'0';
        while rest >= power {
            rest -= power;
            digit += 1;
        }
        take(digit)?;
    }
    // Only the units are left. Even 0 has that digit.
    take(b'0' + rest as u8)
}

pub(crate) struct Decimal(pub u64);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for_each_digit(self.0, |digit| f.write_char(digit.into()))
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
