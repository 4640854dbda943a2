//! Making arrays, measuring them, and moving between arrays and strings.

use super::search::{Comparison, Positions};
use super::{Arguments, limit};
use crate::convert::Piece;
use crate::{Array, Bound, Engine, ErrorCode, Result, Str, Tag, Value, Variable, View, convert};

const SPACE: u16 = b' ' as u16;

pub(super) fn array(args: &Arguments<'_>) -> Result<Value> {
    Array::from_fn(args.len(), |index| args.get(index).copy()).map(Value::from)
}

/// The dimension that `LBound` or `UBound` asks about.
#[inline]
pub(super) fn bound(args: &Arguments<'_>) -> Result<Bound> {
    let dimension = (args.long_or(1, 1)? as usize).wrapping_sub(1);
    let bound = match args.value(0)?.view() {
        View::Array(array) => array.bounds().get(dimension).copied(),
        View::Bytes(bytes) => (dimension == 0).then(|| Bound::zero_based(bytes.byte_len() as u32)),
        _ => return Err(ErrorCode::TYPE_MISMATCH.into()),
    };
    bound.ok_or_else(|| ErrorCode::SUBSCRIPT_OUT_OF_RANGE.into())
}

#[inline(always)]
pub(super) fn split(args: &Arguments<'_>) -> Result<Value> {
    let (mode, count) = (args.long_or(3, 0)?, args.long_or(2, -1)?);
    let (delimiter, text) = (args.optional(1, convert::to_str)?, args.text(0)?);
    split_text(&text, delimiter.as_deref().unwrap_or(&[SPACE]), Comparison::from_mode(mode)?, limit(count)?)
}

fn split_text(text: &Str, delimiter: &[u16], comparison: Comparison, count: usize) -> Result<Value> {
    if text.is_empty() || count == 0 {
        return Array::vector(0).map(Value::from);
    }
    let mut ends = Positions::new();
    comparison.find_all(text, delimiter, count - 1, &mut ends)?;

    let (ends, mut start) = (ends.as_slice(), 0);
    let parts = Array::from_fn(ends.len() + 1, |position| {
        let Some(&end) = ends.get(position) else { return text.slice(start..text.len()).map(Value::from) };
        let part = Str::from_units(&text[start..end as usize]);
        start = end as usize + delimiter.len();
        part.map(Value::from)
    });
    parts.map(Value::from)
}

pub(super) fn join(args: &Arguments<'_>) -> Result<Value> {
    let delimiter = args.optional(1, convert::to_str)?.unwrap_or_else(|| Str::from_unit(SPACE));
    // This is the last use of the arguments, so script code may overwrite them from here on.
    let list = list(args)?;
    let elements = list.elements();
    // SAFETY: no script code runs while these are in use.
    let values = || elements.iter().map(|element| unsafe { element.peek() });
    let Some(bytes) = Piece::measure(values()) else { return join_others(args.engine, elements, &delimiter) };
    // Padded, a short delimiter is one store.
    let mut block = [0; 8];
    let padded = match block.get_mut(..delimiter.byte_len()) {
        Some(start) => {
            start.copy_from_slice(delimiter.as_bytes());
            &block[..]
        }
        None => delimiter.as_bytes(),
    };
    let (len, mut values) = (delimiter.byte_len(), values());
    let joined = Str::written(
        bytes + elements.len().saturating_sub(1) * len,
        #[inline(always)]
        |tail| {
            while let Some(value) = values.next() {
                Piece::write(value, tail);
                if values.len() > 0 {
                    tail.push_start::<8>(padded, len);
                }
            }
        },
    );
    joined.map(Value::from)
}

/// Converting an element may run script code, which may change the later ones.
fn join_others(engine: &Engine, elements: &[Variable], delimiter: &Str) -> Result<Value> {
    let mut joined = Str::empty();
    for (index, element) in elements.iter().enumerate() {
        let text = element_text(engine, element)?;
        joined.append(&[if index > 0 { delimiter.as_bytes() } else { &[] }, text.as_bytes()])?;
    }
    Ok(joined.into())
}

pub(super) fn filter(args: &Arguments<'_>) -> Result<Value> {
    let (mode, include) = (args.long_or(3, 0)?, args.optional(2, convert::to_bool)?.unwrap_or(true));
    let (needle, list) = (args.text(1)?, list(args)?);
    let comparison = Comparison::from_mode(mode)?;
    let keep = |element| {
        let text = element_text(args.engine, element)?;
        Ok((comparison.find(&text, &needle)?.is_some() == include).then(|| text.into()))
    };
    Array::collect(list.elements().iter().map(keep).filter_map(Result::transpose)).map(Value::from)
}

/// The first argument, which must be an array of one dimension or one with no storage.
fn list(args: &Arguments<'_>) -> Result<Array> {
    match args.value(0)?.view() {
        View::Array(array) if array.bounds().len() <= 1 => Ok(array.clone()),
        View::Null => Err(ErrorCode::INVALID_NULL.into()),
        _ => Err(ErrorCode::TYPE_MISMATCH.into()),
    }
}

#[inline]
fn element_text(engine: &Engine, element: &Variable) -> Result<Str> {
    match element.hold() {
        null if null.tag() == Tag::Null => Err(ErrorCode::TYPE_MISMATCH.into()),
        value => convert::to_str(engine, &value),
    }
}
