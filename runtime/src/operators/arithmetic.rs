//! `+`, `-`, `*`, `/`, `\`, `Mod` and `^`: which subtype each works in, and what happens when a result does not fit.

use vbsc_frontend::ir::Arithmetic;

use super::{has_null, with_defaults};
use crate::convert::number::{CURRENCY_SCALE, divide_to_even};
use crate::convert::{Number, to_currency, to_decimal, to_double, to_long, to_number, to_str};
use crate::{Engine, ErrorCode, Result, Tag, Value};

/// The subtype that an operation works in. In a sum, the later of two wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Domain {
    Byte,
    Integer,
    Long,
    Single,
    Double,
    Currency,
    Date,
    Decimal,
}

impl Domain {
    #[inline]
    pub fn of(value: &Value) -> Domain {
        match value.tag() {
            Tag::Byte => Domain::Byte,
            Tag::Empty | Tag::Boolean | Tag::Integer => Domain::Integer,
            Tag::Long => Domain::Long,
            Tag::Single => Domain::Single,
            Tag::Currency => Domain::Currency,
            Tag::Date => Domain::Date,
            Tag::Decimal => Domain::Decimal,
            _ => Domain::Double,
        }
    }

    /// The domain of a sum. A Single cannot hold every Long.
    #[inline]
    pub fn join(self, other: Domain) -> Domain {
        match (self.min(other), self.max(other)) {
            (Domain::Long, Domain::Single) => Domain::Double,
            (_, wider) => wider,
        }
    }

    fn for_operation(op: Arithmetic, left: &Value, right: &Value) -> Domain {
        let (a, b) = (Domain::of(left), Domain::of(right));
        let (narrower, joined) = (a.min(b), a.join(b));
        match (op, joined) {
            (Arithmetic::Power, _) => Domain::Double,
            (Arithmetic::IntegerDivide | Arithmetic::Modulo, _) => joined.min(Domain::Long),
            (_, Domain::Decimal | Domain::Single) => joined,
            (Arithmetic::Divide, _) | (Arithmetic::Multiply, Domain::Date) => Domain::Double,
            (Arithmetic::Multiply, Domain::Currency) if matches!(narrower, Domain::Single | Domain::Double) => {
                Domain::Double
            }
            (Arithmetic::Subtract, Domain::Date) if narrower == Domain::Date => Domain::Double,
            _ => joined,
        }
    }

    /// `whole` in this subtype, or in the first wider one that holds it.
    #[inline]
    pub fn widened(self, whole: i64) -> Value {
        match (u8::try_from(whole), i16::try_from(whole), i32::try_from(whole)) {
            (Ok(byte), ..) if self == Domain::Byte => byte.into(),
            (_, Ok(integer), _) if self <= Domain::Integer => integer.into(),
            (.., Ok(long)) => long.into(),
            _ => (whole as f64).into(),
        }
    }
}

#[inline(always)]
pub fn arithmetic(engine: &Engine, op: Arithmetic, left: &Value, right: &Value) -> Result<Value> {
    let wider = left.tag().max(right.tag());
    let is_whole = !matches!(op, Arithmetic::Divide | Arithmetic::Power);
    let is_real = !matches!(op, Arithmetic::IntegerDivide | Arithmetic::Modulo);
    if wider <= Tag::Long && is_whole {
        let domain = if wider == Tag::Long { Domain::Long } else { Domain::Integer };
        Ok(domain.widened(on_wholes(op, left.payload() as i64, right.payload() as i64)?))
    } else if wider <= Tag::Double && is_real {
        on_reals(op, plain_double(left), plain_double(right)).map(Value::from)
    } else if let (true, Some(a), Some(b)) = (is_whole && is_real, exact_currency(left), exact_currency(right)) {
        on_currency(op, a, b)
    } else {
        on_any(engine, op, left, right)
    }
}

/// The value of Empty, an Integer, a Long or a Double.
#[inline]
pub(super) fn plain_double(value: &Value) -> f64 {
    if value.tag() == Tag::Double { f64::from_bits(value.payload()) } else { value.payload() as i64 as f64 }
}

/// The ten-thousandths in Empty, an Integer, a Long or an amount of Currency.
#[inline]
fn exact_currency(value: &Value) -> Option<i64> {
    match value.tag() {
        Tag::Empty | Tag::Integer | Tag::Long => Some(value.payload() as i64 * CURRENCY_SCALE),
        Tag::Currency => Some(value.payload() as i64),
        _ => None,
    }
}

