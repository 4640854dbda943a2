//! `For Each`.
//!
//! Over an array, the source holds a pin, or a temporary array itself, and the cursor is a Long: the index of the current
//! element, first -1. Over a collection, the source holds its enumerator and the cursor the current element.

use std::borrow::Cow;
use std::cell::Cell;

use super::arrays::pin;
use crate::{
    Arg, Array, Call, Dispatch, Engine, Enumerator, ErrorCode, Object, Result, Tag, Value, Variable, View, memory,
};

/// An enumerator as a value. No script can name it.
struct Enumeration(Cell<Option<Box<dyn Enumerator>>>);

impl Dispatch for Enumeration {
    fn type_name(&self) -> Cow<'_, str> {
        "Unknown".into()
    }

    fn invoke(&self, _: &Engine, _: Call<'_>) -> Result<Value> {
        Err(ErrorCode::NO_SUCH_MEMBER.into())
    }
}

/// `EachStart`.
pub fn each_start(engine: &Engine, collection: Arg<'_>, source: &Variable, cursor: &Variable) -> Result<()> {
    let started = if collection.tag() == Tag::Array && collection.kind() == Arg::MOVED {
        // No variable holds it, so there is nothing to lock, and no need to unshare it.
        collection.take()?
    } else if collection.tag() >= Tag::Array {
        pin(collection)?
    } else {
        match collection.hold().view() {
            View::Object(object) => {
                let enumerator = object.enumerate(engine)?;
                Object::new(Enumeration(Cell::new(Some(enumerator)))).into()
            }
            View::Bytes(bytes) => Array::collect(bytes.as_bytes().iter().map(|&byte| Ok(byte.into())))?.pin().into(),
            _ => return Err(ErrorCode::NOT_A_COLLECTION.into()),
        }
    };
    drop((source.replace(started), cursor.replace(Value::from(-1))));
    Ok(())
}

/// `EachAdvance`.
#[inline]
pub fn each_advance(engine: &Engine, source: &Variable, cursor: &Variable) -> Result<bool> {
    // SAFETY: only the loop's own operations write these two, and none of them can run meanwhile.
    let (source, position) = unsafe { (source.peek(), cursor.peek().as_integer()) };
    if let (Some(array), Some(position)) = (source.as_array(), position) {
        let next = position.saturating_add(1);
        cursor.replace(next.into());
        return Ok((next as usize) < array.elements().len());
    }
    // SAFETY: `each_start` stores no other object there.
    let Enumeration(slot) = unsafe { source.as_object().ok_or(ErrorCode::NOT_A_COLLECTION)?.downcast_unchecked() };
    let mut enumerator = slot.take().ok_or(ErrorCode::NOT_A_COLLECTION)?;
    let element = enumerator.next(engine);
    slot.set(Some(enumerator));
    Ok(element?.map(memory::check_new).transpose()?.map(|element| cursor.replace(element)).is_some())
}

/// `EachElement`.
#[inline]
pub fn each_element(source: &Variable, cursor: &Variable) -> Result<Value> {
    // SAFETY: no script code runs.
    match unsafe { (source.peek().as_array(), cursor.peek().as_integer()) } {
        (Some(array), Some(position)) => {
            array.elements().get(position as usize).map_or(Ok(Value::EMPTY), Variable::copy)
        }
        _ => Ok(cursor.take()),
    }
}
