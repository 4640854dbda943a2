//! A recursive-descent parser: its entry points, its cursor, and how it recovers.
//!
//! No parsing function fails. A syntax error moves the cursor to the end of the statement and silences the rest of
//! the line, so the functions still under way find nothing more to read and return what they have.

mod block;
mod control;
mod declaration;
mod expression;
mod hint;
mod statement;

use rustc_hash::FxHashMap;

use self::block::Open;
use super::ast::{Expr, ExprKind, Literal, Name, Program};
use super::token::{Keyword, Token, TokenKind};
use super::{Parsed, tokenize};
use crate::diagnostic::Diagnostic;
use crate::error_code::ErrorCode;
use crate::source::{Source, Span};

/// How deep blocks and expressions may nest in all, and so how deep a pass over the tree may recurse.
pub const MAX_NESTING: usize = 1000;

/// Parses a script, or the text given to `Execute`.
pub fn parse_program(source: &Source) -> Parsed<Program> {
    parse_program_within(source, &tokenize(source.text()), MAX_NESTING)
}

/// [`parse_program`] for a caller that has the tokens, and may have too little stack left for the deepest nesting.
pub fn parse_program_within(source: &Source, tokens: &[Token], max_nesting: usize) -> Parsed<Program> {
    let mut parser = Parser::new(source, tokens, max_nesting);
    let option_explicit = parser.options();
    let body = parser.block();
    Parsed { tree: Program { option_explicit, body }, diagnostics: parser.diagnostics }
}

/// Parses the text given to `Eval`. Blank text is `Empty`.
pub fn parse_expression(source: &Source) -> Parsed<Expr> {
    parse_expression_within(source, &tokenize(source.text()), MAX_NESTING)
}

/// [`parse_expression`] for the same kind of caller.
pub fn parse_expression_within(source: &Source, tokens: &[Token], max_nesting: usize) -> Parsed<Expr> {
    let mut parser = Parser::new(source, tokens, max_nesting);
    while parser.eat(TokenKind::Newline) {}
    let tree = if parser.at(TokenKind::EndOfText) {
        Expr { kind: ExprKind::Literal(Literal::Empty), span: parser.span() }
    } else {
        parser.expression()
    };
    while parser.eat(TokenKind::Newline) {}
    parser.expect(TokenKind::EndOfText, ErrorCode::EXPECTED_END_OF_STATEMENT);
    Parsed { tree, diagnostics: parser.diagnostics }
}

