//! The comparison operators and `Case`.

use std::cmp::Ordering;

use vbsc_frontend::ir::{Comparison, Literals};
use wide::u16x16;

use super::arithmetic::{Domain, plain_double};
use super::{has_null, with_defaults};
use crate::convert::{self, Number, Text};
use crate::value::short;
use crate::{Engine, ErrorCode, Result, Str, Tag, Value, View};

/// Gives a Boolean or Null.
#[inline]
pub fn compare(engine: &Engine, op: Comparison, literals: Literals, left: &Value, right: &Value) -> Result<Value> {
    if let (Some(a), Some(b), Comparison::Equal | Comparison::NotEqual) = (left.as_str(), right.as_str(), op) {
        return Ok(((a == b) == (op == Comparison::Equal)).into());
    }
    let ordering = match plain_order(left, right) {
        Some(ordering) => Some(ordering),
        None => with_defaults(engine, left, right, |left, right| order(engine, literals, left, right))?,
    };
    Ok(ordering.map_or(Value::NULL, |ordering| {
        Value::from(match op {
            Comparison::Equal => ordering.is_eq(),
            Comparison::NotEqual => ordering.is_ne(),
            Comparison::Less => ordering.is_lt(),
            Comparison::LessOrEqual => ordering.is_le(),
            Comparison::Greater => ordering.is_gt(),
            Comparison::GreaterOrEqual => ordering.is_ge(),
        })
    }))
}

/// Whether a `Case` matches. It is `=`, except that a string that is no number differs from one without an error.
#[inline]
pub fn case(engine: &Engine, literals: Literals, selector: &Value, candidate: &Value) -> Result<bool> {
    if let (Some(a), Some(b)) = (selector.as_str(), candidate.as_str()) {
        return Ok(a == b);
    }
    plain_order(selector, candidate).map_or_else(|| any_case(engine, literals, selector, candidate), |o| Ok(o.is_eq()))
}

fn any_case(engine: &Engine, literals: Literals, selector: &Value, candidate: &Value) -> Result<bool> {
    with_defaults(engine, selector, candidate, |selector, candidate| {
        Ok(!has_null(selector, candidate)?
            && matches!(order(engine, literals, selector, candidate), Ok(Some(Ordering::Equal))))
    })
}

/// The order of Empty, Integers, Longs and Doubles, or of two amounts of Currency.
#[inline]
pub(super) fn plain_order(left: &Value, right: &Value) -> Option<Ordering> {
    match left.tag().max(right.tag()) {
        Tag::Empty | Tag::Integer | Tag::Long => Some((left.payload() as i64).cmp(&(right.payload() as i64))),
        Tag::Double => plain_double(left).partial_cmp(&plain_double(right)),
        Tag::Currency if left.tag() == right.tag() => Some((left.payload() as i64).cmp(&(right.payload() as i64))),
        _ => None,
    }
}

/// The order of two values that are not objects, unless either is Null.
fn order(engine: &Engine, literals: Literals, left: &Value, right: &Value) -> Result<Option<Ordering>> {
    if let (View::Error(a), View::Error(b)) = (left.view(), right.view()) {
        return Ok(Some(a.cmp(&b)));
    }
    if has_null(left, right)? {
        return Ok(None);
    }
    Ok(Some(match (left.view(), right.view()) {
        (View::String(a) | View::Bytes(a), View::String(b) | View::Bytes(b)) => order_strings(a, b),
        (View::String(text) | View::Bytes(text), _) => order_mixed(engine, text, literals.left, right, literals.right)?,
        (_, View::String(text) | View::Bytes(text)) => {
            order_mixed(engine, text, literals.right, left, literals.left)?.reverse()
        }
        _ => order_numbers(left, right)?,
    }))
}

/// By code unit, and then by any odd byte.
#[inline]
pub(crate) fn order_strings(a: &Str, b: &Str) -> Ordering {
    match (a.first(), b.first()) {
        (Some(a), Some(b)) if a != b => a.cmp(b),
        _ => order_whole_strings(a, b),
    }
}

#[inline(never)]
fn order_whole_strings(a: &Str, b: &Str) -> Ordering {
    let common = a.len().min(b.len());
    let start = if common < STRETCH { 0 } else { equal_stretches(a, b) };
    match first_difference(&a[start..common], &b[start..common]) {
        Some(index) => a[start + index].cmp(&b[start + index]),
        None if a.byte_len().is_multiple_of(2) || b.byte_len().is_multiple_of(2) => a.byte_len().cmp(&b.byte_len()),
        None => a.as_bytes()[2 * common..].cmp(&b.as_bytes()[2 * common..]),
    }
}