#[inline(never)]
fn on_any(engine: &Engine, op: Arithmetic, left: &Value, right: &Value) -> Result<Value> {
    with_defaults(engine, left, right, |left, right| {
        if has_null(left, right)? {
            return Ok(Value::NULL);
        }
        if op == Arithmetic::Add && joins(left, right) {
            let mut joined = to_str(engine, left)?;
            joined.push_str(&to_str(engine, right)?)?;
            return Ok(joined.into());
        }
        let reals = || on_reals(op, to_double(engine, left)?, to_double(engine, right)?);
        Ok(match Domain::for_operation(op, left, right) {
            domain @ (Domain::Byte | Domain::Integer | Domain::Long) => {
                domain.widened(on_wholes(op, to_long(engine, left)?.into(), to_long(engine, right)?.into())?)
            }
            Domain::Single => {
                let real = reals()?;
                if (real as f32).is_finite() { (real as f32).into() } else { real.into() }
            }
            Domain::Double => reals()?.into(),
            Domain::Date => Value::date(Number::Double(reals()?).to_date()?),
            Domain::Currency => on_currency(op, to_currency(engine, left)?, to_currency(engine, right)?)?,
            Domain::Decimal => {
                let (a, b) = (to_decimal(engine, left)?, to_decimal(engine, right)?);
                let result = match op {
                    Arithmetic::Add => a.checked_add(b),
                    Arithmetic::Subtract => a.checked_sub(b),
                    Arithmetic::Multiply => a.checked_mul(b),
                    _ if b.is_zero() => return Err(division_by_zero(a.is_zero()).into()),
                    _ => a.checked_div(b),
                };
                result.ok_or(ErrorCode::OVERFLOW)?.into()
            }
        })
    })
}

/// Whether `+` joins text: both are strings, or one is and the other is Empty.
fn joins(left: &Value, right: &Value) -> bool {
    let is_text = |tag| matches!(tag, Tag::String | Tag::Bytes);
    let (first, last) = (left.tag().min(right.tag()), left.tag().max(right.tag()));
    is_text(last) && (is_text(first) || first == Tag::Empty)
}

/// The operands fit a Long, so nothing here overflows.
#[inline]
fn on_wholes(op: Arithmetic, a: i64, b: i64) -> Result<i64> {
    Ok(match op {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        _ if b == 0 => return Err(ErrorCode::DIVISION_BY_ZERO.into()),
        Arithmetic::Modulo => (a as i32).wrapping_rem(b as i32).into(),
        _ => (a as i32).checked_div(b as i32).ok_or(ErrorCode::OVERFLOW)?.into(),
    })
}

#[inline]
fn on_reals(op: Arithmetic, a: f64, b: f64) -> Result<f64> {
    let result = match op {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Power => power(a, b),
        _ => a / b,
    };
    if result.is_finite() {
        return Ok(result);
    }
    let code = match op {
        Arithmetic::Divide if b == 0.0 => division_by_zero(a == 0.0),
        Arithmetic::Power if result.is_nan() || a == 0.0 => ErrorCode::INVALID_CALL,
        _ => ErrorCode::OVERFLOW,
    };
    Err(code.into())
}

/// Squares and the powers of two are most of what scripts ask for, and give the same as `pow` for far less.
#[inline]
pub(crate) fn power(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 {
        base * base
    } else if base == 2.0 && exponent == f64::from(exponent as i8) {
        f64::from_bits((1023 + exponent as i64).cast_unsigned() << 52)
    } else {
        whole_power(base, exponent).unwrap_or_else(|| libm::pow(base, exponent))
    }
}

/// A power of whole numbers, rounded only once. `pow` can be out in the last place, as it is for `10 ^ -5`.
#[inline]
fn whole_power(base: f64, exponent: f64) -> Option<f64> {
    let (whole_base, whole_exponent) = (base as i32, exponent as i8);
    if whole_base == 0 || f64::from(whole_base) != base || f64::from(whole_exponent) != exponent {
        return None;
    }
    let exact = i64::from(whole_base).checked_pow(whole_exponent.unsigned_abs().into())?;
    let rounded = exact as f64;
    if whole_exponent >= 0 { Some(rounded) } else { (rounded as i64 == exact).then(|| 1.0 / rounded) }
}

fn division_by_zero(is_dividend_zero: bool) -> ErrorCode {
    if is_dividend_zero { ErrorCode::OVERFLOW } else { ErrorCode::DIVISION_BY_ZERO }
}

#[inline]
fn on_currency(op: Arithmetic, a: i64, b: i64) -> Result<Value> {
    let amount = match op {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        _ => divide_to_even(i128::from(a) * i128::from(b), CURRENCY_SCALE).try_into().ok(),
    };
    Ok(Value::currency(amount.ok_or(ErrorCode::OVERFLOW)?))
}

pub(super) fn negate(engine: &Engine, operand: &Value) -> Result<Value> {
    Ok(match to_number(engine, operand)? {
        Number::Byte(byte) => (-i16::from(byte)).into(),
        Number::Integer(integer) => Domain::Integer.widened(-i64::from(integer)),
        Number::Long(long) => Domain::Long.widened(-i64::from(long)),
        Number::Single(single) => (-single).into(),
        Number::Double(double) => (-double).into(),
        Number::Currency(amount) => Value::currency(amount.checked_neg().ok_or(ErrorCode::OVERFLOW)?),
        Number::Date(date) => Value::date(Number::Double(-date).to_date()?),
        Number::Decimal(decimal) => (-decimal).into(),
    })
}