struct Parser<'a> {
    source: &'a Source,
    tokens: &'a [Token],
    cursor: usize,
    diagnostics: Vec<Diagnostic>,
    /// Errors are not reported while the cursor is before this token.
    quiet_until: usize,
    /// The blocks around the cursor, outermost first.
    open: Vec<Open>,
    /// The names declared so far in the innermost scope.
    scope: FxHashMap<String, declaration::Declared>,
    /// How many blocks and expressions are around the cursor.
    depth: usize,
    /// The depth of the deepest leaf of the expression being built.
    deepest: usize,
    max_nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Source, tokens: &'a [Token], max_nesting: usize) -> Self {
        Self {
            source,
            tokens,
            cursor: 0,
            diagnostics: Vec::new(),
            quiet_until: 0,
            open: Vec::new(),
            scope: FxHashMap::default(),
            depth: 0,
            deepest: 0,
            max_nesting: max_nesting.min(MAX_NESTING),
        }
    }

    /// Any `Option Explicit` must come before all other statements.
    fn options(&mut self) -> bool {
        let mut explicit = false;
        loop {
            self.skip_separators();
            if !self.eat(Keyword::Option) {
                return explicit;
            }
            explicit |= self.expect_word("Explicit", ErrorCode::SYNTAX_ERROR);
            self.expect_separator();
        }
    }

    #[inline(always)]
    fn token(&self, ahead: usize) -> Token {
        self.tokens[(self.cursor + ahead).min(self.tokens.len() - 1)]
    }

    #[inline(always)]
    fn kind(&self) -> TokenKind {
        self.tokens[self.cursor].kind
    }

    #[inline(always)]
    fn span(&self) -> Span {
        self.tokens[self.cursor].span
    }

    #[inline(always)]
    fn text(&self, span: Span) -> &'a str {
        &self.source.text()[span.range()]
    }

    fn previous(&self) -> Token {
        self.tokens[self.cursor.saturating_sub(1)]
    }

    /// From the start of `first` to the end of the last token read.
    fn since(&self, first: Span) -> Span {
        Span::new(first.start, self.previous().span.end.max(first.start))
    }

    #[inline(always)]
    fn advance(&mut self) -> Span {
        let span = self.span();
        self.cursor = (self.cursor + 1).min(self.tokens.len() - 1);
        span
    }

    #[inline(always)]
    fn at(&self, kind: impl Into<TokenKind>) -> bool {
        self.kind() == kind.into()
    }

    #[inline(always)]
    fn eat(&mut self, kind: impl Into<TokenKind>) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, kind: impl Into<TokenKind>, code: ErrorCode) -> bool {
        self.eat(kind) || self.fail(code)
    }

    /// Whether the token `ahead` of the cursor is `word`, reserved or not.
    fn word_is(&self, ahead: usize, word: &str) -> bool {
        self.text(self.token(ahead).span).eq_ignore_ascii_case(word)
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.word_is(0, word) && self.eat(self.kind())
    }

    fn expect_word(&mut self, word: &str, code: ErrorCode) -> bool {
        self.eat_word(word) || self.fail(code)
    }

    fn expect_separator(&mut self) {
        if !self.kind().is_separator() {
            self.fail(ErrorCode::EXPECTED_END_OF_STATEMENT);
        }
    }

    fn skip_separators(&mut self) {
        while self.eat(TokenKind::Newline) || self.eat(TokenKind::Colon) {}
    }

    fn name(&mut self) -> Option<Name> {
        let span = self.span();
        self.expect(TokenKind::Name, ErrorCode::EXPECTED_IDENTIFIER).then(|| {
            let text = self.text(span);
            let text = text.strip_prefix('[').map_or(text, |inside| &inside[..inside.len() - 1]);
            Name { text: text.to_owned(), span }
        })
    }

    /// A name, or where one is missing, an empty name with an empty span.
    fn name_or_blank(&mut self) -> Name {
        let span = Span::at(self.previous().span.end);
        self.name().unwrap_or(Name { text: String::new(), span })
    }

    /// One or more items separated by commas, leaving out those too broken to keep.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        let mut items = Vec::from_iter(item(self));
        while self.eat(TokenKind::Comma) {
            items.extend(item(self));
        }
        items
    }

    /// Reports an error that leaves the parser in step with the text.
    fn report(&mut self, diagnostic: Diagnostic) {
        if self.cursor >= self.quiet_until {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports a broken rule at the cursor, with its reason.
    fn report_here(&mut self, code: ErrorCode, hint: impl Into<String>) {
        self.report(Diagnostic::error(code, self.span()).with_hint(hint));
    }

    /// Reports a syntax error and silences the rest of the line.
    fn report_and_silence(&mut self, diagnostic: Diagnostic) {
        if self.cursor >= self.quiet_until {
            self.diagnostics.push(diagnostic);
            let rest = self.tokens[self.cursor..].iter().take_while(|token| !token.kind.ends_line()).count();
            self.quiet_until = self.cursor + rest + 1;
        }
    }

    /// Reports a syntax error at the cursor and abandons the statement. Always false.
    #[cold]
    fn fail(&mut self, code: ErrorCode) -> bool {
        // Microsoft's scanner raises its error before the parser sees the token.
        let (code, span) = match self.kind() {
            TokenKind::Invalid(code, offset) => (code, Span::new(offset, self.span().end)),
            _ => (code, self.span()),
        };
        self.report_and_silence(Diagnostic { hint: self.hint(code), ..Diagnostic::error(code, span) });
        self.skip_statement();
        false
    }

    fn skip_statement(&mut self) {
        while !self.kind().is_separator() {
            self.advance();
        }
    }

    /// Runs `parse` one level deeper.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        self.check_nesting();
        let parsed = parse(self);
        self.deepest = self.deepest.max(outer);
        self.depth -= 1;
        parsed
    }

    /// Records that the expression built so far has become the child of a new node.
    fn deepen(&mut self) {
        self.deepest += 1;
        self.check_nesting();
    }

    /// Past the limit, gives up on the rest of the text, which ends every recursion.
    fn check_nesting(&mut self) {
        if self.deepest > self.max_nesting {
            let hint = format!("blocks and expressions are nested more than {} deep", self.max_nesting);
            self.report_here(ErrorCode::COMPILER_OUT_OF_MEMORY, hint);
            self.cursor = self.tokens.len() - 1;
            self.quiet_until = usize::MAX;
        }
    }
}
