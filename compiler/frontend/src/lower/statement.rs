//! Statements, other than loops and assignments.

use super::call::Wanted;
use super::expression::is_literal;
use super::module::bound;
use super::procedure::Lowering;
use crate::ir::{Assignment, BlockId, Constant, Literals, Local, Op, Operand, Place, Terminator};
use crate::resolve::{Resolution, Usage};
use crate::source::Span;
use crate::syntax::ast::{self, ExitKind, Expr, Stmt, StmtKind};

/// A statement that the code in hand is inside, and that an `Exit` may have to leave.
#[derive(Clone, Copy)]
pub(super) enum Enclosing {
    Do {
        exit: BlockId,
    },
    For {
        exit: BlockId,
    },
    /// Its exit clears the two locals.
    ForEach {
        exit: BlockId,
        source: Local,
        cursor: Local,
    },
    With {
        subject: Local,
    },
}

impl<'a> Lowering<'a, '_> {
    pub fn block(&mut self, block: &'a [Stmt]) {
        for statement in block {
            self.statement(statement);
        }
    }

    /// Lowers a step that an error skips the rest of.
    pub fn simple(&mut self, span: Span, lower: impl FnOnce(&mut Self)) {
        self.code.begin(self.position(span), None);
        lower(self);
        self.code.end();
    }

    /// Starts a step from which an error resumes at `resume`.
    pub fn step(&mut self, span: Span, resume: BlockId) {
        self.code.begin(self.position(span), Some(resume));
    }

    /// Ends the step by testing a condition.
    pub fn branch_on(&mut self, condition: &'a Expr, then: BlockId, otherwise: BlockId) {
        let value = self.operand(condition);
        let met = self.code.value(Op::Truth, [value]);
        self.code.branch(met, then, otherwise);
    }

    fn statement(&mut self, statement: &'a Stmt) {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Dim { variables, .. } if self.scope == Resolution::TOP_LEVEL => self.simple(span, |this| {
                for variable in variables {
                    if let Some(bounds) = &variable.bounds
                        && let Some(place) = this.target(&variable.name, Usage::ASSIGNED)
                    {
                        this.dim(place, bounds);
                    }
                }
            }),
            StmtKind::ReDim { preserve, arrays } => {
                self.simple(span, |this| arrays.iter().for_each(|array| this.redim(array, *preserve)));
            }
            StmtKind::Assign { set, target, value } => self.simple(span, |this| this.assign(*set, target, value)),
            StmtKind::Call { callee, args, .. } => self.simple(span, |this| {
                this.apply(callee, args, Wanted::Effect);
            }),
            StmtKind::If { branches, otherwise } => self.conditional(branches, otherwise.as_deref()),
            StmtKind::Select { selector, cases, otherwise } => self.select(span, selector, cases, otherwise.as_deref()),
            StmtKind::For(counted) => self.counted_loop(span, counted),
            StmtKind::ForEach(each) => self.each_loop(span, each),
            StmtKind::Do { test, body } => self.do_loop(test.as_ref(), body),
            StmtKind::While { condition, body } => self.while_loop(span, condition, body),
            StmtKind::With { subject, body } => self.with(span, subject, body),
            StmtKind::Exit(kind) => self.exit(span, *kind),
            StmtKind::OnErrorResumeNext => self.on_error(span, true),
            StmtKind::OnErrorGoToZero => self.on_error(span, false),
            StmtKind::Dim { .. }
            | StmtKind::Const { .. }
            | StmtKind::Procedure(_)
            | StmtKind::Class(_)
            | StmtKind::Stop => {}
        }
    }

    pub fn dim(&mut self, place: Place, bounds: &[u32]) {
        let bounds: Vec<Operand> = bounds.iter().map(|&upper| self.constant(Constant::Long(bound(upper)))).collect();
        self.code.effect(Op::Dim(place), bounds);
    }

    fn redim(&mut self, array: &'a ast::Resize, preserve: bool) {
        let bounds: Vec<Operand> = array.bounds.iter().map(|bound| self.operand(bound)).collect();
        if let Some(place) = self.target(&array.name, Usage::RESIZED) {
            self.code.effect(Op::ReDim { place, preserve }, bounds);
        }
    }

    fn on_error(&mut self, span: Span, resume: bool) {
        self.simple(span, |this| {
            this.code.effect(Op::ClearErr, []);
            match this.code.resume_flag {
                Some(flag) if resume => {
                    let on = this.constant(Constant::Boolean(true));
                    this.code.effect(Op::Store(Place::Local(flag), Assignment::Copy), [on]);
                }
                Some(flag) => this.code.effect(Op::Clear(flag), []),
                None => {}
            }
        });
    }

    fn conditional(&mut self, branches: &'a [ast::Branch], otherwise: Option<&'a [Stmt]>) {
        let end = self.code.new_block();
        for branch in branches {
            let (taken, next) = (self.code.new_block(), self.code.new_block());
            self.step(branch.header, taken);
            self.branch_on(&branch.condition, taken, next);
            self.arm(taken, &branch.body, end, next);
        }
        self.block(otherwise.unwrap_or_default());
        self.code.fall_into(end);
    }

    /// Lowers one alternative, which starts at `taken` and goes on to `end`, and starts on the `next`.
    fn arm(&mut self, taken: BlockId, body: &'a [Stmt], end: BlockId, next: BlockId) {
        self.code.enter(taken);
        self.block(body);
        self.code.jump(end);
        self.code.enter(next);
    }

    fn select(&mut self, span: Span, selector: &'a Expr, cases: &'a [ast::Case], otherwise: Option<&'a [Stmt]>) {
        let end = self.code.new_block();
        self.step(span, end);
        let (mut subject, mut local) = (self.operand(selector), None);
        if !matches!(subject, Operand::Const(id) if !matches!(self.tables.constants[id], Constant::Nothing | Constant::Err))
        {
            let place = Place::Local(*local.insert(self.scratch_local()));
            self.code.effect(Op::Store(place, Assignment::Let), [subject]);
            subject = Operand::Borrow(place);
        }
        self.code.release_all();
        for case in cases {
            let (taken, next) = (self.code.new_block(), self.code.new_block());
            for value in &case.values {
                let unmatched = self.code.new_block();
                // cscript blames the `Select` for an error in a candidate.
                self.step(span, taken);
                let candidate = self.operand(value);
                let literals = Literals { left: is_literal(selector), right: is_literal(value) };
                let matched = self.code.value(Op::Case(literals), [subject, candidate]);
                self.code.branch(matched, taken, unmatched);
                self.code.enter(unmatched);
            }
            self.code.jump(next);
            self.arm(taken, &case.body, end, next);
        }
        self.block(otherwise.unwrap_or_default());
        self.code.fall_into(end);
    }

    fn with(&mut self, span: Span, subject: &'a Expr, body: &'a [Stmt]) {
        let local = self.scratch_local();
        self.simple(span, |this| {
            let value = this.operand(subject);
            this.code.effect(Op::Store(Place::Local(local), Assignment::Set), [value]);
        });
        self.inside(Enclosing::With { subject: local }, body);
        self.simple(Span::at(span.end), |this| this.code.effect(Op::Clear(local), []));
    }

    pub fn inside(&mut self, enclosing: Enclosing, body: &'a [Stmt]) {
        self.enclosing.push(enclosing);
        self.block(body);
        self.enclosing.pop();
    }

    fn exit(&mut self, span: Span, kind: ExitKind) {
        self.code.begin(self.position(span), None);
        let mut terminator = Terminator::Return;
        for index in (0..self.enclosing.len()).rev() {
            match (self.enclosing[index], kind) {
                (Enclosing::Do { exit }, ExitKind::Do)
                | (Enclosing::For { exit } | Enclosing::ForEach { exit, .. }, ExitKind::For) => {
                    terminator = Terminator::Jump(exit);
                    break;
                }
                (Enclosing::ForEach { source, cursor, .. }, _) => self.end_each(source, cursor),
                (Enclosing::With { subject }, _) => self.code.effect(Op::Clear(subject), []),
                (Enclosing::Do { .. } | Enclosing::For { .. }, _) => {}
            }
        }
        self.code.terminate(terminator);
        let unreachable = self.code.new_block();
        self.code.enter(unreachable);
    }
}
