//! The statements that hold blocks: `If`, `Select Case`, loops and `With`.

use super::Parser;
use super::block::{Construct, Open};
use crate::error_code::ErrorCode;
use crate::source::Span;
use crate::syntax::ast::{BinaryOp, Block, Branch, Case, ExprKind, For, ForEach, LoopTest, Name, StmtKind};
use crate::syntax::token::{Keyword, TokenKind};

impl Parser<'_> {
    pub(super) fn if_statement(&mut self) -> StmtKind {
        let (first, has_body_on_line) = self.branch_header();
        if has_body_on_line { self.single_line_if(first) } else { self.block_if(first) }
    }

    /// Reads from `If` or `ElseIf` to `Then`, and tells whether anything follows `Then` on its line.
    fn branch_header(&mut self) -> (Branch, bool) {
        let (first_token, start) = (self.cursor, self.advance());
        let condition = self.expression();
        self.expect(Keyword::Then, ErrorCode::EXPECTED_THEN);
        // Search, because an error in the condition skips `Then`.
        let then = (first_token..self.cursor).rfind(|&index| self.tokens[index].kind == Keyword::Then.into());
        let has_body_on_line = then.is_some_and(|index| !self.tokens[index + 1].kind.ends_line());
        (Branch { header: self.since(start), condition, body: Vec::new() }, has_body_on_line)
    }

    fn block_if(&mut self, mut branch: Branch) -> StmtKind {
        let mut branches = Vec::with_capacity(1);
        let mut has_body_on_line = false;
        loop {
            branch.body = self.within(Construct::If, Self::block);
            branches.push(branch);
            if !has_body_on_line {
                self.require_first_on_line();
            }
            if !self.at(Keyword::ElseIf) {
                break;
            }
            (branch, has_body_on_line) = self.branch_header();
        }
        let otherwise = self.eat(Keyword::Else).then(|| {
            self.forbid_immediate_end();
            self.within(Construct::Else, Self::block)
        });
        self.close(Construct::If);
        StmtKind::If { branches, otherwise }
    }

    fn single_line_if(&mut self, first: Branch) -> StmtKind {
        let mut branches = vec![Branch { body: self.rest_of_line(), ..first }];
        while self.at(Keyword::ElseIf) {
            let (branch, _) = self.branch_header();
            branches.push(Branch { body: self.rest_of_line(), ..branch });
        }
        let otherwise = self.eat(Keyword::Else).then(|| self.rest_of_line());
        if !self.close(Construct::If) && self.at(Keyword::End) {
            self.report_end_of_other_block();
        }
        StmtKind::If { branches, otherwise }
    }

    fn report_end_of_other_block(&mut self) {
        self.advance();
        self.report_here(
            ErrorCode::EXPECTED_IF,
            "a single-line `If` takes in the rest of its line; add `End If` first",
        );
        self.cursor -= 1;
    }

    /// One part of a single-line `If`.
    fn rest_of_line(&mut self) -> Block {
        self.within(Construct::If, |parser| {
            let mut block = Vec::with_capacity(1);
            loop {
                while parser.eat(TokenKind::Colon) {}
                if parser.at(Keyword::Next) || parser.at(Keyword::Loop) || parser.at(Keyword::Wend) {
                    parser.misplaced_closer();
                    return block;
                }
                if parser.at_statement_end() {
                    return block;
                }
                block.extend(parser.statement());
                parser.end_statement();
            }
        })
    }

    pub(super) fn select_statement(&mut self) -> StmtKind {
        self.advance();
        self.expect(Keyword::Case, ErrorCode::EXPECTED_CASE);
        let selector = self.expression();
        self.end_statement();
        let (mut cases, mut otherwise) = (Vec::new(), None);
        self.within(Construct::Select, |parser| {
            if parser.next_in_block() {
                parser.fail(ErrorCode::EXPECTED_CASE);
                parser.block();
            }
            while parser.at(Keyword::Case) {
                if otherwise.is_some() {
                    parser.report_here(ErrorCode::EXPECTED_END, "`Case Else` must be the last case");
                }
                parser.advance();
                if parser.eat(Keyword::Else) {
                    otherwise = Some(parser.block());
                } else {
                    let values = parser.list(|parser| Some(parser.expression()));
                    cases.push(Case { values, body: parser.block() });
                    parser.require_first_on_line();
                }
            }
        });
        self.close(Construct::Select);
        StmtKind::Select { selector, cases, otherwise }
    }

    pub(super) fn for_statement(&mut self) -> StmtKind {
        self.advance();
        if self.eat(Keyword::Each) {
            let variable = self.loop_variable();
            self.expect(Keyword::In, ErrorCode::EXPECTED_IN);
            let collection = self.expression();
            let (body, next) = self.for_body(&variable);
            return StmtKind::ForEach(Box::new(ForEach { variable, collection, body, next }));
        }
        let counter = self.loop_variable();
        self.expect(BinaryOp::Eq, ErrorCode::EXPECTED_EQUALS);
        let start = self.expression();
        self.expect(Keyword::To, ErrorCode::EXPECTED_TO);
        let limit = self.expression();
        let step = self.eat_word("Step").then(|| self.expression());
        let (body, next) = self.for_body(&counter);
        StmtKind::For(Box::new(For { counter, start, limit, step, body, next }))
    }

    fn loop_variable(&mut self) -> Name {
        if !self.at(TokenKind::Name) {
            return self.name_or_blank();
        }
        let variable = self.reference();
        let ExprKind::Name(name) = variable.kind else {
            self.report_here(ErrorCode::INVALID_FOR_VARIABLE, "a loop's variable must be a plain name");
            return Name { text: String::new(), span: Span::at(variable.span.start) };
        };
        let mut counters = self.open.iter().filter_map(|open| open.counter);
        if counters.any(|counter| self.text(counter).eq_ignore_ascii_case(self.text(name.span))) {
            self.report_here(
                ErrorCode::INVALID_FOR_VARIABLE,
                format!("an enclosing loop already uses `{}`", name.text),
            );
        }
        name
    }

    /// The body of a `For` loop, and the span of its `Next`.
    fn for_body(&mut self, variable: &Name) -> (Block, Span) {
        self.expect_separator();
        let body = self.within(Open { construct: Construct::For, counter: Some(variable.span) }, Self::block);
        self.close(Construct::For);
        (body, self.previous().span)
    }

    pub(super) fn do_statement(&mut self) -> StmtKind {
        self.advance();
        let mut test = self.loop_test(false);
        if test.is_none() && !self.kind().is_separator() {
            self.fail(ErrorCode::EXPECTED_WHILE_UNTIL_OR_END);
        }
        self.expect_separator();
        let body = self.within(Construct::Do, Self::block);
        if self.close(Construct::Do) && test.is_none() {
            test = self.loop_test(true);
        }
        StmtKind::Do { test, body }
    }

    fn loop_test(&mut self, at_end: bool) -> Option<LoopTest> {
        let start = self.previous().span;
        let until = self.eat(Keyword::Until);
        (until || self.eat(Keyword::While)).then(|| {
            let condition = self.expression();
            LoopTest { at_end, until, condition, span: self.since(start) }
        })
    }

    pub(super) fn while_statement(&mut self) -> StmtKind {
        self.advance();
        StmtKind::While { condition: self.expression(), body: self.body_of(Construct::While) }
    }

    pub(super) fn with_statement(&mut self) -> StmtKind {
        self.advance();
        StmtKind::With { subject: self.expression(), body: self.body_of(Construct::With) }
    }

    fn body_of(&mut self, construct: Construct) -> Block {
        self.expect_separator();
        let body = self.within(construct, Self::block);
        self.close(construct);
        body
    }
}
