//! Works out which script class a variable holds, and so what its members mean.
//!
//! The order of statements is ignored: a variable has a class if that is the only class ever `Set` into it.

use std::collections::{HashMap, HashSet};

use vbsc_frontend::builtins::Special;
use vbsc_frontend::resolve::{Key, ScopeId, ScopeKind, SymbolKind};
use vbsc_frontend::syntax::ast::{Class, Visibility};

use super::{Declaration, Meaning, Model, Role, TOP_LEVEL, Use, Value, late};

/// How many assignments a class is followed through.
const ROUNDS: usize = 4;

/// An object of a script class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Instance {
    pub text: usize,
    pub members: ScopeId,
    /// No other object can be there. An editor can use a likely class, but a warning cannot.
    pub is_certain: bool,
}

impl<'a> Model<'a> {
    pub(super) fn bind_members(&mut self) {
        let late_scopes =
            self.uses.iter().filter(|used| late::runs_late_text(used)).map(|used| (used.text, used.scope));
        let late_scopes: HashSet<_> = late_scopes.collect();
        for round in 0..=ROUNDS {
            for index in 0..self.uses.len() {
                let used @ &Use { owner: Some(owner), name, .. } = &self.uses[index] else { continue };
                let object = self.instance(owner, used);
                let member = object.and_then(|object| self.member(object, &name.text));
                self.uses[index].object = object;
                self.uses[index].meaning = member.map_or(Meaning::Unknown, Meaning::Declared);
            }
            let holdings = if round < ROUNDS { self.find_holdings(&late_scopes) } else { break };
            if holdings == self.holdings {
                break;
            }
            self.holdings = holdings;
        }
    }

    fn find_holdings(&self, late_scopes: &HashSet<(usize, ScopeId)>) -> HashMap<Meaning, Instance> {
        let mut holdings = HashMap::<_, Instance>::new();
        let (mut doubted, mut doubted_members) = (HashSet::new(), HashSet::new());
        for used in self.uses.iter().filter(|used| used.args.is_none()) {
            let stored = match used.role {
                Role::Assigned { value: Value::Nothing, .. } => continue,
                Role::Assigned { set, value } => self.instance(value, used).filter(|_| set),
                Role::Passed => None,
                _ => continue,
            };
            let place = self.canonical(used.meaning);
            match stored {
                _ if place == Meaning::Unknown => _ = doubted_members.insert(Key(&used.name.text)),
                Some(instance) if *holdings.entry(place).or_insert(instance) == instance => {}
                // Passing a function's result cannot change it.
                None if used.role == Role::Passed && self.callee(used.meaning).is_some() => {}
                _ => _ = doubted.insert(place),
            }
        }
        for (place, instance) in &mut holdings {
            let is_reachable = match *place {
                Meaning::Declared(declaration) => match self.kind(declaration) {
                    SymbolKind::Parameter(_) => true,
                    SymbolKind::Field(field) => {
                        self.is_open || doubted_members.contains(&Key(&field.variable.name.text))
                    }
                    SymbolKind::Variable(_) if self.scope(declaration) != TOP_LEVEL => {
                        late_scopes.contains(&(declaration.text, self.scope(declaration)))
                    }
                    _ => self.is_open,
                },
                _ => self.is_open,
            };
            instance.is_certain &= !is_reachable && !doubted.contains(place);
        }
        holdings
    }

    /// The object that `value` is, in the statement of `context`.
    pub fn instance(&self, value: Value, context: &Use) -> Option<Instance> {
        let used = match value {
            Value::Of(index) => &self.uses[index],
            Value::Me => {
                let members = self.class_around(context.text, context.scope)?;
                return Some(Instance { text: context.text, members, is_certain: true });
            }
            Value::Nothing | Value::Other => return None,
        };
        if let Meaning::Declared(declaration) = used.meaning
            && let SymbolKind::Class(class, members) = self.kind(declaration)
        {
            // `New RegExp` always makes the built-in one.
            return (!class.name.is(Special::RegExp.name())).then_some(Instance {
                text: declaration.text,
                members,
                is_certain: true,
            });
        }
        let arguments = used.args.map_or(0, <[_]>::len);
        let is_whole =
            self.callee(used.meaning).map_or(used.args.is_none(), |(it, ..)| it.parameters.len() == arguments);
        let held = *self.holdings.get(&self.canonical(used.meaning)).filter(|_| is_whole)?;
        Some(Instance { is_certain: held.is_certain && used.is_sure(), ..held })
    }

    fn member(&self, instance: Instance, name: &str) -> Option<Declaration> {
        let symbol = self.texts[instance.text].resolution.scopes[instance.members].declared(name)?;
        Some(Declaration { text: instance.text, symbol })
    }

    pub fn class(&self, instance: Instance) -> Option<&'a Class> {
        match self.texts[instance.text].resolution.scopes[instance.members].kind {
            ScopeKind::Class(class) => Some(class),
            _ => None,
        }
    }

    /// The members that can follow a dot.
    pub fn public_members(&self, instance: Instance) -> impl Iterator<Item = Declaration> {
        self.declared_in(instance.text, instance.members).filter(|&member| match self.kind(member) {
            SymbolKind::Field(field) => field.visibility == Visibility::Public,
            SymbolKind::Procedure(procedure, _) => procedure.visibility == Visibility::Public,
            _ => false,
        })
    }
}
