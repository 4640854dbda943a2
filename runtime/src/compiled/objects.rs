//! Entry points for calls and objects.

use std::cell::OnceCell;
use std::rc::Rc;

use vbsc_frontend::ir::{LateKind, ProcId, Visibility};

use super::Context;
use super::context::{Failed, Out, list};
use crate::script::{Activation, Class};
use crate::{Access, Arg, Object, Result, exec};

pub(super) unsafe extern "C" fn call(
    context: &Context,
    result: Out,
    activation: Option<&Activation>,
    name: u32,
    explicit: bool,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let args = unsafe { list(first, count) };
    context.give(result, args, exec::call(&context.engine, activation, context.name(name), explicit, args))
}

pub(super) unsafe extern "C" fn call_procedure(
    context: &Context,
    result: Out,
    procedure: u32,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let operands = unsafe { list(first, count) };
    let (module, procedure) = (&context.module, ProcId::from_u32(procedure));
    let (receiver, args) = operands.split_at(usize::from(module.outline.procedures[procedure].class.is_some()));
    // SAFETY: the receiver of a direct call is in a local that is never written.
    let this = receiver.first().and_then(|receiver| unsafe { receiver.peek() }.as_object());
    context.give(result, operands, module.call(&context.engine, procedure, this, args))
}

pub(super) extern "C" fn late(
    context: &Context,
    result: Out,
    activation: Option<&Activation>,
    kind: LateKind,
    text: Arg<'_>,
) -> Failed {
    context.give(result, &[text], exec::late(&context.engine, activation, kind, text))
}

pub(super) unsafe extern "C" fn member(
    context: &Context,
    result: Out,
    name: u32,
    access: Access,
    reach: Visibility,
    subject: u32,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let operands = unsafe { list(first, count) };
    let (name, subject) = (context.name(name), context.subject(subject));
    context.give(
        result,
        operands,
        exec::member(&context.engine, operands[0], name, access, reach, &operands[1..], subject),
    )
}

pub(super) extern "C" fn require_callable(context: &Context, name: u32, object: Arg<'_>) -> Failed {
    context.done(&[object], exec::require_callable(object, context.name(name)))
}

pub(super) extern "C" fn new(context: &Context, result: Out, activation: Option<&Activation>, name: u32) -> Failed {
    context.give(result, &[], exec::new(&context.engine, activation, context.name(name)))
}

/// `New`, without `Class_Initialize`, of a name that is known to mean the program's class. Null if it fails.
pub(super) extern "C" fn instantiate(context: &Context, class: usize, name: u32) -> Option<Object> {
    let at_once = context.classes.get(class).and_then(OnceCell::get).and_then(Class::instantiate_at_once);
    at_once.or_else(|| instantiate_any(context, class, name))
}

#[inline(never)]
extern "C" fn instantiate_any(context: &Context, class: usize, name: u32) -> Option<Object> {
    let (engine, found) = (&context.engine, &context.classes[class]);
    let class = found.get().map_or_else(|| find_class(context, found, name), Ok);
    class.and_then(|class| class.instantiate(engine)).map_err(|error| engine.set_pending(error)).ok()
}

#[cold]
fn find_class<'a>(context: &Context, found: &'a OnceCell<Rc<Class>>, name: u32) -> Result<&'a Rc<Class>> {
    exec::class(&context.engine, None, context.name(name)).map(|class| found.get_or_init(|| class))
}

pub(super) extern "C" fn new_regexp(context: &Context, result: Out) -> Failed {
    context.give(result, &[], exec::new_regexp(&context.engine))
}
