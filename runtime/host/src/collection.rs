//! What the host's collections have in common.

use std::ffi::OsStr;

use vbsc_bundle::paths::to_units;
use vbsc_runtime::{Access, Call, Engine, Enumerator, ErrorCode, Name, Object, Result, Str, Value};

/// The member that `call` uses, given how to look one up and which is the default.
#[inline]
pub fn member_or<M>(call: Call<'_>, named: impl FnOnce(&Name) -> Option<M>, default: M) -> Result<M> {
    call.member.map_or(Some(default), named).ok_or_else(|| ErrorCode::NO_SUCH_MEMBER.into())
}

/// Serves a property whose value is `collection`. Arguments go to its default member, as in `WScript.Arguments(0)`.
#[inline]
pub fn property(engine: &Engine, call: Call<'_>, collection: Object) -> Result<Value> {
    match (call.access, call.args) {
        (Access::Get, []) => Ok(collection.into()),
        _ => collection.invoke(engine, None, call.access, call.args),
    }
}

/// Enumerates what a collection holds now, whatever happens to it later.
pub fn snapshot<T: 'static>(
    items: Vec<T>,
    value: impl FnMut(T) -> Result<Value> + 'static,
) -> Result<Box<dyn Enumerator>> {
    Ok(Box::new(items.into_iter().map(value)))
}

pub fn count(call: Call<'_>, len: usize) -> Result<Value> {
    call.no_arguments()?;
    Ok(i32::try_from(len).map_err(|_| ErrorCode::OVERFLOW)?.into())
}

pub fn string(units: &[u16]) -> Result<Value> {
    Str::from_units(units).map(Value::from)
}

/// A path or other text of the system's, as a script's string.
pub fn os_string(text: impl AsRef<OsStr>) -> Result<Value> {
    match text.as_ref().to_str() {
        Some(text) => Str::from_utf8(text).map(Value::from),
        None => string(&to_units(text.as_ref())),
    }
}
