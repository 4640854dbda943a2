//! Entry points for variables, arrays, frames and errors.

use std::mem::ManuallyDrop;
use std::ptr::NonNull;

use vbsc_frontend::ir::{Assignment, ProcId, Purpose, UnitId};

use super::context::{Failed, Out, list, release_moved};
use super::{Context, unpack_position};
use crate::object::Header;
use crate::script::Activation;
use crate::{Arg, Array, ErrorCode, Object, Result, Str, Tag, Value, Variable, exec, memory};

pub(super) extern "C" fn copy(context: &Context, result: Out, value: Arg<'_>) -> Failed {
    context.give(result, &[value], value.take())
}

pub(super) extern "C" fn release(_: &Context, moved: Arg<'_>) {
    release_moved(&[moved]);
}

pub(super) unsafe extern "C" fn release_parts(tag: Tag, payload: u64) {
    // SAFETY: compiled code gives up a value that it owns.
    drop(unsafe { Value::from_parts(tag, payload) });
}

pub(super) extern "C" fn release_string(text: Str) {
    drop(text);
}

pub(super) extern "C" fn release_object(object: Object) {
    drop(object);
}

pub(super) extern "C" fn release_array(array: Array) {
    drop(array);
}

pub(super) extern "C" fn store(context: &Context, target: &Variable, assignment: Assignment, value: Arg<'_>) -> Failed {
    context.done(&[value], exec::store(&context.engine, target, assignment, value))
}

pub(super) extern "C" fn clear(_: &Context, local: &Variable) {
    drop(local.take());
}

pub(super) unsafe extern "C" fn open(_: &Context, Out(local): Out, value: Arg<'_>) {
    // SAFETY: the local is in the frame, and undefined.
    unsafe { local.write(value.hold()) };
}

pub(super) unsafe extern "C" fn append(
    context: &Context,
    target: &Variable,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let parts = unsafe { list(first, count) };
    match parts.len() {
        // With the count known, the loops over the parts unroll.
        2 => context.done(&parts[..2], exec::append(&context.engine, target, &parts[..2])),
        _ => context.done(parts, exec::append(&context.engine, target, parts)),
    }
}

pub(super) unsafe extern "C" fn index(
    context: &Context,
    result: Out,
    subject: u32,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let operands = unsafe { list(first, count) };
    let (engine, base, args, subject) = (&context.engine, operands[0], &operands[1..], context.subject(subject));
    if result.0.is_null() {
        return context.done(operands, exec::index_statement(engine, base, args, subject));
    }
    context.give(result, operands, exec::index(engine, base, args, subject))
}

pub(super) unsafe extern "C" fn store_index(
    context: &Context,
    target: &Variable,
    assignment: Assignment,
    subject: u32,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let args = unsafe { list(first, count) };
    context.done(args, exec::store_index(&context.engine, target, assignment, args, context.subject(subject)))
}

