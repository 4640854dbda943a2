//! Text to syntax tree.
//!
//! The parser gives every compile-time error of Microsoft's engine, with its number and place, including those that
//! need scopes. The first diagnostic is the one that engine would stop at. Parsing always goes on to the end, so
//! half-written code still has a tree.

pub mod ast;
mod date_literal;
mod lexer;
mod parser;
pub mod print;
mod template;
pub mod token;
mod visit;

pub use lexer::tokenize;
pub use parser::{MAX_NESTING, parse_expression, parse_expression_within, parse_program, parse_program_within};
pub use template::{Scanned, Template};

use crate::diagnostic::Diagnostic;

/// A tree, and the errors met while making it.
#[derive(Clone, Debug)]
pub struct Parsed<T> {
    pub tree: T,
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Parsed<T> {
    /// The tree if it is free of errors, and otherwise the first error.
    pub fn into_result(self) -> Result<T, Diagnostic> {
        self.diagnostics.into_iter().next().map_or(Ok(self.tree), Err)
    }
}
