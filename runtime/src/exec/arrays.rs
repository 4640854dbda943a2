//! Applying arguments to a value, which is usually indexing an array, and the statements that shape arrays.

use smallvec::SmallVec;
use vbsc_frontend::ir::Assignment;

use super::members::{access_of, invoke_default};
use super::store::{assigned, check_replaceable, overwrite};
use crate::{
    Access, Arg, Args, Array, Bound, Dictionary, Engine, Error, ErrorCode, Name, Result, Tag, Value, Variable, View,
    convert,
};

type Subscripts = SmallVec<[i32; 4]>;

/// Fills a list of the caller's, since moving one that has just been written stalls the processor.
#[inline]
fn subscripts<'a>(engine: &Engine, args: Args<'_>, list: &'a mut Subscripts) -> Result<&'a [i32]> {
    for arg in args {
        // SAFETY: no script code runs.
        let whole = unsafe { arg.peek() }.as_integer();
        list.push(whole.map_or_else(|| convert::to_long(engine, &arg.hold()), Ok)?);
    }
    Ok(list)
}

fn mismatch(subject: Option<&Name>) -> Error {
    Error::new(ErrorCode::TYPE_MISMATCH).naming(subject)
}

/// The array in a variable, made safe to write.
///
/// # Safety
/// No script code may run while the result is in use.
#[inline]
unsafe fn writable<'a>(variable: &'a Variable, subject: Option<&Name>) -> Result<&'a Array> {
    // SAFETY: the caller's promise. Unsharing drops a reference that is not the last, so it runs no script code.
    let array = unsafe { variable.peek_mut() }.as_array_mut().ok_or_else(|| mismatch(subject))?;
    array.unshare()?;
    Ok(array)
}

/// `Index`, in an expression.
#[inline]
pub fn index(engine: &Engine, base: Arg<'_>, args: Args<'_>, subject: Option<&Name>) -> Result<Value> {
    let base = base.hold();
    match base.view() {
        View::Array(array) => array.element(subscripts(engine, args, &mut Subscripts::new())?)?.copy(),
        View::Object(object) => match (Dictionary::of(object), args) {
            (Some(dictionary), &[key]) => dictionary.item(key),
            _ => invoke_default(engine, object, Access::Get, args, subject),
        },
        View::Bytes(bytes) => match *subscripts(engine, args, &mut Subscripts::new())? {
            [index] => bytes.as_bytes().get(index as usize).map(|&byte| byte.into()),
            _ => None,
        }
        .ok_or_else(|| ErrorCode::SUBSCRIPT_OUT_OF_RANGE.into()),
        _ => Err(mismatch(subject)),
    }
}

/// `Index`, as a statement.
pub fn index_statement(engine: &Engine, base: Arg<'_>, args: Args<'_>, subject: Option<&Name>) -> Result<()> {
    let base = base.hold();
    let object = base.as_object().ok_or_else(|| mismatch(subject))?;
    invoke_default(engine, object, Access::Get, args, subject).map(drop)
}

/// `StoreIndex`. The last argument is the value.
pub fn store_index(
    engine: &Engine,
    target: &Variable,
    assignment: Assignment,
    args: Args<'_>,
    subject: Option<&Name>,
) -> Result<()> {
    let (value, indices) = args.split_last().ok_or(ErrorCode::WRONG_ARGUMENT_COUNT)?;
    if target.tag() < Tag::Array {
        let base = target.hold();
        let object = base.as_object().ok_or_else(|| mismatch(subject))?;
        return invoke_default(engine, object, access_of(assignment, *value), args, subject).map(drop);
    }
    let value = assigned(engine, assignment, value.take()?)?;
    let mut list = Subscripts::new();
    let subscripts = subscripts(engine, indices, &mut list)?;
    // SAFETY: script code can only run once the element has been replaced.
    let element = unsafe { writable(target, subject) }?.element(subscripts)?;
    if element.tag() >= Tag::Array {
        check_replaceable(element, ErrorCode::TYPE_MISMATCH)?;
    }
    drop(element.replace(value));
    Ok(())
}

