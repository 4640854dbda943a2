//! Text to tokens. Spaces, comments and line continuations leave no token, and bad text becomes an `Invalid` one.

use super::ast::BinaryOp;
use super::date_literal;
use super::token::{Keyword, Token, TokenKind};
use crate::error_code::ErrorCode;
use crate::source::Span;

const LONGEST_NAME: usize = 255;

/// The tokens of `text`, the last of which is `EndOfText`.
pub fn tokenize(text: &str) -> Vec<Token> {
    let text = without_padding(text);
    if u32::try_from(text.len()).is_err() {
        let kinds = [TokenKind::Invalid(ErrorCode::COMPILER_OUT_OF_MEMORY, 0), TokenKind::EndOfText];
        return kinds.map(|kind| Token { kind, span: Span::default() }).to_vec();
    }
    let mut lexer = Lexer { text, offset: 0, tokens: Vec::with_capacity(text.len() / 8 + 16) };
    if text.starts_with("#!") {
        lexer.comment();
    }
    loop {
        let joined = lexer.skip_blanks();
        let start = lexer.offset;
        let Some(kind) = lexer.token(joined) else { continue };
        lexer.tokens.push(Token { kind, span: Span::new(start as u32, lexer.offset as u32) });
        if kind == TokenKind::EndOfText {
            return lexer.tokens;
        }
    }
}

/// Text read from a file or a buffer may end in DOS's Ctrl-Z, or in NULs.
fn without_padding(text: &str) -> &str {
    let content = text.trim_end_matches(['\x1A', '\0', '\r', '\n']).len();
    text[content..].find(['\x1A', '\0']).map_or(text, |padding| &text[..content + padding])
}

struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    tokens: Vec<Token>,
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

impl<'a> Lexer<'a> {
    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    #[inline(always)]
    fn eat_if(&mut self, wanted: impl Fn(u8) -> bool) -> bool {
        let found = self.peek().is_some_and(wanted);
        self.offset += usize::from(found);
        found
    }

    #[inline(always)]
    fn eat(&mut self, wanted: u8) -> bool {
        self.eat_if(|byte| byte.eq_ignore_ascii_case(&wanted))
    }

