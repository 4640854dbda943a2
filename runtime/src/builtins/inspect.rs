//! Asking what a value is. All but `TypeName` and `IsObject` ask it of an object's default value, if it has one.

use super::Arguments;
use crate::convert::{self, date_text, numeral};
use crate::script::Instance;
use crate::{Result, Str, Tag, Value, View};

/// Asks about the argument, or about an object's default value unless getting that fails.
#[inline(always)]
fn ask<T: Into<Value>>(args: &Arguments<'_>, question: impl Fn(&Value) -> T) -> Result<Value> {
    let value = args.get(0);
    // Asking an instance for a default value that its class lacks would only make an error to throw away.
    let may_have_default = |object| Instance::of(object).is_none_or(|instance| instance.class().has_default());
    let default = if value.as_object().is_some_and(may_have_default) { default_value(args)? } else { None };
    Ok(question(default.as_ref().unwrap_or(value)).into())
}

fn default_value(args: &Arguments<'_>) -> Result<Option<Value>> {
    match args.convert(0, convert::default_value) {
        Err(error) if error.halt.is_some() => Err(error),
        default => Ok(default.ok()),
    }
}

pub(super) fn is_array(args: &Arguments<'_>) -> Result<Value> {
    ask(args, |value| matches!(value.view(), View::Array(_) | View::Bytes(_)))
}

pub(super) fn is_empty(args: &Arguments<'_>) -> Result<Value> {
    ask(args, |value| matches!(value.view(), View::Empty))
}

pub(super) fn is_null(args: &Arguments<'_>) -> Result<Value> {
    ask(args, |value| matches!(value.view(), View::Null))
}

pub(super) fn is_date(args: &Arguments<'_>) -> Result<Value> {
    ask(args, |value| match value.view() {
        View::String(text) => date_text::parse(args.engine, text).is_some(),
        _ => matches!(value.view(), View::Date(_)),
    })
}

pub(super) fn is_numeric(args: &Arguments<'_>) -> Result<Value> {
    ask(args, |value| match value.view() {
        View::String(text) => numeral::is_numeric(args.engine.locale(), text),
        View::Empty | View::Boolean(_) | View::Byte(_) | View::Integer(_) | View::Long(_) => true,
        View::Single(_) | View::Double(_) | View::Currency(_) | View::Decimal(_) => true,
        View::Null | View::Date(_) | View::Error(_) | View::Nothing | View::Object(_) => false,
        View::Array(_) | View::Bytes(_) => false,
    })
}

pub(super) fn var_type(args: &Arguments<'_>) -> Result<Value> {
    ask(args, |value| subtype(value.tag()).0)
}

#[inline]
pub(super) fn type_name(args: &Arguments<'_>) -> Result<Value> {
    let value = args.get(0);
    match value.as_object().map(|object| (object, Instance::of(object))) {
        None => {
            Ok(args.engine.subtype_names[value.tag() as usize].get_or_init(|| subtype(value.tag()).1.into()).clone())
        }
        Some((_, Some(instance))) => Ok(instance.class().name.clone()),
        // Asking COM may run script code, which could overwrite the argument.
        Some((object, None)) => Str::from_utf8(&object.clone().behaviour().type_name()),
    }
    .map(Value::from)
}

/// What `VarType` and `TypeName` give.
#[inline]
pub(crate) fn subtype(tag: Tag) -> (i16, &'static str) {
    const ARRAY: i16 = 0x2000;
    match tag {
        Tag::Empty => (0, "Empty"),
        Tag::Null => (1, "Null"),
        Tag::Integer => (2, "Integer"),
        Tag::Long => (3, "Long"),
        Tag::Single => (4, "Single"),
        Tag::Double => (5, "Double"),
        Tag::Currency => (6, "Currency"),
        Tag::Date => (7, "Date"),
        Tag::String => (8, "String"),
        Tag::Object => (9, "Object"),
        Tag::Nothing => (9, "Nothing"),
        Tag::Error => (10, "Error"),
        Tag::Boolean => (11, "Boolean"),
        Tag::Decimal => (14, "Decimal"),
        Tag::Byte => (17, "Byte"),
        Tag::Array | Tag::FixedArray | Tag::Pin => (ARRAY | 12, "Variant()"),
        Tag::Bytes => (ARRAY | 17, "Byte()"),
    }
}
