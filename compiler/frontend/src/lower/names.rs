//! What a name means in the procedure that is being lowered.
//!
//! The order is: the procedure, its class, the text's top level, the caller of late text, the other units, the engine's
//! globals, the built-ins. What is left is an implicit variable, or is looked up when it is used.

use super::environment::{Caller, ClassMember, Context, Global};
use super::module::Text;
use super::procedure::Lowering;
use crate::builtins::{self, Builtin, Special};
use crate::ir::{ConstId, Constant, LateKind, Local, NameId, Op, Place, Purpose, UnitId};
use crate::resolve::{Key, NameMap, Resolution, ScopeId, SymbolId, SymbolKind, Usage};
use crate::syntax::ast::{self, Name};

#[derive(Clone, Copy)]
pub(super) enum Binding<'a> {
    Variable {
        place: Place,
        /// Declared with bounds, so that it almost surely holds an array.
        is_array: bool,
    },
    Constant(ConstId),
    /// A global procedure, with its declaration if nothing can replace it.
    Procedure(Option<&'a ast::Procedure>),
    /// A method or property of the procedure's own class: the class's scope, or `None` in late text.
    Method(Option<ScopeId>),
    Intrinsic(Intrinsic),
    /// Whatever it turns out to be when it is used.
    Unresolved(Unresolved),
}

/// A predefined name that is not a constant.
#[derive(Clone, Copy)]
pub(super) enum Intrinsic {
    Builtin(Builtin),
    Late(LateKind),
    Erase,
}

#[derive(Clone, Copy)]
pub(super) struct Unresolved {
    /// The procedure's own variable, if nothing else turns out to have the name.
    pub implicit: Option<Local>,
    pub explicit: bool,
}

/// The meanings that were made up for a procedure as it needed them.
pub(super) struct Bindings<'a> {
    free: NameMap<'a, Binding<'a>>,
    captures: NameMap<'a, Place>,
    pub implicit: Vec<(NameId, Local)>,
}

impl Bindings<'_> {
    /// With room for that many free names.
    pub fn with_capacity(free: usize) -> Self {
        let free = NameMap::with_capacity_and_hasher(free, rustc_hash::FxBuildHasher);
        Bindings { free, captures: NameMap::default(), implicit: Vec::new() }
    }
}

impl Unresolved {
    pub fn locate(self, name: NameId, purpose: Purpose) -> Op {
        Op::Locate { name, purpose, implicit: self.implicit, explicit: self.explicit }
    }
}

impl Binding<'_> {
    fn variable(place: Place) -> Self {
        Binding::Variable { place, is_array: false }
    }
}

pub(super) fn is_predefined(name: &str) -> bool {
    intrinsic(name).is_some() || predefined_constant(name).is_some()
}

fn intrinsic(name: &str) -> Option<Intrinsic> {
    match Special::named(name) {
        Some(Special::Eval) => Some(Intrinsic::Late(LateKind::Eval)),
        Some(Special::Execute) => Some(Intrinsic::Late(LateKind::Execute)),
        Some(Special::ExecuteGlobal) => Some(Intrinsic::Late(LateKind::ExecuteGlobal)),
        Some(Special::Erase) => Some(Intrinsic::Erase),
        Some(Special::Debug | Special::Err | Special::RegExp) => None,
        None => Builtin::named(name).map(Intrinsic::Builtin),
    }
}

fn predefined_constant(name: &str) -> Option<Constant> {
    if name.eq_ignore_ascii_case(Special::Err.name()) { Some(Constant::Err) } else { builtins::constant(name) }
}

