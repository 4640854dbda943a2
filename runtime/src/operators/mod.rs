//! The one meaning of each operator, for every subtype.
//!
//! Each resolves an object's default member itself, which runs script code. So none may be given a value that script
//! code could overwrite meanwhile.

mod arithmetic;
mod compare;
mod concat;
pub mod counter;
mod logic;

pub use arithmetic::arithmetic;
pub(crate) use arithmetic::power;
pub(crate) use compare::order_strings;
pub use compare::{case, compare};
pub(crate) use concat::continued;
pub use concat::{append, concat};
pub use logic::logic;
use vbsc_frontend::ir::Unary;

use crate::convert::{default_value, numeral, to_bool};
use crate::{Engine, Error, ErrorCode, Result, Tag, Value, View};

pub fn unary(engine: &Engine, op: Unary, operand: &Value) -> Result<Value> {
    match op {
        _ if operand.is_object() => unary(engine, op, &default_value(engine, operand)?),
        _ if operand.tag() == Tag::Null => Ok(Value::NULL),
        Unary::Negate => arithmetic::negate(engine, operand),
        Unary::Not => logic::not(engine, operand),
    }
    .map_err(|error| blame_string(engine, error, &[operand]))
}

#[inline]
pub fn is(left: &Value, right: &Value) -> Result<Value> {
    match (left.view(), right.view()) {
        (View::Object(left), View::Object(right)) => Ok(left.is(right).into()),
        _ if left.is_object() && right.is_object() => Ok((left.tag() == right.tag()).into()),
        _ => Err(ErrorCode::OBJECT_REQUIRED.into()),
    }
}

/// Whether a condition is met. Null is not.
#[inline]
pub fn truth(engine: &Engine, value: &Value) -> Result<bool> {
    match value.tag() {
        Tag::Null => Ok(false),
        Tag::Object => object_truth(engine, value),
        Tag::String => to_bool(engine, value).map_err(|error| blame_string(engine, error, &[value])),
        _ => to_bool(engine, value),
    }
}

#[cold]
fn object_truth(engine: &Engine, object: &Value) -> Result<bool> {
    truth(engine, &default_value(engine, object)?)
}

/// Applies `operate` to operands that are not objects, taking their default values from left to right.
#[inline]
fn with_defaults<T>(
    engine: &Engine,
    left: &Value,
    right: &Value,
    operate: impl FnOnce(&Value, &Value) -> Result<T>,
) -> Result<T> {
    let resolved;
    let (left, right) = if left.is_object() || right.is_object() {
        resolved = (default_value(engine, left)?, default_value(engine, right)?);
        (&resolved.0, &resolved.1)
    } else {
        (left, right)
    };
    operate(left, right).map_err(|error| blame_string(engine, error, &[left, right]))
}

/// Makes a type mismatch quote the start of the operand that is no number, as cscript's does.
#[cold]
fn blame_string(engine: &Engine, error: Error, operands: &[&Value]) -> Error {
    const QUOTED_UNITS: usize = 20;
    let mut strings = operands.iter().filter_map(|operand| operand.as_str());
    match strings.find(|text| !numeral::is_numeric(engine.locale(), text)) {
        Some(text) if error.code == ErrorCode::TYPE_MISMATCH => {
            error.about(format!("[string: \"{}\"]", String::from_utf16_lossy(&text[..text.len().min(QUOTED_UNITS)])))
        }
        _ => error,
    }
}

/// Whether either operand is Null. Fails if either is something that no operator takes.
#[inline]
fn has_null(left: &Value, right: &Value) -> Result<bool> {
    let is_refused = |value: &Value| value.tag() >= Tag::Array || value.tag() == Tag::Error;
    if is_refused(left) || is_refused(right) {
        return Err(ErrorCode::TYPE_MISMATCH.into());
    }
    Ok(left.tag() == Tag::Null || right.tag() == Tag::Null)
}
