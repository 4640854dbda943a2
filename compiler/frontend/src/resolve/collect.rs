//! The walk that finds every declaration and use. Uses are bound afterwards, which is what hoists declarations.

use super::{Free, Key, NameMap, Resolution, Scope, ScopeId, ScopeKind, Symbol, SymbolKind, Usage};
use crate::syntax::ast::{self, Argument, Expr, ExprKind, Name, ProcedureKind, Stmt, StmtKind};

pub(super) fn resolve<'a>(walk: impl FnOnce(&mut Collector<'a>)) -> Resolution<'a> {
    let mut found = Resolution::default();
    let scope = found.scopes.push(new_scope(ScopeKind::TopLevel, None));
    let mut collector = Collector { found, scope, references: Vec::new() };
    walk(&mut collector);
    bind(collector.found, collector.references)
}

fn new_scope(kind: ScopeKind, parent: Option<ScopeId>) -> Scope {
    let (declared, free_index) = (NameMap::default(), NameMap::default());
    Scope { kind, parent, symbols: Vec::new(), free: Vec::new(), resumes: false, declared, free_index }
}

/// A use of a name, other than after a dot.
struct Reference<'a> {
    name: &'a Name,
    scope: ScopeId,
    usage: Usage,
}

fn bind<'a>(mut found: Resolution<'a>, references: Vec<Reference<'a>>) -> Resolution<'a> {
    for Reference { name, scope, usage } in references {
        if found.lookup(scope, &name.text, usage).is_none() {
            let Scope { free, free_index, .. } = &mut found.scopes[scope];
            let position = *free_index.entry(Key(&name.text)).or_insert_with(|| {
                free.push(Free { first_use: name, usage });
                free.len() - 1
            });
            free[position].usage |= usage;
        }
    }
    found
}

pub(super) struct Collector<'a> {
    found: Resolution<'a>,
    scope: ScopeId,
    references: Vec<Reference<'a>>,
}