/// `Lend`. The holder must be Empty. The result is valid for as long as the holder keeps what this puts in it, and
/// may be the holder itself.
pub fn lend(
    engine: &Engine,
    base: &Variable,
    args: Args<'_>,
    subject: Option<&Name>,
    holder: &Variable,
) -> Result<*const Variable> {
    if base.tag() < Tag::Array {
        holder.replace(index(engine, Arg::variable(base), args, subject)?);
        return Ok(holder);
    }
    let mut list = Subscripts::new();
    let subscripts = subscripts(engine, args, &mut list)?;
    // SAFETY: no script code runs.
    let array = unsafe { writable(base, subject) }?;
    let element = array.element(subscripts)?;
    holder.replace(array.pin().into());
    Ok(element)
}

#[inline]
fn bound(upper: i32) -> Result<Bound> {
    u32::try_from(i64::from(upper) + 1).map(Bound::zero_based).map_err(|_| ErrorCode::SUBSCRIPT_OUT_OF_RANGE.into())
}

#[inline]
fn bounds<'a>(engine: &Engine, uppers: Args<'_>, list: &'a mut SmallVec<[Bound; 4]>) -> Result<&'a [Bound]> {
    for &upper in subscripts(engine, uppers, &mut Subscripts::new())? {
        list.push(bound(upper)?);
    }
    Ok(list)
}

/// `Dim`. Running it again, as a loop does, leaves the array alone.
pub fn dim(engine: &Engine, target: &Variable, uppers: Args<'_>) -> Result<()> {
    let tag = target.tag();
    if tag >= Tag::Array && engine.globals.is_redeclared(target) {
        return Err(ErrorCode::TYPE_MISMATCH.into());
    }
    if tag == Tag::FixedArray || (tag == Tag::Array && uppers.is_empty()) {
        return Ok(());
    }
    let array = Array::new(bounds(engine, uppers, &mut SmallVec::new())?)?;
    overwrite(target, if uppers.is_empty() { array.into() } else { Value::fixed_array(array) })
}

/// `ReDim`.
pub fn redim(engine: &Engine, target: &Variable, preserve: bool, uppers: Args<'_>) -> Result<()> {
    // Only a plain `ReDim` refuses a fixed array before it looks at the bounds.
    if !preserve {
        check_replaceable(target, ErrorCode::ARRAY_LOCKED)?;
    }
    match uppers {
        [upper] => reshape(target, preserve, &[bound(convert::to_long(engine, &upper.hold())?)?]),
        _ => reshape(target, preserve, bounds(engine, uppers, &mut SmallVec::new())?),
    }
}

#[inline(always)]
fn reshape(target: &Variable, preserve: bool, bounds: &[Bound]) -> Result<()> {
    check_replaceable(target, ErrorCode::ARRAY_LOCKED)?;
    // SAFETY: script code can only run once the array has been resized.
    let array = unsafe { target.peek_mut() }.as_array_mut();
    let Some(array) = array.filter(|array| preserve && !array.bounds().is_empty()) else {
        drop(target.replace(Array::new(bounds)?.into()));
        return Ok(());
    };
    match (array.bounds(), bounds) {
        ([kept @ .., last], [others @ .., wanted]) if kept == others => {
            let len = wanted.len.checked_add_signed(last.lower.wrapping_neg());
            array.resize(len.ok_or(ErrorCode::SUBSCRIPT_OUT_OF_RANGE)?).map(drop)
        }
        _ => Err(ErrorCode::SUBSCRIPT_OUT_OF_RANGE.into()),
    }
}

/// `Erase`.
pub fn erase(target: &Variable) -> Result<()> {
    match target.tag() {
        Tag::Array | Tag::Bytes => overwrite(target, Array::new(&[])?.into()),
        Tag::FixedArray => {
            // SAFETY: no script code runs until the pin keeps the elements where they are.
            let pin = Value::from(unsafe { writable(target, None) }?.pin());
            pin.as_array().into_iter().flat_map(Array::elements).for_each(|element| drop(element.take()));
            Ok(())
        }
        _ => Err(Error::new(ErrorCode::TYPE_MISMATCH).about("Erase")),
    }
}

/// A pin of the array that a `For Each` runs over.
pub(super) fn pin(collection: Arg<'_>) -> Result<Value> {
    let copy;
    let variable = match collection.location() {
        Some(variable) => variable,
        None => {
            copy = Variable::new(collection.copy()?);
            &copy
        }
    };
    // SAFETY: no script code runs.
    Ok(unsafe { writable(variable, None) }?.pin().into())
}
