//! A text's tokens, and its shape: what is left without the numbers, strings and dates that are written in it.

use super::ast::Literal;
use super::token::Token;
use super::tokenize;
use crate::source::Source;

pub struct Scanned {
    pub source: Source,
    pub tokens: Vec<Token>,
}

pub struct Template {
    /// Texts that have the same shape have the same tokens, except for their literals.
    pub shape: Vec<u8>,
    /// Each literal and its offset, in order.
    pub literals: Vec<(u32, Literal)>,
}

/// Stands for a literal. No UTF-8 has this byte.
const HOLE: u8 = 0xFF;

impl Scanned {
    pub fn new(text: &[u16]) -> Scanned {
        let source = Source::from_utf16(text);
        Scanned { tokens: tokenize(source.text()), source }
    }

    pub fn template(&self) -> Template {
        let text = self.source.text().as_bytes();
        let (mut shape, mut literals) = (Vec::with_capacity(text.len()), Vec::new());
        let mut kept_from = 0;
        for token in &self.tokens {
            if let Some(literal) = token.written_value(&self.source) {
                shape.extend_from_slice(&text[kept_from..token.span.start as usize]);
                shape.push(HOLE);
                literals.push((token.span.start, literal));
                kept_from = token.span.end as usize;
            }
        }
        shape.extend_from_slice(&text[kept_from..]);
        Template { shape, literals }
    }
}
