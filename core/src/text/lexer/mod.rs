//! Splits bytes into numbers, and counts lines.

mod shortcuts;

use crate::error::{ErrorKind, Excerpt, is_invisible};

const CTRL_Z: u8 = 0x1a;

/// Past this, a bad word has filled its excerpt and is refused before its end.
const MAX_STRAYS: u8 = 32;

/// An invisible mark has three bytes, so this many have come when its last one does.
const MARK_PREFIX_LENGTH: u8 = 2;

pub(crate) enum Token {
    Number(u64),
    /// Digits beyond a `u64`.
    TooLarge,
    Fault(ErrorKind),
}

#[derive(Debug)]
pub(crate) struct Lexer {
    /// The line of the next byte.
    line: u64,
    /// After a restart, line ends and Ctrl-Z count only from the first word on.
    is_counting: bool,
    /// The line of the last token.
    token_line: u64,
    /// The last four bytes, the newest lowest, to spot CRLF and wide blanks.
    recent: u32,
    after_ctrl_z: bool,
    word: Excerpt,
    value: u64,
    /// How many bytes the word has from its first *stray* on. That is a byte that no number has.
    strays: u8,
    /// An invisible mark follows the digits, so no further digit may.
    sealed: bool,
    /// The value of the digits that the narrow shortcut has taken, and keeps out of `word`. They
    /// never start with a zero, so this is 0 only when there are none.
    held: u32,
}

impl Lexer {
    pub const fn new() -> Self {
        Self {
            line: 1,
            is_counting: true,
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
        let mut lexer = Self { is_counting: false, ..Self::new() };
        // The NUL of a CR NUL may be still to come.
        if self.previous_byte() == b'\r' {
            lexer.remember(b'\r');
        }
        lexer
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn token_line(&self) -> u64 {
        self.token_line
    }

    /// Takes bytes up to and including the one that completes a token.
    // On 64 bits it would enlarge the parser's frame, which lies under the deepest call.
    #[cfg_attr(target_pointer_width = "64", inline(never))]
    pub fn next(&mut self, input: &mut &[u8]) -> Option<Token> {
        if let Some(value) = self.next_plain(input) {
            return Some(Token::Number(value));
        }
        loop {
            let byte = *input.split_off_first()?;
            if let Some(token) = self.push(byte) {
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
        self.recent = (self.recent << u8::BITS) + u32::from(byte);
    }

    #[inline]
    pub fn push(&mut self, byte: u8) -> Option<Token> {
        let previous = self.previous_byte();
        self.remember(byte);
        match byte {
            b'0'..=b'9' if self.strays == 0 && !self.sealed => self.push_digit(byte),
            b' ' | b'\t'..=b'\r' | CTRL_Z => {
                let token = self.end_word();
                if self.is_counting {
                    let ends_line = byte == b'\r' || (byte == b'\n' && previous != b'\r');
                    self.line += u64::from(ends_line);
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
        let value = if self.value <= u64::MAX / 10 {
            (self.value * 10).checked_add((digit - b'0').into())
        } else {
            None
        };
        let Some(value) = value else { return Some(self.emit(Token::TooLarge)) };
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
            [_, last_three @ ..]
                if self.strays == MARK_PREFIX_LENGTH && is_invisible(last_three) =>
            {
                self.strays = 0;
                let follows_digits = self.word.len() > MARK_PREFIX_LENGTH;
                self.sealed = follows_digits;
                if follows_digits {
                    // It stays in the word, to be shown if more digits follow.
                    self.word.push(byte);
                } else {
                    self.word.truncate(0);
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

    #[inline(never)] // Saves flash and stack.
    fn emit(&mut self, token: Token) -> Token {
        self.is_counting = true;
        self.token_line = self.line;
        self.word.truncate(0);
        self.value = 0;
        self.strays = 0;
        self.sealed = false;
        token
    }
}
