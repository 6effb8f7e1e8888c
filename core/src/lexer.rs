//! Splits bytes into numbers, and counts lines.

use crate::error::ErrorKind;
use crate::excerpt::Excerpt;

mod plain;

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
}

impl Lexer {
    pub const fn new() -> Self {
        Self::on_line(1)
    }

    pub const fn counting_from_first_word() -> Self {
        Self::on_line(0)
    }

    const fn on_line(line: u64) -> Self {
        Self {
            line,
            token_line: 0,
            recent: 0,
            after_ctrl_z: false,
            word: Excerpt::new(),
            value: 0,
            strays: 0,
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
        while let Some((&byte, rest)) = input.split_first() {
            *input = rest;
            if let Some(token) = self.push(byte) {
                return Some(token);
            }
        }
        None
    }

    #[inline]
    fn push(&mut self, byte: u8) -> Option<Token> {
        let previous = self.recent as u8;
        self.recent = (self.recent << 8) + u32::from(byte);
        match byte {
            b'0'..=b'9' if self.strays == 0 => self.push_digit(byte),
            b' ' | b'\t'..=b'\r' | CTRL_Z => {
                let token = self.end_word();
                if self.line > 0 {
                    self.line += u64::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
                    self.after_ctrl_z |= byte == CTRL_Z;
                }
                token
            }
            b'+' if self.word.len() == 0 => {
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

    /// The byte is either bad or part of a blank of several bytes. The blank's
    /// last byte tells which, and takes its earlier ones back out of the word.
    fn push_stray(&mut self, byte: u8) -> Option<Token> {
        let taken_back = match self.recent.to_be_bytes() {
            // No-break space.
            [.., 0xc2, 0xa0] => 1,
            // The ideographic space; en quad to hair space; narrow no-break space.
            [_, 0xe3, 0x80, 0x80] | [_, 0xe2, 0x80, 0x80..=0x8a | 0xaf] => 2,
            // A byte-order mark is invisible, so it may not split a word.
            [_, 0xef, 0xbb, 0xbf] if self.word.len() == 2 => 2,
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
            word if self.strays == 0 && !matches!(word, b"+") => Token::Number(self.value),
            _ => Token::Fault(ErrorKind::NotANumber { found: self.word.clone() }),
        };
        Some(self.emit(token))
    }

    fn emit(&mut self, token: Token) -> Token {
        self.line = self.line();
        self.token_line = self.line;
        self.word.truncate(0);
        (self.value, self.strays) = (0, 0);
        token
    }
}