impl<'a> Collector<'a> {
    pub(super) fn block(&mut self, block: &'a [Stmt]) {
        for statement in block {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match &statement.kind {
            StmtKind::Dim { variables, .. } => {
                for variable in variables {
                    self.declare(&variable.name, SymbolKind::Variable(variable));
                }
            }
            StmtKind::Const { constants, .. } => {
                for constant in constants {
                    self.declare(&constant.name, SymbolKind::Constant(&constant.value));
                }
            }
            StmtKind::ReDim { arrays, .. } => {
                for array in arrays {
                    self.refer(&array.name, Usage::RESIZED);
                    array.bounds.iter().for_each(|bound| self.expression(bound));
                }
            }
            StmtKind::Assign { target, value, .. } => {
                self.target(target, Usage::ASSIGNED);
                self.expression(value);
            }
            StmtKind::Call { callee, args, .. } => self.application(callee, args),
            StmtKind::If { branches, otherwise } => {
                for branch in branches {
                    self.expression(&branch.condition);
                    self.block(&branch.body);
                }
                self.block(otherwise.as_deref().unwrap_or_default());
            }
            StmtKind::Select { selector, cases, otherwise } => {
                self.expression(selector);
                for case in cases {
                    case.values.iter().for_each(|value| self.expression(value));
                    self.block(&case.body);
                }
                self.block(otherwise.as_deref().unwrap_or_default());
            }
            StmtKind::For(counted) => {
                self.refer(&counted.counter, Usage::ASSIGNED | Usage::LOOPED);
                for bound in [&counted.start, &counted.limit].into_iter().chain(&counted.step) {
                    self.expression(bound);
                }
                self.block(&counted.body);
            }
            StmtKind::ForEach(each) => {
                self.refer(&each.variable, Usage::ASSIGNED | Usage::LOOPED);
                self.expression(&each.collection);
                self.block(&each.body);
            }
            StmtKind::Do { test, body } => {
                test.iter().filter(|test| !test.at_end).for_each(|test| self.expression(&test.condition));
                self.block(body);
                test.iter().filter(|test| test.at_end).for_each(|test| self.expression(&test.condition));
            }
            StmtKind::While { condition: head, body } | StmtKind::With { subject: head, body } => {
                self.expression(head);
                self.block(body);
            }
            StmtKind::OnErrorResumeNext => self.found.scopes[self.scope].resumes = true,
            StmtKind::Exit(_) | StmtKind::OnErrorGoToZero | StmtKind::Stop => {}
            StmtKind::Procedure(procedure) => self.procedure(procedure),
            StmtKind::Class(class) => self.class(class),
        }
    }

    fn procedure(&mut self, procedure: &'a ast::Procedure) {
        let inner = self.found.scopes.push(new_scope(ScopeKind::Procedure(procedure), Some(self.scope)));
        self.declare(&procedure.name, SymbolKind::Procedure(procedure, inner));
        let outer = std::mem::replace(&mut self.scope, inner);
        for parameter in &procedure.parameters {
            self.declare(&parameter.name, SymbolKind::Parameter(parameter));
        }
        if matches!(procedure.kind, ProcedureKind::Function | ProcedureKind::PropertyGet) {
            self.declare(&procedure.name, SymbolKind::Result);
        }
        self.block(&procedure.body);
        self.scope = outer;
    }

    fn class(&mut self, class: &'a ast::Class) {
        let inner = self.found.scopes.push(new_scope(ScopeKind::Class(class), Some(self.scope)));
        self.declare(&class.name, SymbolKind::Class(class, inner));
        let outer = std::mem::replace(&mut self.scope, inner);
        for field in &class.fields {
            self.declare(&field.variable.name, SymbolKind::Field(field));
        }
        class.procedures.iter().for_each(|procedure| self.procedure(procedure));
        self.scope = outer;
    }

    pub(super) fn expression(&mut self, expression: &'a Expr) {
        match &expression.kind {
            ExprKind::Literal(_) | ExprKind::Invalid => {}
            ExprKind::Me => {
                let is_class = |scope| matches!(self.found.scopes[scope].kind, ScopeKind::Class(_));
                let is_in_class = self.found.enclosing(self.scope).any(is_class);
                self.found.has_me_outside_class |= !is_in_class;
            }
            ExprKind::Name(name) => self.refer(name, Usage::READ),
            ExprKind::New(name) => self.refer(name, Usage::INSTANTIATED),
            ExprKind::Paren(operand) | ExprKind::Unary { operand, .. } => self.expression(operand),
            ExprKind::Member { object, .. } => object.iter().for_each(|object| self.expression(object)),
            ExprKind::Index { target, args } => self.application(target, args),
            ExprKind::Chain { first, rest } => {
                self.expression(first);
                rest.iter().for_each(|operation| self.expression(&operation.operand));
            }
        }
    }

    fn target(&mut self, target: &'a Expr, usage: Usage) {
        match &target.kind {
            ExprKind::Name(name) => self.refer(name, usage),
            ExprKind::Index { target, args } if usage == Usage::ASSIGNED => {
                self.target(target, Usage::ELEMENT_ASSIGNED);
                self.arguments(args);
            }
            _ => self.expression(target),
        }
    }

    fn application(&mut self, callee: &'a Expr, args: &'a [Argument]) {
        match &callee.as_callee().kind {
            ExprKind::Name(name) => self.refer(name, Usage::APPLIED),
            _ => self.expression(callee),
        }
        self.arguments(args);
    }

    fn arguments(&mut self, args: &'a [Argument]) {
        for argument in args {
            match argument {
                Argument::Value(Expr { kind: ExprKind::Name(name), .. }) => self.refer(name, Usage::PASSED),
                Argument::Value(value) => self.expression(value),
                Argument::Omitted(_) => {}
            }
        }
    }

    fn refer(&mut self, name: &'a Name, usage: Usage) {
        self.references.push(Reference { name, scope: self.scope, usage });
    }

    fn declare(&mut self, name: &'a Name, kind: SymbolKind<'a>) {
        let symbol = self.found.symbols.push(Symbol { name, kind, scope: self.scope });
        let scope = &mut self.found.scopes[self.scope];
        scope.symbols.push(symbol);
        let serving = scope.declared.entry(Key(&name.text)).or_insert(symbol);
        if matches!((scope.kind, kind), (ScopeKind::TopLevel, SymbolKind::Procedure(..))) {
            *serving = symbol;
        }
    }
}