/// Enough code units to be worth a call to the system's comparison, which has the processor's widest vectors.
const STRETCH: usize = 256;

/// A number of leading units that are equal, which is within a stretch of the most.
#[inline(never)]
fn equal_stretches(a: &[u16], b: &[u16]) -> usize {
    let (mut start, mut end, mut len) = (0, a.len().min(b.len()), 4 * STRETCH);
    // Stretches grow until one differs, and then halve.
    while end - start >= STRETCH {
        let stretch = start..end.min(start + len);
        if a[stretch.clone()] == b[stretch.clone()] {
            (start, len) = (stretch.end, 2 * len);
        } else {
            (end, len) = (stretch.end, stretch.len() / 2);
        }
    }
    start
}

/// Of two texts of one length.
#[inline(always)]
fn first_difference(a: &[u16], b: &[u16]) -> Option<usize> {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) =
        (a.as_chunks::<{ short::UNITS }>(), b.as_chunks::<{ short::UNITS }>());
    let (start, a, b) = match a_blocks.iter().zip(b_blocks).position(|(&a, &b)| u16x16::from(a) != u16x16::from(b)) {
        Some(block) => (block * short::UNITS, &a_blocks[block][..], &b_blocks[block][..]),
        None if a_rest.is_empty() => return None,
        None => (a.len() - a_rest.len(), a_rest, b_rest),
    };
    let differences = short::positions(!short::lanes(a).simd_eq(short::lanes(b)), a.len());
    (differences != 0).then(|| start + differences.trailing_zeros() as usize)
}

/// The order of a string and something else, which depends on which were written as literals.
fn order_mixed(
    engine: &Engine,
    text: &Str,
    is_text_literal: bool,
    other: &Value,
    is_other_literal: bool,
) -> Result<Ordering> {
    match other.tag() {
        Tag::Empty => Ok(text.byte_len().cmp(&0)),
        Tag::Date if is_other_literal => {
            order_numbers(&Value::date(convert::to_date(engine, &text.clone().into())?), other)
        }
        tag if is_other_literal && tag != Tag::Boolean => {
            order_numbers(&convert::numeral::to_double(engine.locale(), text)?.into(), other)
        }
        _ if is_text_literal || is_other_literal => {
            let mut written = Text::new();
            convert::write_scalar(engine.locale(), other, &mut written)?;
            Ok(text.as_units().cmp(&written))
        }
        _ => Ok(Ordering::Greater),
    }
}

/// The order of two numbers, in the subtype that they meet in.
pub(super) fn order_numbers(left: &Value, right: &Value) -> Result<Ordering> {
    let (a, b) = Number::of(left).zip(Number::of(right)).ok_or(ErrorCode::TYPE_MISMATCH)?;
    let (left, right) = (Domain::of(left), Domain::of(right));
    let exact = match (left.min(right), left.max(right)) {
        (_, Domain::Decimal) => a.to_decimal().ok().zip(b.to_decimal().ok()).map(|(a, b)| a.cmp(&b)),
        (Domain::Single, _) => (a.to_double() as f32).partial_cmp(&(b.to_double() as f32)),
        (Domain::Double, _) => None,
        (_, Domain::Currency) => a.to_currency().ok().zip(b.to_currency().ok()).map(|(a, b)| a.cmp(&b)),
        _ => None,
    };
    // A NaN, which only a host can supply, is unequal to everything.
    Ok(exact.or_else(|| a.to_double().partial_cmp(&b.to_double())).unwrap_or(Ordering::Greater))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_difference_decides_wherever_it_is() {
        for len in [1, 17, STRETCH - 1, STRETCH, 4 * STRETCH + 1, 13 * STRETCH] {
            let same = Str::build(len, |units| units.fill(0x1FF)).unwrap();
            assert!(order_strings(&same, &same).is_eq());
            for index in 0..len {
                let greater = Str::build(len, |units| {
                    units[..index].fill(0x1FF);
                    units[index] = 0x200;
                });
                assert!(order_strings(&same, &greater.unwrap()).is_lt(), "{index} of {len}");
                assert!(order_strings(&same, &same.slice(0..index).unwrap()).is_gt(), "{index} of {len}");
            }
        }
    }
}
