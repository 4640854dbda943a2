//! Scopes, hoisting, and what each name in one text refers to.
//!
//! A name is looked up in its procedure, then its class, then the top level. One that none of them declares is *free*:
//! it may be a built-in, a host's object, something that other text declares, or an implicit variable, and this module
//! does not decide which. Any tree is accepted, also one with errors.

mod collect;
mod key;

use cranelift_entity::{PrimaryMap, entity_impl};

pub use key::{Key, NameMap};

use crate::builtins::Builtin;
use crate::source::Span;
use crate::syntax::ast::{self, Name};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(u32);
entity_impl!(ScopeId, "scope");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(u32);
entity_impl!(SymbolId, "symbol");

#[derive(Debug, Default)]
pub struct Resolution<'a> {
    /// In source order, so a class comes just before its procedures.
    pub scopes: PrimaryMap<ScopeId, Scope<'a>>,
    pub symbols: PrimaryMap<SymbolId, Symbol<'a>>,
    /// Such a `Me` is the script itself, through which any global can be reached by name.
    pub has_me_outside_class: bool,
}

#[derive(Debug)]
pub struct Scope<'a> {
    pub kind: ScopeKind<'a>,
    pub parent: Option<ScopeId>,
    /// What the scope declares, in source order. That includes a procedure that a later one replaces, and each accessor
    /// of a property.
    pub symbols: Vec<SymbolId>,
    /// The free names that the scope's own code uses, in order of first use.
    pub free: Vec<Free<'a>>,
    /// Whether the scope's own code has `On Error Resume Next`.
    pub resumes: bool,
    declared: NameMap<'a, SymbolId>,
    free_index: NameMap<'a, usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum ScopeKind<'a> {
    TopLevel,
    Class(&'a ast::Class),
    Procedure(&'a ast::Procedure),
}

#[derive(Clone, Copy, Debug)]
pub struct Symbol<'a> {
    /// The name in the declaration.
    pub name: &'a Name,
    pub kind: SymbolKind<'a>,
    pub scope: ScopeId,
}

#[derive(Clone, Copy, Debug)]
pub enum SymbolKind<'a> {
    Variable(&'a ast::Variable),
    Constant(&'a ast::Literal),
    Parameter(&'a ast::Parameter),
    /// A function's own name, inside it.
    Result,
    Field(&'a ast::Field),
    /// With the scope of its body.
    Procedure(&'a ast::Procedure, ScopeId),
    /// With the scope of its members.
    Class(&'a ast::Class, ScopeId),
}

#[derive(Clone, Copy, Debug)]
pub struct Free<'a> {
    pub first_use: &'a Name,
    /// All the ways in which the scope uses it.
    pub usage: Usage,
}

bitflags::bitflags! {
    /// What is done with a name.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Usage: u8 {
        /// Stands alone in an expression.
        const READ = 1;
        /// Is a whole argument, so the callee may write it.
        const PASSED = 1 << 1;
        /// Is assigned, or is a loop's variable.
        const ASSIGNED = 1 << 2;
        /// Is given to `ReDim`, which declares a name that nothing else does.
        const RESIZED = 1 << 3;
        /// Is called, or has arguments in an expression.
        const APPLIED = 1 << 4;
        /// Has arguments, on the left of an assignment.
        const ELEMENT_ASSIGNED = 1 << 5;
        /// Follows `New`.
        const INSTANTIATED = 1 << 6;
        /// Is a loop's variable.
        const LOOPED = 1 << 7;
    }
}

impl<'a> Resolution<'a> {
    pub const TOP_LEVEL: ScopeId = ScopeId(0);

    pub fn of_program(program: &'a ast::Program) -> Self {
        collect::resolve(|collector| collector.block(&program.body))
    }

    pub fn of_expression(expression: &'a ast::Expr) -> Self {
        collect::resolve(|collector| collector.expression(expression))
    }

    /// The declaration that `name` refers to when `scope` uses it in this way.
    pub fn lookup(&self, scope: ScopeId, name: &str, usage: Usage) -> Option<SymbolId> {
        let innermost = if usage == Usage::INSTANTIATED { Self::TOP_LEVEL } else { scope };
        self.enclosing(innermost)
            .filter_map(|scope| self.scopes[scope].declared(name))
            .find(|&symbol| usage != Usage::APPLIED || !matches!(self.symbols[symbol].kind, SymbolKind::Result))
    }

    /// `scope`, and then each scope around it.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// The innermost scope at a byte offset.
    pub fn scope_at(&self, offset: u32) -> ScopeId {
        let inside = |scope: &Scope| scope.span().is_some_and(|span| span.touches(offset));
        self.scopes.iter().rfind(|(_, scope)| inside(scope)).map_or(Self::TOP_LEVEL, |(id, _)| id)
    }

    /// Whether `scope` makes a variable of a built-in function's name by looping with it, as `For year = 1 To 9` does.
    /// A function that the text also calls keeps its name.
    pub fn loops_with_builtin(&self, scope: ScopeId, name: &str) -> bool {
        let uses = |scope: &Scope, usage| scope.free(name).is_some_and(|free| free.usage.contains(usage));
        uses(&self.scopes[scope], Usage::LOOPED)
            && Builtin::named(name).is_some_and(|builtin| *builtin.arity().start() > 0)
            && !self.scopes.values().any(|scope| uses(scope, Usage::APPLIED))
    }

    /// Whether any scope uses `name` freely.
    pub fn mentions(&self, name: &str) -> bool {
        self.scopes.values().any(|scope| scope.free(name).is_some())
    }
}

impl<'a> Scope<'a> {
    /// What this scope itself declares as `name`: the last of several procedures, and otherwise the first declaration.
    pub fn declared(&self, name: &str) -> Option<SymbolId> {
        self.declared.get(&Key(name)).copied()
    }

    pub fn free(&self, name: &str) -> Option<Free<'a>> {
        self.free_index.get(&Key(name)).map(|&index| self.free[index])
    }

    /// `None` for the top level, which is the whole text.
    pub fn span(&self) -> Option<Span> {
        match self.kind {
            ScopeKind::TopLevel => None,
            ScopeKind::Class(class) => Some(class.span),
            ScopeKind::Procedure(procedure) => Some(procedure.span),
        }
    }
}
