//! Splits bytes into numbers, and counts lines.

mod plain;
mod shortcuts;

use crate::error::{ErrorKind, Excerpt, is_invisible};

const CTRL_Z: u8 = 0x1a;

/// Past this, a bad word has filled its excerpt and is refused before its end.
const MAX_STRAYS: u8 = 32;

pub(crate) enum Token {
    Number(u64),
    /// Digits beyond a `u64`.
    TooLarge,
    Fault(ErrorKind),
}

#[derive(Debug)]
pub(crate) struct Lexer {
    /// The line of the next byte, or 0 while counting waits for the first word.
    line: u64,
    /// The line of the last token.
    token_line: u64,
    /// The last four bytes, the newest lowest, to spot CRLF and wide blanks.
    recent: u32,
    after_ctrl_z: bool,
    word: Excerpt,
    value: u64,
    /// Bytes of the word from the first that no number has.
    strays: u8,
    /// An invisible mark follows the digits, so no further digit may.
    sealed: bool,
    /// The start of a number that `take_plain` keeps out of `word`, or 0.
    held: u32,
}

impl Lexer {
    pub const fn new() -> Self {
        Self {
            line: 1,
            token_line: 0,
            recent: 0,
            after_ctrl_z: false,
            word: Excerpt::new(),
            value: 0,
            strays: 0,
            sealed: false,
            held: 0,
        }
    }

    /// A lexer for what follows, whose lines count from its first word.
    pub fn restarted(&self) -> Self {
        // The NUL of a CR NUL may be still to come.
        Self {
            line: 0,
            recent: if self.previous_byte() == b'\r' { b'\r'.into() } else { 0 },
            ..Self::new()
        }
    }

    pub fn line(&self) -> u64 {
        self.line.max(1)
    }

    pub fn token_line(&self) -> u64 {
        self.token_line
    }

    /// Takes bytes up to and including the one that completes a token.
    #[inline]
    pub fn next(&mut self, input: &mut &[u8]) -> Option<Token> {
        if let Some(value) = self.next_plain(input) {
            return Some(Token::Number(value));
        }
        loop {
            if let Some(token) = self.push(*input.split_off_first()?) {
                return Some(token);
            }
        }
    }

    #[inline(always)]
    pub fn is_between_words(&self) -> bool {
        self.word.len() == 0
    }

    #[inline(always)]
    fn previous_byte(&self) -> u8 {
        self.recent as u8
    }

    #[inline(always)]
    fn remember(&mut self, byte: u8) {
        self.recent = (self.recent << 8) + u32::from(byte);
    }

    #[inline]
    pub fn push(&mut self, byte: u8) -> Option<Token> {
        let previous = self.previous_byte();
        self.remember(byte);
        match byte {
            b'0'..=b'9' if self.strays == 0 && !self.sealed => self.push_digit(byte),
            b' ' | b'\t'..=b'\r' | CTRL_Z => {
                let token = self.end_word();
                if self.line > 0 {
                    self.line += u64::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
                    self.after_ctrl_z |= byte == CTRL_Z;
                }
                token
            }
            // Enter from telnet (RFC 854).
            0 if previous == b'\r' => None,
            b'+' if self.is_between_words() => {
                self.word.push(byte);
                None
            }
            _ => self.push_stray(byte),
        }
    }

    #[inline]
    fn push_digit(&mut self, digit: u8) -> Option<Token> {
        self.word.push(digit);
        // Not `checked_mul`, which is slow and large on 32-bit processors.
        let tens = (self.value <= u64::MAX / 10).then(|| self.value * 10);
        let Some(value) = tens.and_then(|tens| tens.checked_add((digit - b'0').into())) else {
            return Some(self.emit(Token::TooLarge));
        };
        self.value = value;
        None
    }

    /// The byte is bad, or part of a blank or an invisible mark of several bytes. The
    /// last of those tells which, and takes the earlier ones back.
    fn push_stray(&mut self, byte: u8) -> Option<Token> {
        let taken_back = match self.recent.to_be_bytes() {
            // U+0085 and U+00A0.
            [.., 0xc2, 0x85 | 0xa0] => 1,
            // U+1680, U+205F and U+3000.
            [_, 0xe1, 0x9a, 0x80] | [_, 0xe2, 0x81, 0x9f] | [_, 0xe3, 0x80, 0x80] => 2,
            // U+2000 to U+200A, U+2028, U+2029 and U+202F.
            [_, 0xe2, 0x80, 0x80..=0x8a | 0xa8 | 0xa9 | 0xaf] => 2,
            [_, last_three @ ..] if self.strays == 2 && is_invisible(last_three) => {
                (self.strays, self.sealed) = (0, self.word.len() > 2);
                // After digits it stays in the word, to be shown if more follow.
                if self.sealed {
                    self.word.push(byte)
                } else {
                    self.word.truncate(0)
                }
                return None;
            }
            _ => {
                self.word.push(byte);
                self.strays += 1;
                return if self.strays < MAX_STRAYS { None } else { self.end_word() };
            }
        };
        self.strays -= taken_back;
        self.word.truncate(self.word.len() - taken_back);
        self.end_word()
    }

    /// Ends the word in hand, if there is one.
    fn end_word(&mut self) -> Option<Token> {
        let token = match self.word.as_bytes() {
            [] => return None,
            _ if self.after_ctrl_z => Token::Fault(ErrorKind::TextAfterCtrlZ),
            [b'0'..=b'9', ..] | [b'+', b'0'..=b'9', ..] if self.strays == 0 => {
                Token::Number(self.value)
            }
            _ => Token::Fault(ErrorKind::NotANumber { found: self.word.clone() }),
        };
        Some(self.emit(token))
    }

    fn emit(&mut self, token: Token) -> Token {
        self.line = self.line();
        self.token_line = self.line;
        self.word.truncate(0);
        (self.value, self.strays, self.sealed) = (0, 0, false);
        token
    }
}
