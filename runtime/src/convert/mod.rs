//! Conversions between subtypes, as `CLng` and its kin do them and as every implicit conversion does.
//!
//! Each resolves an object's default member itself, which runs script code. So none may be given a value that script
//! code could overwrite meanwhile.

pub mod date_text;
pub mod digits;
pub(crate) mod number;
pub mod numeral;
mod piece;

pub use digits::{Digits, Text};
pub use number::Number;
pub use numeral::Numeral;
pub(crate) use piece::{Piece, unit_of_whole, write_whole};

use crate::locale::Locale;
use crate::value::Decimal;
use crate::{Access, Engine, ErrorCode, Result, Str, Tag, Value, View};

/// How many objects may stand between a value and its default, so that one that is its own default ends.
const MAX_DEFAULT_CHAIN: usize = 1024;

/// An object's default member, repeatedly. Anything else is cloned.
#[inline]
pub fn default_value(engine: &Engine, value: &Value) -> Result<Value> {
    if value.is_object() { follow_defaults(engine, value.clone()) } else { Ok(value.clone()) }
}

#[inline(never)]
fn follow_defaults(engine: &Engine, mut value: Value) -> Result<Value> {
    for _ in 0..MAX_DEFAULT_CHAIN {
        value = match value.view() {
            View::Object(object) => object.invoke(engine, None, Access::Get, &[])?,
            View::Nothing => return Err(ErrorCode::OBJECT_NOT_SET.into()),
            _ => return Ok(value),
        };
    }
    Err(ErrorCode::OUT_OF_STACK.into())
}

/// Converts a number with `from_number` and a string with `from_text`.
#[inline]
fn convert<T>(
    engine: &Engine,
    value: &Value,
    from_number: impl FnOnce(Number) -> Result<T>,
    from_text: impl FnOnce(&Locale, &[u16]) -> Result<T>,
) -> Result<T> {
    let resolved;
    let value = if value.is_object() {
        resolved = default_value(engine, value)?;
        &resolved
    } else {
        value
    };
    match value.view() {
        View::String(text) | View::Bytes(text) => from_text(engine.locale(), text),
        View::Null => Err(ErrorCode::INVALID_NULL.into()),
        _ => from_number(Number::of(value).ok_or(ErrorCode::TYPE_MISMATCH)?),
    }
}

/// A number in its own subtype. Empty and Booleans give Integers, and strings give Doubles.
pub fn to_number(engine: &Engine, value: &Value) -> Result<Number> {
    convert(engine, value, Ok, |locale, text| numeral::to_double(locale, text).map(Number::Double))
}

#[inline]
pub fn to_bool(engine: &Engine, value: &Value) -> Result<bool> {
    match value.tag() {
        Tag::Empty | Tag::Integer | Tag::Long | Tag::Boolean => Ok(value.payload() != 0),
        _ => other_to_bool(engine, value),
    }
}

fn other_to_bool(engine: &Engine, value: &Value) -> Result<bool> {
    let from_text = |locale: &Locale, text: &[u16]| match boolean_word(text) {
        Some(truth) => Ok(truth),
        None => Ok(numeral::to_double(locale, text)? != 0.0),
    };
    convert(engine, value, |number| Ok(number.to_double() != 0.0), from_text)
}

/// The Boolean that `text` names.
pub(crate) fn boolean_word(text: &[u16]) -> Option<bool> {
    let is = |word: &str| text.iter().copied().eq(word.encode_utf16());
    let is_like = |word: &str| text.iter().map(|unit| unit | 0x20).eq(word.encode_utf16());
    if is_like("true") || is("#TRUE#") { Some(true) } else { (is_like("false") || is("#FALSE#")).then_some(false) }
}

/// Rounds to a whole number. `bits` is the width from which hexadecimal and octal text is sign-extended.
fn to_whole<T: TryFrom<i64>>(engine: &Engine, value: &Value, bits: u32) -> Result<T> {
    let whole = match value.view() {
        View::String(text) => numeral::to_whole(engine.locale(), text, bits)?,
        View::Long(long) => long.into(),
        View::Double(double) => Number::Double(double).to_whole()?,
        _ => convert(engine, value, Number::to_whole, |locale, text| numeral::to_whole(locale, text, bits))?,
    };
    T::try_from(whole).map_err(|_| ErrorCode::OVERFLOW.into())
}

