//! Expressions, by precedence climbing.

use super::Parser;
use crate::error_code::ErrorCode;
use crate::source::Span;
use crate::syntax::ast::{Argument, BinaryOp, Expr, ExprKind, Literal, Operation, UnaryOp};
use crate::syntax::token::{Keyword, TokenKind};

/// Precedence, loosest first. A sign binds tighter than `^`, so `-2 ^ 2` is 4.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Any,
    Imp,
    Eqv,
    Xor,
    Or,
    And,
    Not,
    Comparison,
    Concat,
    Sum,
    Mod,
    IntDiv,
    Product,
    Power,
    Sign,
}

fn level(op: BinaryOp) -> Level {
    use BinaryOp::*;
    match op {
        Imp => Level::Imp,
        Eqv => Level::Eqv,
        Xor => Level::Xor,
        Or => Level::Or,
        And => Level::And,
        Eq | Ne | Lt | Le | Gt | Ge | Is => Level::Comparison,
        Concat => Level::Concat,
        Add | Sub => Level::Sum,
        Mod => Level::Mod,
        IntDiv => Level::IntDiv,
        Mul | Div => Level::Product,
        Pow => Level::Power,
    }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Expr {
        self.tighter_than(Level::Any)
    }

    /// The rest of an expression whose first operand has been read.
    pub(super) fn expression_from(&mut self, first: Expr) -> Expr {
        self.operations(first, Level::Any)
    }

    fn tighter_than(&mut self, floor: Level) -> Expr {
        self.nested(|parser| {
            let first = parser.operand();
            parser.operations(first, floor)
        })
    }

    fn operations(&mut self, mut left: Expr, floor: Level) -> Expr {
        while let TokenKind::Operator(op) = self.kind()
            && let chain = level(op)
            && chain > floor
        {
            self.deepen();
            let mut rest = Vec::with_capacity(1);
            while let TokenKind::Operator(op) = self.kind()
                && level(op) == chain
            {
                self.advance();
                rest.push(Operation { op, operand: self.tighter_than(chain) });
            }
            left = Expr { span: self.since(left.span), kind: ExprKind::Chain { first: Box::new(left), rest } };
        }
        left
    }

    fn operand(&mut self) -> Expr {
        let start = self.span();
        let kind = match self.kind() {
            TokenKind::Keyword(Keyword::Not) => self.unary(UnaryOp::Not, Level::Not),
            TokenKind::Operator(BinaryOp::Sub) => self.unary(UnaryOp::Neg, Level::Sign),
            TokenKind::Operator(BinaryOp::Add) => self.unary(UnaryOp::Plus, Level::Sign),
            _ => match self.literal() {
                Some(literal) => ExprKind::Literal(literal),
                None => return self.reference(),
            },
        };
        Expr { kind, span: self.since(start) }
    }

    fn unary(&mut self, op: UnaryOp, level: Level) -> ExprKind {
        self.advance();
        ExprKind::Unary { op, operand: Box::new(self.tighter_than(level)) }
    }

    fn literal(&mut self) -> Option<Literal> {
        let literal = match self.kind() {
            TokenKind::Keyword(Keyword::True) => Literal::Bool(true),
            TokenKind::Keyword(Keyword::False) => Literal::Bool(false),
            TokenKind::Keyword(Keyword::Empty) => Literal::Empty,
            TokenKind::Keyword(Keyword::Null) => Literal::Null,
            TokenKind::Keyword(Keyword::Nothing) => Literal::Nothing,
            _ => self.token(0).written_value(self.source)?,
        };
        self.advance();
        Some(literal)
    }

    /// A name, `Me`, `New`, a `With` member or a parenthesis, and the members and argument lists after it.
    pub(super) fn reference(&mut self) -> Expr {
        let start = self.span();
        let mut kind = self.reference_head();
        loop {
            let so_far = Expr { kind, span: self.since(start) };
            kind = if self.eat(TokenKind::Dot) {
                self.deepen();
                ExprKind::Member { object: Some(Box::new(so_far)), name: self.name_or_blank() }
            } else if !matches!(so_far.kind, ExprKind::New(_)) && self.eat(TokenKind::OpenParen) {
                self.deepen();
                ExprKind::Index { target: Box::new(so_far), args: self.parenthesised_arguments() }
            } else {
                return so_far;
            };
        }
    }

    fn reference_head(&mut self) -> ExprKind {
        if self.at(TokenKind::Name) {
            ExprKind::Name(self.name_or_blank())
        } else if self.eat(TokenKind::LeadingDot) || self.eat(TokenKind::Dot) {
            ExprKind::Member { object: None, name: self.name_or_blank() }
        } else if self.eat(Keyword::Me) {
            ExprKind::Me
        } else if self.eat(Keyword::New) {
            self.name().map_or(ExprKind::Invalid, ExprKind::New)
        } else if self.expect(TokenKind::OpenParen, ErrorCode::SYNTAX_ERROR) {
            let inner = self.expression();
            self.expect(TokenKind::CloseParen, ErrorCode::EXPECTED_CLOSE_PAREN);
            ExprKind::Paren(Box::new(inner))
        } else {
            ExprKind::Invalid
        }
    }

    fn parenthesised_arguments(&mut self) -> Vec<Argument> {
        let args = if self.at(TokenKind::CloseParen) { Vec::new() } else { self.arguments() };
        self.expect(TokenKind::CloseParen, ErrorCode::EXPECTED_CLOSE_PAREN);
        args
    }

    /// One or more arguments, of which any but the last may be omitted.
    pub(super) fn arguments(&mut self) -> Vec<Argument> {
        self.list(|parser| {
            Some(if parser.at(TokenKind::Comma) {
                Argument::Omitted(Span::at(parser.span().start))
            } else {
                Argument::Value(parser.expression())
            })
        })
    }
}
