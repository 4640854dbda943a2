//! Mathematics. Transcendental functions come from Rust libraries, so that every target gives the same bits.
//!
//! `pxfm` rounds correctly. Only its `exp` is also quicker than `libm`'s and small.

use rust_decimal::RoundingStrategy;

use super::{Arguments, invalid, length};
use crate::{ErrorCode, Result, Str, Value, View, convert};

#[inline]
pub(super) fn real(args: &Arguments<'_>, function: fn(f64) -> f64) -> Result<Value> {
    Ok(function(args.convert(0, convert::to_double)?).into())
}

pub(super) fn exp(args: &Arguments<'_>) -> Result<Value> {
    let power = pxfm::f_exp(args.convert(0, convert::to_double)?);
    if power.is_finite() { Ok(power.into()) } else { Err(ErrorCode::OVERFLOW.into()) }
}

pub(super) fn log(args: &Arguments<'_>) -> Result<Value> {
    let number = args.convert(0, convert::to_double)?;
    if number > 0.0 { Ok(libm::log(number).into()) } else { Err(invalid()) }
}

pub(super) fn square_root(args: &Arguments<'_>) -> Result<Value> {
    let number = args.convert(0, convert::to_double)?;
    if number >= 0.0 { Ok(number.sqrt().into()) } else { Err(invalid()) }
}

pub(super) fn sign(args: &Arguments<'_>) -> Result<Value> {
    let number = args.convert(0, convert::to_double)?;
    Ok((i16::from(number > 0.0) - i16::from(number < 0.0)).into())
}

/// The lowest Integer and the lowest Long widen, as they do when negated.
pub(super) fn abs(args: &Arguments<'_>) -> Result<Value> {
    let value = args.value(0)?;
    Ok(match value.view() {
        View::Null | View::Byte(_) => value.into_owned(),
        View::Empty => 0_i16.into(),
        View::Boolean(truth) => i16::from(truth).into(),
        View::Integer(integer) => integer.checked_abs().map_or_else(|| (-i32::from(integer)).into(), Value::from),
        View::Long(long) => long.checked_abs().map_or_else(|| (-f64::from(long)).into(), Value::from),
        View::Single(single) => single.abs().into(),
        View::Currency(currency) => Value::currency(currency.checked_abs().ok_or(ErrorCode::OVERFLOW)?),
        View::Date(days) => Value::date(days.abs()),
        View::Decimal(decimal) => decimal.abs().into(),
        _ => convert::to_double(args.engine, &value)?.abs().into(),
    })
}

#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Down,
    TowardsZero,
    HalfToEven,
}

/// `Int` and `Fix`.
#[inline(always)]
pub(super) fn whole(args: &Arguments<'_>, rounding: Rounding) -> Result<Value> {
    let value = args.value(0)?;
    match value.view() {
        View::Boolean(truth) => Ok((-i16::from(truth)).into()),
        _ => rounding.value(args, &value, 0),
    }
}

pub(super) fn round(args: &Arguments<'_>) -> Result<Value> {
    let (decimals, value) = (args.long_or(1, 0)?, args.value(0)?);
    Rounding::HalfToEven.value(args, &value, length(decimals)? as u32)
}

impl Rounding {
    /// Keeps a number's subtype.
    #[inline(always)]
    fn value(self, args: &Arguments<'_>, value: &Value, decimals: u32) -> Result<Value> {
        Ok(match value.view() {
            View::Null | View::Boolean(_) | View::Byte(_) | View::Integer(_) | View::Long(_) => value.clone(),
            View::Empty => 0_i16.into(),
            View::Single(single) => (self.double(single.into(), decimals) as f32).into(),
            View::Currency(currency) => Value::currency(self.currency(currency, decimals)?),
            View::Date(days) => Value::date(self.double(days, decimals)),
            View::Decimal(decimal) => decimal.round_dp_with_strategy(decimals, self.strategy()).into(),
            _ => self.double(convert::to_double(args.engine, value)?, decimals).into(),
        })
    }

    #[inline(always)]
    fn double(self, number: f64, decimals: u32) -> f64 {
        /// From here on every Double is whole.
        const WHOLE: f64 = (1_u64 << 52) as f64;
        /// The highest power of ten that a Double holds exactly.
        const MAX_DECIMALS: u32 = 22;
        let to_whole = |number: f64| match self {
            Rounding::Down => number.floor(),
            Rounding::TowardsZero => number.trunc(),
            Rounding::HalfToEven => number.round_ties_even(),
        };
        match decimals {
            0 => to_whole(number),
            1..=MAX_DECIMALS => {
                let scale = (0..decimals).fold(1.0, |scale, _| scale * 10.0);
                if (number * scale).abs() < WHOLE { to_whole(number * scale) / scale } else { number }
            }
            _ => number,
        }
    }

    fn currency(self, ten_thousandths: i64, decimals: u32) -> Result<i64> {
        // Dividing by a constant is much the quicker.
        let divided = |step: i64| (step, ten_thousandths.div_euclid(step), ten_thousandths.rem_euclid(step));
        let (step, steps, rest) = match decimals {
            0 => divided(10_000),
            1 => divided(1000),
            2 => divided(100),
            3 => divided(10),
            _ => return Ok(ten_thousandths),
        };
        let is_raised = match self {
            Rounding::Down => false,
            Rounding::TowardsZero => steps < 0 && rest > 0,
            Rounding::HalfToEven => rest * 2 + (steps & 1) > step,
        };
        (steps + i64::from(is_raised)).checked_mul(step).ok_or_else(|| ErrorCode::OVERFLOW.into())
    }

    fn strategy(self) -> RoundingStrategy {
        match self {
            Rounding::Down => RoundingStrategy::ToNegativeInfinity,
            Rounding::TowardsZero => RoundingStrategy::ToZero,
            Rounding::HalfToEven => RoundingStrategy::MidpointNearestEven,
        }
    }
}

pub(super) const DIGITS: &[u8; 16] = b"0123456789ABCDEF";

/// `Hex` and `Oct`, with `BITS` to a digit. A negative Integer shows its 16 bits, and any other negative number 32.
pub(super) fn digits<const BITS: u32>(args: &Arguments<'_>) -> Result<Value> {
    let value = args.value(0)?;
    let mut bits = match value.view() {
        View::Null => return Ok(Value::NULL),
        View::Integer(_) | View::Boolean(_) => convert::to_long(args.engine, &value)? as u32 & 0xFFFF,
        _ => convert::to_long(args.engine, &value)? as u32,
    };
    let mut units = [0; 11];
    let units = &mut units[..(bits.checked_ilog2().unwrap_or(0) / BITS + 1) as usize];
    for unit in units.iter_mut().rev() {
        *unit = DIGITS[bits as usize % (1 << BITS)].into();
        bits >>= BITS;
    }
    Str::from_units(units).map(Value::from)
}

pub(super) fn rgb(args: &Arguments<'_>) -> Result<Value> {
    let (blue, green, red) = (args.long(2)?, args.long(1)?, args.long(0)?);
    if red | green | blue < 0 {
        return Err(invalid());
    }
    Ok((red.min(255) | green.min(255) << 8 | blue.min(255) << 16).into())
}