pub fn to_byte(engine: &Engine, value: &Value) -> Result<u8> {
    match value.view() {
        View::Boolean(true) => Ok(u8::MAX),
        View::Object(_) => to_byte(engine, &default_value(engine, value)?),
        _ => to_whole(engine, value, 32),
    }
}

#[inline]
pub fn to_integer(engine: &Engine, value: &Value) -> Result<i16> {
    match value.view() {
        View::Integer(integer) => Ok(integer),
        _ => to_whole(engine, value, 16),
    }
}

#[inline]
pub fn to_long(engine: &Engine, value: &Value) -> Result<i32> {
    value.as_integer().map_or_else(|| to_whole(engine, value, 32), Ok)
}

pub fn to_single(engine: &Engine, value: &Value) -> Result<f32> {
    Number::Double(to_double(engine, value)?).to_single()
}

#[inline]
pub fn to_double(engine: &Engine, value: &Value) -> Result<f64> {
    match value.view() {
        View::Double(double) => Ok(double),
        View::Integer(integer) => Ok(integer.into()),
        View::Long(long) => Ok(long.into()),
        View::Date(days) => Ok(days),
        _ => to_number(engine, value).map(Number::to_double),
    }
}

/// In ten-thousandths.
#[inline]
pub fn to_currency(engine: &Engine, value: &Value) -> Result<i64> {
    match value.view() {
        View::Currency(amount) => Ok(amount),
        View::Empty | View::Integer(_) | View::Long(_) => Ok(value.payload() as i64 * number::CURRENCY_SCALE),
        _ => convert(engine, value, Number::to_currency, numeral::to_currency),
    }
}

pub fn to_decimal(engine: &Engine, value: &Value) -> Result<Decimal> {
    convert(engine, value, Number::to_decimal, |locale, text| numeral::read(locale, text)?.to_decimal())
}

/// In days since 30 December 1899.
#[inline(always)]
pub fn to_date(engine: &Engine, value: &Value) -> Result<f64> {
    match value.view() {
        View::Date(date) => Number::Date(date).to_date(),
        _ => other_to_date(engine, value),
    }
}

#[inline(never)]
fn other_to_date(engine: &Engine, value: &Value) -> Result<f64> {
    let from_text = |locale: &Locale, text: &[u16]| match date_text::parse(engine, text) {
        Some(date) => Ok(date),
        None => Number::Double(numeral::to_double(locale, text)?).to_date(),
    };
    convert(engine, value, Number::to_date, from_text)
}

#[inline]
pub fn to_str(engine: &Engine, value: &Value) -> Result<Str> {
    value.as_str().map_or_else(|| other_to_str(engine, value), |text| Ok(text.clone()))
}

fn other_to_str(engine: &Engine, value: &Value) -> Result<Str> {
    match value.view() {
        View::Integer(_) | View::Long(_) => piece::whole_to_str(value.payload() as i32),
        View::Bytes(bytes) => Ok(bytes.clone()),
        View::Object(_) | View::Nothing => to_str(engine, &default_value(engine, value)?),
        _ => {
            let mut text = Text::new();
            write_scalar(engine.locale(), value, &mut text)?;
            Str::from_units(&text)
        }
    }
}

/// Adds the text of a value that is neither a string nor an object.
pub fn write_scalar(locale: &Locale, value: &Value, out: &mut Text) -> Result<()> {
    let point = locale.number.decimal;
    match value.view() {
        View::Empty => {}
        View::Integer(_) | View::Long(_) | View::Byte(_) => digits::write_whole(value.payload() as i64, out),
        View::Boolean(truth) => digits::write_ascii(if truth { b"True" } else { b"False" }, out),
        View::Single(single) => digits::write_real(single.into(), Digits::SINGLE_PRECISION, point, out),
        View::Double(double) => digits::write_real(double, Digits::DOUBLE_PRECISION, point, out),
        View::Currency(amount) => Digits::of_scaled(amount.into(), 4).write_plain(point, out),
        View::Decimal(decimal) => Digits::of_scaled(decimal.mantissa(), decimal.scale()).write_plain(point, out),
        View::Date(date) => date_text::write_general(locale, date, out)?,
        View::Null => return Err(ErrorCode::INVALID_NULL.into()),
        _ => return Err(ErrorCode::TYPE_MISMATCH.into()),
    }
    Ok(())
}
