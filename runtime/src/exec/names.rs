//! Operations on names whose meaning is only known when they run.
//!
//! A name means, in order: what `Execute` has declared in the activation, a global, a built-in, or a member of one of
//! the host's global objects.

use std::rc::Rc;

use vbsc_frontend::builtins::{Builtin, Special, constant};
use vbsc_frontend::ir::{LateKind, Purpose, SCRIPT_OBJECT};

use super::index;
use crate::script::{Activation, CellKey, Class, DebugObject, Definition, NameCell, Reference};
use crate::{
    Access, Arg, Args, Engine, Error, ErrorCode, Name, Object, RegExp, Result, Tag, Value, Variable, builtins, memory,
};

/// The operands of `Locate`.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub name: &'a Name,
    pub purpose: Purpose,
    /// The procedure's implicit variable of this name.
    pub implicit: Option<&'a Variable>,
    /// Whether the text has `Option Explicit`.
    pub explicit: bool,
}

#[inline(always)]
fn bound<'a>(engine: &'a Engine, activation: Option<&'a Activation>, name: &Name) -> Option<&'a NameCell> {
    match activation {
        Some(activation) if activation.is_extended() => activation.declared(name).or(engine.globals.bound(name)),
        _ => engine.globals.bound(name),
    }
}

/// Whether a script or the host has given the name a meaning, which hides a built-in's.
#[inline]
pub fn is_bound(engine: &Engine, activation: Option<&Activation>, name: &Name) -> bool {
    bound(engine, activation, name).is_some()
}

fn fail<T>(code: ErrorCode, name: &Name) -> Result<T> {
    Err(Error::new(code).naming(Some(name)))
}

/// What a name that no script has bound means, if that is something to call.
fn provided(engine: &Engine, name: &Name) -> Option<Reference> {
    let member = || engine.globals.owner_of(name).map(|owner| Reference::Member(owner, name.clone()));
    name.builtin().map(Reference::Builtin).or_else(member)
}

fn call_provided(engine: &Engine, reference: &Reference, args: Args<'_>) -> Result<Value> {
    match reference {
        Reference::Procedure(callable) => callable.call(engine, args),
        Reference::Builtin(builtin) => builtins::call(engine, *builtin, args),
        Reference::Member(owner, name) => owner.invoke(engine, Some(name), Access::Get, args),
    }
}

/// `Locate`. The holder must be Empty. The result is valid for as long as the activation lasts and the holder keeps
/// what this puts in it, and may be the holder itself.
#[inline]
pub fn locate(
    engine: &Engine,
    activation: Option<&Activation>,
    lookup: Lookup<'_>,
    holder: &Variable,
) -> Result<*const Variable> {
    let lookup = Lookup { implicit: lookup.implicit.or_else(|| activation?.implicit(lookup.name)), ..lookup };
    if let Some(implicit) = lookup.implicit.filter(|implicit| implicit.tag() != Tag::Empty) {
        return Ok(implicit);
    }
    match bound(engine, activation, lookup.name) {
        Some(cell) if cell.key() == CellKey::VARIABLE => Ok(&cell.variable),
        cell => locate_otherwise(engine, activation, lookup, cell, holder),
    }
}