    /// `wanted` must treat all non-ASCII bytes alike, so that the run ends between characters.
    #[inline(always)]
    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&wanted) {
            self.offset += 1;
        }
    }

    #[inline(always)]
    fn eat_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.offset;
        self.skip_while(wanted);
        &self.text[start..self.offset]
    }

    /// The text up to `close`, which is consumed, or `None` at the end of the line.
    fn delimited(&mut self, close: u8) -> Option<&'a str> {
        let inside = self.eat_while(|byte| byte != close && !is_line_end(byte));
        self.eat(close).then_some(inside)
    }

    fn invalid_here(&self, code: ErrorCode) -> TokenKind {
        TokenKind::Invalid(code, self.offset as u32)
    }

    /// Skips spaces and continuations. Tells whether a dot here would be joined to the token before it.
    fn skip_blanks(&mut self) -> bool {
        let mut joined = !self.peek().is_some_and(is_space);
        self.skip_while(is_space);
        loop {
            let underscore = self.offset;
            if !self.eat(b'_') {
                return joined;
            }
            self.skip_while(is_space);
            if !(self.eat(b'\r') | self.eat(b'\n')) && self.peek().is_some() {
                self.offset = underscore;
                return joined;
            }
            self.skip_while(is_space);
            joined = true;
        }
    }

    /// The next token, or `None` after a comment.
    fn token(&mut self, joined: bool) -> Option<TokenKind> {
        let start = self.offset;
        let first = match self.peek() {
            Some(byte @ ..0x80) => char::from(byte),
            _ => match self.text[start..].chars().next() {
                Some(character) => character,
                None => return Some(TokenKind::EndOfText),
            },
        };
        self.offset += first.len_utf8();
        Some(match first {
            'a'..='z' | 'A'..='Z' => match self.word(start) {
                TokenKind::Keyword(Keyword::Rem) => return self.comment(),
                kind => kind,
            },
            '\'' => return self.comment(),
            '0'..='9' => self.decimal(start),
            '.' if self.peek().is_some_and(|byte| byte.is_ascii_digit()) => self.decimal(start),
            '.' if joined => TokenKind::Dot,
            '.' => TokenKind::LeadingDot,
            '"' => self.string(),
            '[' => self.bracketed_name(),
            '#' => match self.delimited(b'#').and_then(date_literal::parse) {
                Some(date) => TokenKind::Date(date),
                None => TokenKind::Invalid(ErrorCode::SYNTAX_ERROR, start as u32),
            },
            '&' => self.ampersand(start),
            '\r' => {
                self.eat(b'\n');
                TokenKind::Newline
            }
            '\n' => TokenKind::Newline,
            ':' => TokenKind::Colon,
            ',' => TokenKind::Comma,
            '(' => TokenKind::OpenParen,
            ')' => TokenKind::CloseParen,
            '+' => BinaryOp::Add.into(),
            '-' => BinaryOp::Sub.into(),
            '*' => BinaryOp::Mul.into(),
            '/' => BinaryOp::Div.into(),
            '\\' => BinaryOp::IntDiv.into(),
            '^' => BinaryOp::Pow.into(),
            '<' | '=' | '>' => self.comparison(first).into(),
            '_' => self.stray_underscore(),
            _ => TokenKind::Invalid(ErrorCode::INVALID_CHARACTER, start as u32),
        })
    }

    fn comment(&mut self) -> Option<TokenKind> {
        self.skip_while(|byte| !is_line_end(byte));
        None
    }

    /// One that was meant to continue its line still does, so that the next line is not a second error.
    fn stray_underscore(&mut self) -> TokenKind {
        let error = self.invalid_here(ErrorCode::INVALID_CHARACTER);
        if self.eat_if(|byte| is_space(byte) || byte == b'\'') {
            self.comment();
            self.eat(b'\r');
            self.eat(b'\n');
        }
        error
    }

    fn word(&mut self, start: usize) -> TokenKind {
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let word = &self.text[start..self.offset];
        if word.len() > LONGEST_NAME {
            self.invalid_here(ErrorCode::IDENTIFIER_TOO_LONG)
        } else if self.tokens.last().is_some_and(|last| matches!(last.kind, TokenKind::Dot | TokenKind::LeadingDot)) {
            TokenKind::Name
        } else {
            TokenKind::of_word(word)
        }
    }

    fn bracketed_name(&mut self) -> TokenKind {
        match self.delimited(b']') {
            None => self.invalid_here(ErrorCode::EXPECTED_CLOSE_BRACKET),
            Some(name) if name.encode_utf16().count() > LONGEST_NAME => {
                self.invalid_here(ErrorCode::IDENTIFIER_TOO_LONG)
            }
            Some(_) => TokenKind::Name,
        }
    }

    fn string(&mut self) -> TokenKind {
        while self.delimited(b'"').is_some() {
            if !self.eat(b'"') {
                return TokenKind::String;
            }
        }
        self.invalid_here(ErrorCode::UNTERMINATED_STRING)
    }

    /// The two signs of a comparison may come in either order, and apart.
    fn comparison(&mut self, first: char) -> BinaryOp {
        let after_first = self.offset;
        self.skip_while(is_space);
        let pair = match (first, self.peek()) {
            ('<', Some(b'>')) | ('>', Some(b'<')) => BinaryOp::Ne,
            ('<', Some(b'=')) | ('=', Some(b'<')) => BinaryOp::Le,
            ('>', Some(b'=')) | ('=', Some(b'>')) => BinaryOp::Ge,
            _ => {
                self.offset = after_first;
                return match first {
                    '<' => BinaryOp::Lt,
                    '>' => BinaryOp::Gt,
                    _ => BinaryOp::Eq,
                };
            }
        };
        self.offset += 1;
        pair
    }

    fn decimal(&mut self, start: usize) -> TokenKind {
        self.offset = start;
        self.digits(10);
        if self.eat(b'.') {
            self.digits(10);
        }
        if self.eat(b'e') {
            self.eat_if(|byte| matches!(byte, b'+' | b'-'));
            self.digits(10);
        }
        let number = &self.text[start..self.offset];
        if let Ok(whole) = number.parse() {
            return narrowest(whole);
        }
        match number.parse::<f64>() {
            Ok(value) if value.is_finite() => TokenKind::Double(value),
            _ => self.invalid_here(ErrorCode::INVALID_NUMBER),
        }
    }

    fn digits(&mut self, radix: u32) -> &'a str {
        self.eat_while(|byte| char::from(byte).is_digit(radix))
    }

    /// A hexadecimal or octal number if a digit of that base follows, and otherwise the operator.
    fn ampersand(&mut self, start: usize) -> TokenKind {
        let radix = if self.eat(b'h') { 16 } else { 8 };
        if radix == 8 {
            self.eat(b'o');
        }
        let digits = self.digits(radix);
        if digits.is_empty() {
            self.offset = start + 1;
            return BinaryOp::Concat.into();
        }
        let stray_digits = !self.digits(10).is_empty();
        let long = self.eat(b'&');
        match u32::from_str_radix(digits, radix) {
            Ok(bits) if !stray_digits => match u16::try_from(bits) {
                Ok(0x8000) if !long => TokenKind::Long(i16::MIN.into()),
                Ok(short) if !long => TokenKind::Integer(short.cast_signed()),
                _ => narrowest(bits.cast_signed()),
            },
            _ => TokenKind::Invalid(ErrorCode::SYNTAX_ERROR, start as u32),
        }
    }
}

/// -32768 is a Long, because it has no positive Integer to be the negation of.
fn narrowest(value: i32) -> TokenKind {
    match i16::try_from(value) {
        Ok(short) if short != i16::MIN => TokenKind::Integer(short),
        _ => TokenKind::Long(value),
    }
}
