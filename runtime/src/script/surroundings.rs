//! Answers lowering's questions about the names around late text.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use vbsc_frontend::ir::{Member, Place, Procedure, ProcedureKind, Scope};
use vbsc_frontend::lower::{Caller, ClassMember, Context, Environment, Global};

use super::{Activation, CellKey, Module};
use crate::{Engine, Name, Variable};

/// Allowed for parsing and lowering one level of nesting. A test runs the deepest texts at the end of the stack.
const STACK_PER_NESTING: usize = if cfg!(debug_assertions) { 6 << 10 } else { 3 << 10 };

const USUAL_NAMES: usize = 14;

pub(crate) struct Surroundings<'a> {
    engine: &'a Engine,
    caller: Option<&'a Activation>,
    /// That of the globals before anything was asked.
    pub epoch: u64,
    answers: RefCell<FxHashMap<Name, (Global, Option<Caller>)>>,
}

#[inline]
fn scope(activation: &Activation) -> Option<(&Module, &Procedure, &Scope)> {
    let (module, procedure) = activation.procedure();
    let procedure = &module.outline.procedures[procedure];
    Some((module, procedure, procedure.scope.as_ref()?))
}

/// Where the activation's own text declared a variable of this name.
pub(super) fn caller_place(activation: &Activation, name: &Name) -> Option<Place> {
    let (module, _, scope) = scope(activation)?;
    scope.variables.iter().find(|&&(own, _)| module.names[own] == *name).map(|&(_, place)| place)
}

impl Activation {
    /// The procedure's implicit variable of this name.
    #[inline]
    pub(crate) fn implicit(&self, name: &Name) -> Option<&Variable> {
        let (module, _, scope) = scope(self)?;
        let &(_, local) = scope.implicit.iter().find(|&&(own, _)| module.names[own] == *name)?;
        // SAFETY: the local is from this procedure's scope.
        Some(unsafe { self.variable(Place::Local(local)) })
    }
}

impl<'a> Surroundings<'a> {
    pub fn new(engine: &'a Engine, caller: Option<&'a Activation>) -> Surroundings<'a> {
        Surroundings { engine, caller, epoch: engine.globals.epoch(), answers: RefCell::default() }
    }

    pub fn global_meaning(&self, name: &Name) -> Global {
        match self.engine.globals.bound(name) {
            Some(cell) if cell.key() == CellKey::VARIABLE => Global::Variable,
            Some(_) => Global::Bound,
            None if self.engine.globals.owner_of(name).is_some() => Global::HostMember,
            None => Global::Unknown,
        }
    }

    pub fn caller_meaning(&self, name: &Name) -> Option<Caller> {
        let activation = self.caller?;
        let (module, procedure, scope) = scope(activation)?;
        if caller_place(activation, name).is_some() {
            let has_result = matches!(procedure.kind, ProcedureKind::Function | ProcedureKind::Get);
            let is_result = has_result && procedure.name.is_some_and(|own| module.names[own] == *name);
            return Some(if is_result { Caller::Result } else { Caller::Variable });
        }
        if let Some(cell) = activation.declared(name) {
            return Some(if cell.key() == CellKey::VARIABLE { Caller::Variable } else { Caller::Bound });
        }
        let &(_, constant) = scope.constants.iter().find(|&&(own, _)| module.names[own] == *name)?;
        Some(Caller::Constant(module.outline.constants[constant].clone()))
    }

    fn answer(&self, name: &str) -> (Global, Option<Caller>) {
        let mut answers = self.answers.borrow_mut();
        if answers.is_empty() {
            answers.reserve(USUAL_NAMES);
        }
        let entry = answers.entry(self.engine.names.intern(name));
        entry.or_insert_with_key(|name| (self.global_meaning(name), self.caller_meaning(name))).clone()
    }

    /// Everything that was asked and could change.
    pub fn into_answers(self) -> Vec<(Name, Global, Option<Caller>)> {
        self.answers.into_inner().into_iter().map(|(name, (global, caller))| (name, global, caller)).collect()
    }
}

impl Environment for Surroundings<'_> {
    fn global(&self, name: &str) -> Global {
        self.answer(name).0
    }

    fn context(&self) -> Context {
        match self.caller.map(Activation::this) {
            None => Context::Global,
            Some(None) => Context::Procedure,
            Some(Some(_)) => Context::Method,
        }
    }

    fn max_nesting(&self) -> usize {
        self.engine.stack_left() / STACK_PER_NESTING
    }

    fn caller(&self, name: &str) -> Option<Caller> {
        self.answer(name).1
    }

    fn member(&self, name: &str) -> Option<ClassMember> {
        let (module, procedure, _) = scope(self.caller?)?;
        let members = &module.outline.classes[procedure.class?].members;
        let (_, member) = members.iter().find(|&&(own, _)| module.outline.names[own].eq_ignore_ascii_case(name))?;
        Some(match *member {
            Member::Field(field, _) => ClassMember::Field(field),
            Member::Procedures { .. } => ClassMember::Procedure,
        })
    }
}
