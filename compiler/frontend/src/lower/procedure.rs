//! Lowers one procedure: gives its variables their places, and then lowers its statements.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::environment::Context;
use super::module::{Code, Layout, Text};
use super::names::Bindings;
use super::statement::Enclosing;
use super::tables::Tables;
use crate::builtins::Special;
use crate::ir::{self, Access, Assignment, Constant, Local, NameId, Op, Operand, Passing, Place, Terminator, UnitId};
use crate::resolve::{ScopeId, ScopeKind, SymbolId, SymbolKind};
use crate::source::Span;
use crate::syntax::ast;

/// The state of lowering one body. The sibling modules each add the methods for their part of the language.
pub(super) struct Lowering<'a, 'm> {
    pub layout: &'m Layout<'a>,
    pub text: &'m Text<'a>,
    pub scope: ScopeId,
    pub tables: &'m mut Tables<'a>,
    pub code: Builder,
    /// Where each of the procedure's own variables is.
    pub places: FxHashMap<SymbolId, Place>,
    pub bindings: Bindings<'a>,
    /// Whether `Execute` may give the procedure variables that its text does not declare.
    pub executes: bool,
    /// Whether late text can name the procedure's variables.
    pub is_exposed: bool,
    /// The loops and `With` blocks around the statement in hand, outermost first.
    pub enclosing: Vec<Enclosing>,
}

pub(super) fn lower<'a>(
    layout: &Layout<'a>,
    unit: UnitId,
    scope: ScopeId,
    tables: &mut Tables<'a>,
) -> (ir::Procedure, ir::Body) {
    let text = &layout.texts[unit];
    let own = &text.resolution.scopes[scope];
    let has_variables = own.parent.is_some() || layout.runs_in_procedure();
    let executes = has_variables && own.free(Special::Execute.name()).is_some();
    let mut lowering = Lowering {
        layout,
        text,
        scope,
        tables,
        code: Builder::new(),
        places: FxHashMap::default(),
        bindings: Bindings::with_capacity(own.free.len()),
        executes,
        is_exposed: executes || (has_variables && own.free(Special::Eval.name()).is_some()),
        enclosing: Vec::new(),
    };
    let class = own.parent.and_then(|parent| text.classes[parent]);
    let mut outline = ir::Procedure {
        name: None,
        kind: ir::ProcedureKind::TopLevel,
        unit,
        class,
        parameters: Vec::new(),
        scope: None,
    };
    match own.kind {
        ScopeKind::Procedure(procedure) => lowering.procedure(procedure, &mut outline),
        ScopeKind::TopLevel | ScopeKind::Class(_) => lowering.top_level(),
    }
    lowering.code.terminate(Terminator::Return);
    (outline, lowering.code.finish())
}

/// The use of a member that a procedure of this kind serves.
pub(super) fn access(kind: ast::ProcedureKind) -> Access {
    match kind {
        ast::ProcedureKind::Sub | ast::ProcedureKind::Function | ast::ProcedureKind::PropertyGet => Access::Get,
        ast::ProcedureKind::PropertyLet => Access::Let,
        ast::ProcedureKind::PropertySet => Access::Set,
    }
}

impl<'a> Lowering<'a, '_> {
    fn top_level(&mut self) {
        for _ in self.text.holes {
            self.code.body.refs.push(self.tables.name(""));
        }
        if self.layout.context == Context::Method {
            self.code.body.me = Some(self.code.body.locals.push(None));
        }
        match self.text.code {
            Code::Program(program) => self.statements(&program.body),
            Code::Expression(expression) => {
                let result = self.code.body.locals.push(None);
                self.code.body.result = Some(result);
                self.simple(expression.span, |this| {
                    let value = this.operand(expression);
                    this.code.effect(Op::Store(Place::Local(result), Assignment::Copy), [value]);
                });
            }
        }
    }

    fn procedure(&mut self, procedure: &'a ast::Procedure, outline: &mut ir::Procedure) {
        outline.name = Some(self.name(&procedure.name));
        outline.kind = match procedure.kind {
            ast::ProcedureKind::Sub => ir::ProcedureKind::Sub,
            ast::ProcedureKind::Function => ir::ProcedureKind::Function,
            ast::ProcedureKind::PropertyGet => ir::ProcedureKind::Get,
            ast::ProcedureKind::PropertyLet => ir::ProcedureKind::Let,
            ast::ProcedureKind::PropertySet => ir::ProcedureKind::Set,
        };
        let resolution = &self.text.resolution;
        let mut visible = ir::Scope::default();
        for &id in &resolution.scopes[self.scope].symbols {
            let symbol = resolution.symbols[id];
            let name = self.name(symbol.name);
            let place = match symbol.kind {
                SymbolKind::Constant(literal) => {
                    visible.constants.push((name, self.tables.literal(literal)));
                    continue;
                }
                SymbolKind::Parameter(parameter) if !parameter.by_val => {
                    let reference = self.code.body.refs.push(name);
                    outline.parameters.push(ir::Parameter { name, passing: Passing::ByRef(reference) });
                    Place::Ref(reference)
                }
                kind => {
                    let local = self.code.body.locals.push(Some(name));
                    match kind {
                        SymbolKind::Parameter(_) => {
                            outline.parameters.push(ir::Parameter { name, passing: Passing::ByVal(local) });
                        }
                        SymbolKind::Result => self.code.body.result = Some(local),
                        _ => {}
                    }
                    Place::Local(local)
                }
            };
            self.places.insert(id, place);
            visible.variables.push((name, place));
        }
        // After the variables, so that they are released while the instance is still alive.
        if outline.class.is_some() {
            self.code.body.me = Some(self.code.body.locals.push(None));
        }
        self.allocate_arrays();
        self.statements(&procedure.body);
        if self.is_exposed {
            visible.implicit = std::mem::take(&mut self.bindings.implicit);
            outline.scope = Some(visible);
        }
    }

    /// A procedure's arrays exist from its start, wherever their `Dim` is and however often it is reached.
    fn allocate_arrays(&mut self) {
        let resolution = &self.text.resolution;
        for &id in &resolution.scopes[self.scope].symbols {
            if let SymbolKind::Variable(ast::Variable { name, bounds: Some(bounds) }) = resolution.symbols[id].kind {
                self.simple(name.span, |this| this.dim(this.places[&id], bounds));
            }
        }
    }

    fn statements(&mut self, body: &'a [ast::Stmt]) {
        if self.text.resolution.scopes[self.scope].resumes {
            self.code.resume_flag = Some(self.code.body.locals.push(None));
        }
        self.block(body);
    }

    pub fn name(&mut self, name: &'a ast::Name) -> NameId {
        self.tables.name(&name.text)
    }

    pub fn constant(&mut self, constant: Constant) -> Operand {
        Operand::Const(self.tables.constant(constant))
    }

    pub fn position(&self, span: Span) -> ir::Position {
        self.text.lines.position(span.start)
    }

    /// A nameless local for one statement's own state. Sharing it with another would blur what each is predicted to hold.
    pub fn scratch_local(&mut self) -> Local {
        self.code.body.locals.push(None)
    }
}