#[inline(never)]
fn locate_otherwise(
    engine: &Engine,
    activation: Option<&Activation>,
    Lookup { name, purpose, implicit, explicit }: Lookup<'_>,
    cell: Option<&NameCell>,
    holder: &Variable,
) -> Result<*const Variable> {
    let hold = |value| {
        holder.replace(value);
        Ok(std::ptr::from_ref(holder))
    };
    if let Some(cell) = cell {
        return match (purpose, cell.definition().as_deref()) {
            (Purpose::Target, _) => fail(ErrorCode::ILLEGAL_ASSIGNMENT, name),
            (_, None) => hold(cell.variable.copy()?),
            (Purpose::Value, Some(Definition::Procedure { callable, .. })) => hold(callable.call(engine, &[])?),
            (_, Some(definition)) => match definition.reference() {
                Some(reference) => hold(reference.into()),
                None if purpose == Purpose::Callee => Ok(holder),
                None => fail(ErrorCode::TYPE_MISMATCH, name),
            },
        };
    }
    match (provided(engine, name), constant(name.as_str()), purpose) {
        (Some(_), _, Purpose::Target) | (_, Some(_), Purpose::Target) => fail(ErrorCode::ILLEGAL_ASSIGNMENT, name),
        (_, Some(constant), _) => hold(engine.constant(&constant)?),
        (Some(reference), _, Purpose::Value) => hold(call_provided(engine, &reference, &[])?),
        (Some(reference), _, Purpose::Callee) => hold(Object::new(reference).into()),
        (None, None, Purpose::Value) if name.as_str() == SCRIPT_OBJECT => hold(engine.script.clone().into()),
        (None, None, Purpose::Callee) if name.as_str().eq_ignore_ascii_case(Special::Debug.name()) => {
            hold(Object::new(DebugObject).into())
        }
        (None, None, _) => match implicit {
            _ if explicit => fail(ErrorCode::VARIABLE_UNDEFINED, name),
            Some(implicit) => Ok(implicit),
            None if purpose == Purpose::Callee => Ok(holder),
            None => Ok(engine.declare_implicitly(activation, name)),
        },
    }
}

/// `Call`.
#[inline(always)]
pub fn call(
    engine: &Engine,
    activation: Option<&Activation>,
    name: &Name,
    explicit: bool,
    args: Args<'_>,
) -> Result<Value> {
    let cell = bound(engine, activation, name);
    match cell.and_then(NameCell::definition).as_deref() {
        Some(Definition::Procedure { callable, .. }) => callable.call(engine, args),
        Some(Definition::Class(_)) => fail(ErrorCode::TYPE_MISMATCH, name),
        None => call_otherwise(engine, activation, name, cell, explicit, args),
    }
}

#[inline(never)]
fn call_otherwise(
    engine: &Engine,
    activation: Option<&Activation>,
    name: &Name,
    cell: Option<&NameCell>,
    explicit: bool,
    args: Args<'_>,
) -> Result<Value> {
    let implicit = activation.and_then(|activation| activation.implicit(name));
    if let Some(variable) = implicit.filter(|it| it.tag() != Tag::Empty).or(cell.map(|cell| &cell.variable)) {
        return index(engine, Arg::variable(variable), args, Some(name));
    }
    engine.check_stack()?;
    match provided(engine, name) {
        Some(reference) => call_provided(engine, &reference, args),
        None if explicit && constant(name.as_str()).is_none() => fail(ErrorCode::VARIABLE_UNDEFINED, name),
        None => fail(ErrorCode::TYPE_MISMATCH, name),
    }
}

/// `Builtin`, in an open module.
#[inline]
pub fn builtin(
    engine: &Engine,
    activation: Option<&Activation>,
    builtin: Builtin,
    name: &Name,
    args: Args<'_>,
) -> Result<Value> {
    match bound(engine, activation, name) {
        None => builtins::call(engine, builtin, args),
        Some(cell) if args.is_empty() && cell.definition().is_none() => cell.variable.copy(),
        Some(_) => call(engine, activation, name, false, args),
    }
}

/// `Late`.
#[inline]
pub fn late(engine: &Engine, activation: Option<&Activation>, kind: LateKind, text: Arg<'_>) -> Result<Value> {
    engine.late.run(engine, activation, kind, text.hold())
}

/// The class that has this name just now.
#[inline]
pub fn class(engine: &Engine, activation: Option<&Activation>, name: &Name) -> Result<Rc<Class>> {
    let Some(cell) = bound(engine, activation, name) else { return fail(ErrorCode::CLASS_NOT_DEFINED, name) };
    match cell.definition().as_deref() {
        Some(Definition::Class(class)) => Ok(class.clone()),
        _ => fail(ErrorCode::CLASS_NOT_DEFINED, name),
    }
}

/// `New`.
#[inline]
pub fn new(engine: &Engine, activation: Option<&Activation>, name: &Name) -> Result<Value> {
    class(engine, activation, name)?.construct(engine).map(Value::from)
}

/// `NewRegExp`.
pub fn new_regexp(engine: &Engine) -> Result<Value> {
    memory::check().map(|()| RegExp::create(engine).into())
}
