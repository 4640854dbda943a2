//! Tokens and keywords.

use super::ast::{BinaryOp, Literal};
use crate::error_code::ErrorCode;
use crate::source::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// A plain or bracketed identifier, or any word after a dot.
    Name,
    Keyword(Keyword),
    Integer(i16),
    Long(i32),
    Double(f64),
    Date(f64),
    /// Its value is in the source, between the quotes.
    String,
    /// A binary operator, whether a sign or a word. `=` also assigns, and `+` and `-` are also unary.
    Operator(BinaryOp),
    OpenParen,
    CloseParen,
    Comma,
    /// A dot that touches the token before it, or that follows a line continuation.
    Dot,
    /// Any other dot, which can only start a member of the `With` subject.
    LeadingDot,
    Colon,
    Newline,
    EndOfText,
    /// Text that is no token, with the error and the offset to report it at.
    Invalid(ErrorCode, u32),
}

macro_rules! keywords {
    ($($used:ident)*; $($unused:ident)*) => {
        keywords!($($used)* $($unused)*);

        impl Keyword {
            /// Whether any statement has this word. The others are only kept from being names.
            pub const fn is_used(self) -> bool {
                matches!(self, $(Self::$used)|*)
            }
        }
    };
    ($($word:ident)*) => {
        /// The reserved words that are not binary operators. `Debug`, `Default`, `Erase`, `Error`, `Explicit`,
        /// `Property` and `Step` are not reserved, so they are names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword { $($word),* }

        impl Keyword {
            pub const ALL: &[Self] = &[$(Self::$word),*];

            pub const fn text(self) -> &'static str {
                match self { $(Self::$word => stringify!($word)),* }
            }

            fn from_packed(packed: u128) -> Option<Self> {
                #![allow(non_upper_case_globals)]
                $(const $word: u128 = pack(stringify!($word).as_bytes());)*
                match packed {
                    $($word => Some(Self::$word),)*
                    _ => None,
                }
            }
        }
    };
}

keywords! {
    ByRef ByVal Call Case Class Const Dim Do Each Else ElseIf Empty End Exit False For Function Get GoTo If In
    Let Loop Me New Next Not Nothing Null On Option Preserve Private Public ReDim Rem Resume Select Set Stop Sub Then To
    True Until Wend While With;

    // Visual Basic's words, which VBScript reserves and never uses.
    As Boolean Byte Currency Double EndIf Enum Event Implements Integer Like Long LSet Optional ParamArray RaiseEvent RSet
    Shared Single Static Type TypeOf Variant
}

/// The binary operators that are words.
pub const OPERATOR_WORDS: [BinaryOp; 7] =
    [BinaryOp::And, BinaryOp::Or, BinaryOp::Xor, BinaryOp::Eqv, BinaryOp::Imp, BinaryOp::Mod, BinaryOp::Is];

/// A word of up to sixteen bytes as a number that is the same in any case.
const fn pack(word: &[u8]) -> u128 {
    let (mut packed, mut index) = (0, 0);
    while index < word.len() {
        packed = packed << 8 | word[index].to_ascii_lowercase() as u128;
        index += 1;
    }
    packed
}

impl Token {
    /// The value of a number, a date or a string.
    #[inline]
    pub fn written_value(self, source: &Source) -> Option<Literal> {
        Some(match self.kind {
            TokenKind::Integer(value) => Literal::Integer(value),
            TokenKind::Long(value) => Literal::Long(value),
            TokenKind::Double(value) => Literal::Double(value),
            TokenKind::Date(value) => Literal::Date(value),
            TokenKind::String => Literal::String(unquoted(source, self.span)),
            _ => return None,
        })
    }
}

fn unquoted(source: &Source, quoted: Span) -> Vec<u16> {
    let mut units = source.utf16(Span::new(quoted.start + 1, quoted.end - 1));
    let mut after_quote = false;
    units.retain(|&unit| {
        let doubled = after_quote;
        after_quote = !doubled && unit == u16::from(b'"');
        !doubled
    });
    units
}

impl TokenKind {
    /// What an unbracketed word is, when it does not follow a dot.
    pub fn of_word(word: &str) -> Self {
        if word.len() > size_of::<u128>() {
            return Self::Name;
        }
        if let Some(keyword) = Keyword::from_packed(pack(word.as_bytes())) {
            return Self::Keyword(keyword);
        }
        if !(2..=3).contains(&word.len()) {
            return Self::Name;
        }
        OPERATOR_WORDS.into_iter().find(|op| op.symbol().eq_ignore_ascii_case(word)).map_or(Self::Name, Self::Operator)
    }

    pub fn ends_line(self) -> bool {
        matches!(self, Self::Newline | Self::EndOfText)
    }

    pub fn is_separator(self) -> bool {
        self.ends_line() || self == Self::Colon
    }
}

impl From<Keyword> for TokenKind {
    fn from(keyword: Keyword) -> Self {
        Self::Keyword(keyword)
    }
}

impl From<BinaryOp> for TokenKind {
    fn from(op: BinaryOp) -> Self {
        Self::Operator(op)
    }
}