impl<'a> Lowering<'a, '_> {
    pub fn binding(&mut self, name: &'a Name, usage: Usage) -> Binding<'a> {
        if let Some(symbol) = self.text.resolution.lookup(self.scope, &name.text, usage)
            && let Some(binding) = self.declared(name, symbol)
        {
            return binding;
        }
        if self.is_late_in_procedure()
            && let Some(binding) = self.in_caller(name, usage)
        {
            return binding;
        }
        if let Some(&binding) = self.bindings.free.get(&Key(&name.text)) {
            return binding;
        }
        let binding = self.free(name);
        self.bindings.free.insert(Key(&name.text), binding);
        binding
    }

    /// Whether this unit or the main one declares the name at top level.
    pub fn is_surely_declared(&self, name: &Name) -> bool {
        let declares = |text: &Text| text.resolution.scopes[Resolution::TOP_LEVEL].declared(&name.text).is_some();
        declares(self.text) || declares(&self.layout.texts[UnitId::MAIN])
    }

    pub fn me(&self) -> Local {
        self.code.body.me.expect("code that names a member runs in a class")
    }

    /// Whether this is the top-level code of late text that a procedure runs.
    fn is_late_in_procedure(&self) -> bool {
        self.scope == Resolution::TOP_LEVEL && self.layout.runs_in_procedure()
    }

    fn declared(&mut self, name: &'a Name, id: SymbolId) -> Option<Binding<'a>> {
        let symbol = self.text.resolution.symbols[id];
        let is_global = symbol.scope == Resolution::TOP_LEVEL;
        Some(match symbol.kind {
            SymbolKind::Constant(literal) => Binding::Constant(self.tables.literal(literal)),
            SymbolKind::Variable(variable) if is_global => {
                let is_array = variable.bounds.is_some();
                if self.is_late_in_procedure() {
                    Binding::Variable { place: self.capture(name), is_array }
                } else if self.layout.runs_in_procedure() {
                    // It belongs to the call that ran this text, and there are no closures.
                    return None;
                } else {
                    self.global_variable(name, is_array)
                }
            }
            SymbolKind::Variable(variable) => {
                Binding::Variable { place: self.places[&id], is_array: variable.bounds.is_some() }
            }
            SymbolKind::Parameter(_) | SymbolKind::Result => Binding::variable(self.places[&id]),
            SymbolKind::Field(field) => Binding::Variable {
                place: Place::Field(self.me(), self.text.fields[id].expect("fields are numbered")),
                is_array: field.variable.bounds.is_some(),
            },
            SymbolKind::Procedure(procedure, _) if is_global => {
                Binding::Procedure((!self.layout.is_open).then_some(procedure))
            }
            SymbolKind::Procedure(..) => Binding::Method(Some(symbol.scope)),
            SymbolKind::Class(..) => self.elsewhere(),
        })
    }

    fn in_caller(&mut self, name: &'a Name, usage: Usage) -> Option<Binding<'a>> {
        let environment = self.layout.environment;
        match environment.caller(&name.text) {
            Some(Caller::Result) if usage == Usage::APPLIED => {}
            Some(Caller::Variable | Caller::Result) => return Some(Binding::variable(self.capture(name))),
            Some(Caller::Constant(constant)) => return Some(Binding::Constant(self.tables.constant(constant))),
            Some(Caller::Bound) => return Some(self.elsewhere()),
            None => {}
        }
        if self.layout.context != Context::Method {
            return None;
        }
        Some(match environment.member(&name.text)? {
            ClassMember::Field(field) => Binding::variable(Place::Field(self.me(), field)),
            ClassMember::Procedure => Binding::Method(None),
        })
    }

    fn capture(&mut self, name: &'a Name) -> Place {
        let (refs, tables) = (&mut self.code.body.refs, &mut *self.tables);
        *self.bindings.captures.entry(Key(&name.text)).or_insert_with(|| Place::Ref(refs.push(tables.name(&name.text))))
    }

    fn free(&mut self, name: &'a Name) -> Binding<'a> {
        let spelling = name.text.as_str();
        let own = self.text.resolution.scopes[self.scope].free(spelling);
        let usage = own.map_or(Usage::all() - Usage::RESIZED, |free| free.usage);
        if self.text.implicit.contains_key(&Key(spelling)) {
            return self.global_variable(name, false);
        }
        if !self.layout.runs_in_procedure() {
            if let Some(binding) = self.in_main_unit(name, &self.layout.texts[UnitId::MAIN]) {
                return binding;
            }
            match self.layout.declared.get(&Key(spelling)) {
                Some(true) if !usage.intersects(Usage::ASSIGNED | Usage::RESIZED) => return Binding::Procedure(None),
                Some(_) => return self.undeclared(name, usage),
                None => {}
            }
        }
        let global = self.layout.environment.global(spelling);
        match global {
            Global::Variable => return self.global_variable(name, false),
            Global::Bound => return self.elsewhere(),
            Global::HostMember | Global::Unknown => {}
        }
        if self.scope != Resolution::TOP_LEVEL
            && !self.text.is_explicit()
            && self.text.resolution.loops_with_builtin(self.scope, spelling)
        {
            let name = self.name(name);
            return Binding::variable(Place::Local(self.code.body.locals.push(Some(name))));
        }
        if !usage.contains(Usage::RESIZED) {
            if let Some(constant) = predefined_constant(spelling) {
                return Binding::Constant(self.tables.constant(constant));
            }
            match intrinsic(spelling) {
                // Without the arguments that it needs, it is more likely a variable that `Execute` declares.
                Some(Intrinsic::Builtin(builtin))
                    if self.executes && *builtin.arity().start() > 0 && usage != Usage::APPLIED =>
                {
                    return self.elsewhere();
                }
                Some(intrinsic) => return Binding::Intrinsic(intrinsic),
                None => {}
            }
        }
        if global == Global::HostMember { self.elsewhere() } else { self.undeclared(name, usage) }
    }

    /// The main unit's variables and constants exist before any other unit runs.
    fn in_main_unit(&mut self, name: &'a Name, main: &Text<'a>) -> Option<Binding<'a>> {
        if main.implicit.contains_key(&Key(&name.text)) {
            return Some(self.global_variable(name, false));
        }
        let symbol = main.resolution.lookup(Resolution::TOP_LEVEL, &name.text, Usage::READ)?;
        match main.resolution.symbols[symbol].kind {
            SymbolKind::Variable(variable) => Some(self.global_variable(name, variable.bounds.is_some())),
            SymbolKind::Constant(literal) => Some(Binding::Constant(self.tables.literal(literal))),
            _ => None,
        }
    }

    fn global_variable(&mut self, name: &'a Name, is_array: bool) -> Binding<'a> {
        if self.executes {
            self.elsewhere()
        } else {
            Binding::Variable { place: Place::Global(self.name(name)), is_array }
        }
    }

    /// For a name that belongs outside the procedure.
    pub fn elsewhere(&self) -> Binding<'a> {
        Binding::Unresolved(Unresolved { implicit: None, explicit: self.text.is_explicit() })
    }

    /// For a name that may not exist at all.
    fn undeclared(&mut self, name: &'a Name, usage: Usage) -> Binding<'a> {
        let explicit = self.text.is_explicit() && !usage.contains(Usage::RESIZED);
        let stands_alone = usage.intersects(Usage::READ | Usage::PASSED | Usage::ASSIGNED | Usage::RESIZED);
        if explicit || !stands_alone || self.scope == Resolution::TOP_LEVEL {
            return Binding::Unresolved(Unresolved { implicit: None, explicit });
        }
        let name = self.name(name);
        let local = self.code.body.locals.push(Some(name));
        if !self.layout.is_open && usage.intersects(Usage::PASSED | Usage::ASSIGNED | Usage::RESIZED) {
            return Binding::variable(Place::Local(local));
        }
        self.bindings.implicit.push((name, local));
        Binding::Unresolved(Unresolved { implicit: Some(local), explicit })
    }
}