/// Starts a loan. Its holder may share its place with an operand, so it is filled in elsewhere and then moved.
#[inline(always)]
fn start_loan(
    context: &Context,
    holder: Out,
    lent: &mut *const Variable,
    operands: &[Arg<'_>],
    start: impl FnOnce(&Variable) -> Result<*const Variable>,
) -> Failed {
    let held = Variable::default();
    let outcome = start(&held).map(|address| {
        *lent = if std::ptr::eq(address, &held) { holder.0.cast() } else { address };
        held.take()
    });
    context.give(holder, operands, outcome)
}

pub(super) unsafe extern "C" fn lend(
    context: &Context,
    holder: Out,
    lent: &mut *const Variable,
    base: &Variable,
    subject: u32,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let args = unsafe { list(first, count) };
    start_loan(context, holder, lent, args, |held| {
        exec::lend(&context.engine, base, args, context.subject(subject), held)
    })
}

pub(super) extern "C" fn locate(
    context: &Context,
    holder: Out,
    lent: &mut *const Variable,
    activation: Option<&Activation>,
    name: u32,
    purpose: Purpose,
    implicit: Option<&Variable>,
    explicit: bool,
) -> Failed {
    let lookup = exec::Lookup { name: context.name(name), purpose, implicit, explicit };
    start_loan(context, holder, lent, &[], |held| exec::locate(&context.engine, activation, lookup, held))
}

pub(super) unsafe extern "C" fn dim(
    context: &Context,
    target: &Variable,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let bounds = unsafe { list(first, count) };
    context.done(bounds, exec::dim(&context.engine, target, bounds))
}

pub(super) unsafe extern "C" fn redim(
    context: &Context,
    target: &Variable,
    preserve: bool,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let bounds = unsafe { list(first, count) };
    context.done(bounds, exec::redim(&context.engine, target, preserve, bounds))
}

/// An array of Empty, with one dimension. Null if making it would raise.
pub(super) extern "C" fn new_vector(len: usize) -> Option<Array> {
    memory::attempt(|| Array::vector(len))
}

pub(super) extern "C" fn erase(context: &Context, target: &Variable) -> Failed {
    context.done(&[], exec::erase(target))
}

pub(super) extern "C" fn each_start(
    context: &Context,
    source: &Variable,
    cursor: &Variable,
    collection: Arg<'_>,
) -> Failed {
    context.done(&[collection], exec::each_start(&context.engine, collection, source, cursor))
}

pub(super) extern "C" fn each_advance(context: &Context, result: Out, source: &Variable, cursor: &Variable) -> Failed {
    context.give(result, &[], exec::each_advance(&context.engine, source, cursor).map(Value::from))
}

pub(super) extern "C" fn each_element(context: &Context, result: Out, source: &Variable, cursor: &Variable) -> Failed {
    context.give(result, &[], exec::each_element(source, cursor))
}

pub(super) extern "C" fn clear_err(context: &Context) {
    exec::clear_err(&context.engine);
}

pub(super) extern "C" fn poll(context: &Context) -> Failed {
    context.done(&[], context.engine.poll())
}

pub(super) extern "C" fn raise(context: &Context, code: i32, subject: u32) -> Failed {
    context.fail(&[], exec::raise(ErrorCode(code), context.subject(subject)))
}

pub(super) extern "C" fn stack_fault(context: &Context) {
    context.engine.set_pending(context.engine.stack_fault());
}

/// Gives whether the error was trapped.
pub(super) extern "C" fn catch(context: &Context, unit: u32, position: u64, is_resuming: u64) -> u64 {
    let file = context.module.files[UnitId::from_u32(unit)].as_ref();
    exec::catch(&context.engine, file, unpack_position(position), is_resuming != 0).into()
}

pub(super) unsafe extern "C" fn begin_activation(
    context: &Context,
    record: *mut Activation,
    procedure: u32,
    frame: *const Variable,
    refs: *const *const Variable,
    this: Option<NonNull<Header>>,
) {
    // SAFETY: these are the running procedure's own, and its caller keeps the receiver alive.
    unsafe {
        let this = this.map(|header| ManuallyDrop::new(Object::from_header(header)));
        record.write(Activation::new(&context.module, ProcId::from_u32(procedure), frame, refs, this.as_deref()));
    }
}

/// Releases a procedure's locals, and what `Execute` has declared in it.
pub(super) unsafe extern "C" fn leave(
    _: &Context,
    locals: *const Variable,
    count: usize,
    activation: Option<&mut Activation>,
) {
    // SAFETY: the frame starts with that many locals.
    unsafe { std::slice::from_raw_parts(locals, count) }.iter().for_each(|local| drop(local.take()));
    activation.into_iter().for_each(Activation::end);
}

/// Exchanges a counted reference to an array for one that can be written. If that fails it gives null, and the
/// caller still has its reference.
pub(super) extern "C" fn unshare(mut array: ManuallyDrop<Array>) -> Option<Array> {
    array.unshare().ok().map(|()| ManuallyDrop::into_inner(array))
}
