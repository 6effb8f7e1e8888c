//! The shortcut for 32 bits, where taking eight bytes at a time costs more than it saves.
//!
//! A plain number is from 1 to about 2.6 billion, with LF, CRLF or a space after it, and no further
//! blank before it.
//!
//! A device's blocks are short, so most of them end inside a number. The digits at the end of the
//! input are therefore taken too, and are *held* for the next call.

use core::mem;
use core::num::NonZero;

use crate::text::lexer::Lexer;

/// Below this, a `u32` has room for one more digit. A power of two is cheap to compare with.
const ROOM_FOR_A_DIGIT: u32 = 1 << 28;

/// Offers plain numbers to `try_store`, until it refuses one.
///
/// No digits are held once `due` numbers are stored, since they belong to a later event.
#[inline(always)]
pub fn take_plain(
    lexer: &mut Lexer,
    input: &mut &[u8],
    due: u32,
    mut try_store: impl FnMut(usize) -> bool,
) {
    if !lexer.is_between_words() || lexer.after_ctrl_z {
        return;
    }
    // A blank with no digits before it reads as 0.
    let mut try_store = |value: u32| value > 0 && try_store(value as usize);
    let mut rest = *input;
    let mut lines = 0;
    let mut stored = 0;
    loop {
        let (value, after_digits) = append_digits(lexer.held, rest);
        match after_digits {
            [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] => {
                if !try_store(value) {
                    break;
                }
                rest = after;
                lines += 1;
            }
            [b' ', after @ ..] => {
                if !try_store(value) {
                    break;
                }
                rest = after;
            }
            [] if stored < due && can_hold(lexer, rest) => {
                lexer.held = value;
                rest = after_digits;
                break;
            }
            _ => break,
        }
        stored += 1;
        lexer.held = 0;
    }
    if rest.len() < input.len() {
        *input = rest;
        lexer.is_counting = true;
        lexer.line += lines as u64;
        lexer.recent = 0;
    }
}

#[inline(always)]
pub fn next_plain(lexer: &mut Lexer, input: &mut &[u8]) -> Option<u64> {
    let line = lexer.line;
    let mut number = None;
    take_plain(lexer, input, 1, |value| {
        if number.is_some() {
            return false;
        }
        number = NonZero::new(value);
        true
    });
    if let Some(number) = number {
        lexer.token_line = line;
        return Some(number.get() as u64);
    }
    if !input.is_empty() {
        spell_out_held(lexer);
    }
    None
}

/// `value` with the digits at the start of `text` added to it while they fit, and what follows.
#[inline(always)]
fn append_digits(mut value: u32, mut text: &[u8]) -> (u32, &[u8]) {
    while let [byte, rest @ ..] = text {
        let digit = (*byte as u32).wrapping_sub(b'0' as u32);
        if digit > 9 || value >= ROOM_FOR_A_DIGIT {
            break;
        }
        value = value * 10 + digit;
        text = rest;
    }
    (value, text)
}

/// Only the value of held digits is kept, and that would lose a leading zero.
#[inline(always)]
fn can_hold(lexer: &Lexer, digits: &[u8]) -> bool {
    let goes_on_from_held = lexer.held > 0;
    goes_on_from_held || matches!(digits, [b'1'..=b'9', ..])
}

/// Gives the byte machine the digits that were held back from it.
fn spell_out_held(lexer: &mut Lexer) {
    /// What the first of a `u32`'s ten digits counts.
    const HIGHEST_UNIT: u32 = 1_000_000_000;

    let held = mem::take(&mut lexer.held);
    if held == 0 {
        return;
    }
    lexer.value = held.into();
    let mut unit = HIGHEST_UNIT;
    while unit > 0 {
        if held >= unit {
            lexer.word.push(b'0' + (held / unit % 10) as u8);
        }
        unit /= 10;
    }
}
