//! Hints for the common mistakes behind Microsoft's terse syntax errors.

use super::Parser;
use super::block::Construct;
use crate::error_code::ErrorCode;
use crate::syntax::ast::BinaryOp;
use crate::syntax::token::{Keyword, TokenKind};

impl Parser<'_> {
    /// The likely cause of the error `code` at the cursor.
    pub(super) fn hint(&self, code: ErrorCode) -> Option<String> {
        let text = self.text(self.span());
        let first = text.chars().next().unwrap_or_default();
        let in_class_body = self.open.last().is_some_and(|open| open.construct == Construct::Class);
        let used_as_name = code == ErrorCode::EXPECTED_IDENTIFIER || self.token(1).kind == BinaryOp::Eq.into();
        let hint = match (self.kind(), code) {
            (TokenKind::Invalid(..), _) => match first {
                '_' => "`_` continues a line only at its very end, and cannot start a name",
                '#' => "this is not a date, such as `#1/31/2000#` or `#2000-01-31 18:30#`",
                '&' => "this is not a hexadecimal or octal number of 32 bits; to join text, put a space after `&`",
                '“' | '”' => "strings take straight quotes",
                '\0' => "this is a NUL; a UTF-16 file needs a byte-order mark",
                _ if first.is_whitespace() => return Some(format!("U+{:04X} is not a plain space", u32::from(first))),
                _ if first.is_control() => return Some(format!("U+{:04X} is a control character", u32::from(first))),
                _ if !first.is_ascii() && first.is_alphabetic() => "a name that is not ASCII goes in square brackets",
                _ => return None,
            },
            (_, ErrorCode::PARENTHESES_IN_SUB_CALL) => "remove the parentheses, or put `Call` first",
            (_, ErrorCode::EXPECTED_INTEGER) => "`Dim` takes plain numbers; `ReDim` takes any expression",
            (_, ErrorCode::EXPECTED_LITERAL) => "a constant is one literal, with a sign at most",
            (TokenKind::Keyword(Keyword::As), _) => "VBScript has no type declarations",
            (TokenKind::Keyword(Keyword::EndIf), _) => "`End If` is two words",
            (TokenKind::Keyword(Keyword::Option), _) => "`Option Explicit` must come before all other statements",
            (TokenKind::Keyword(Keyword::Const), _) if in_class_body => "a class cannot hold constants",
            (_, ErrorCode::SYNTAX_ERROR) if in_class_body => "a class holds only fields, methods and properties",
            (TokenKind::Keyword(_) | TokenKind::Operator(_), _) if first.is_alphabetic() && used_as_name => {
                return Some(format!("`{text}` is a reserved word; `[{text}]` is a name"));
            }
            (TokenKind::Integer(_) | TokenKind::Long(_), _) if first == '&' => {
                "this reads as a number; to join text, put a space after `&`"
            }
            _ => match self.previous().kind {
                TokenKind::Keyword(Keyword::Next) => "`Next` stands alone, without the loop's variable",
                TokenKind::Keyword(Keyword::GoTo) => "VBScript has only `On Error GoTo 0`",
                TokenKind::Operator(op) if op != BinaryOp::Eq && self.kind().ends_line() => {
                    "to continue a line, end it with ` _`"
                }
                _ => return None,
            },
        };
        Some(hint.to_owned())
    }
}
