//! Single characters: their codes, their case, and runs of them.

use wide::u16x16;

use super::{Arguments, invalid, length};
use crate::locale::{UnitMap, code_page};
use crate::value::short;
use crate::{Engine, Result, Str, Value, convert};

pub(super) fn is_double_byte(engine: &Engine) -> bool {
    code_page::is_double_byte(engine.code_page.get())
}

#[inline]
pub(super) fn asc(args: &Arguments<'_>) -> Result<Value> {
    let unit = first_unit(args.text(0)?.as_ref())?;
    Ok(((if unit < 0x80 { unit } else { code_page::encode(args.engine.code_page.get(), unit) }) as i16).into())
}

#[inline]
pub(super) fn asc_w(args: &Arguments<'_>) -> Result<Value> {
    Ok((first_unit(args.text(0)?.as_ref())? as i16).into())
}

#[inline]
pub(super) fn chr(args: &Arguments<'_>) -> Result<Value> {
    let code = code(args.long(0)?)?;
    Ok(Str::from_unit(if code < 0x80 { code } else { decode(args.engine, code)? }).into())
}

#[inline]
pub(super) fn chr_w(args: &Arguments<'_>) -> Result<Value> {
    Ok(Str::from_unit(code(args.long(0)?)?).into())
}

#[inline]
fn first_unit(text: &Str) -> Result<u16> {
    text.first().copied().ok_or_else(invalid)
}

/// Sixteen bits, written with a sign or without.
#[inline]
fn code(number: i32) -> Result<u16> {
    if (-0x8000..=0xFFFF).contains(&number) { Ok(number as u16) } else { Err(invalid()) }
}

/// A code that stands for no character gives a question mark.
fn decode(engine: &Engine, code: u16) -> Result<u16> {
    if code > 0xFF && !is_double_byte(engine) {
        return Err(invalid());
    }
    Ok(code_page::decode(engine.code_page.get(), code).unwrap_or(b'?'.into()))
}

pub(super) fn space(args: &Arguments<'_>) -> Result<Value> {
    run(args.long(0)?, b' '.into())
}

/// `String`, which takes a string's first character or a character's code.
pub(super) fn repeat(args: &Arguments<'_>) -> Result<Value> {
    let (character, count) = (args.value(1)?, args.long(0)?);
    let unit = match character.as_str() {
        Some(text) => first_unit(text)?,
        None => {
            let code = code(convert::to_long(args.engine, &character)?)?;
            decode(args.engine, if is_double_byte(args.engine) { code } else { code % 256 })?
        }
    };
    run(count, unit)
}

#[inline]
fn run(count: i32, unit: u16) -> Result<Value> {
    Ok(match length(count)? {
        0 => Str::empty(),
        1 => Str::from_unit(unit),
        len @ ..=short::UNITS => Str::from_units(&[unit; short::UNITS][..len])?,
        len => Str::written(2 * len, |tail| tail.push_repeated(unit, len))?,
    }
    .into())
}

#[inline(always)]
pub(super) fn upper_case(args: &Arguments<'_>) -> Result<Value> {
    static UPPER: UnitMap = UnitMap::new(to_upper);
    args.map_text(0, |text| change_case(text, b'a', &UPPER))
}

#[inline(always)]
pub(super) fn lower_case(args: &Arguments<'_>) -> Result<Value> {
    static LOWER: UnitMap = UnitMap::new(to_lower);
    args.map_text(0, |text| change_case(text, b'A', &LOWER))
}

/// Changes the 26 ASCII letters from `first_letter` directly, and other characters through `table`.
fn change_case(text: &Str, first_letter: u8, table: &UnitMap) -> Result<Str> {
    let change = |units| short::case_bits(units, first_letter);
    let (blocks, rest) = text.as_chunks::<{ short::UNITS }>();
    let mut bits = if rest.is_empty() { u16x16::splat(0) } else { short::lanes(rest) };
    let mut changes = change(bits);
    for &block in blocks {
        (bits, changes) = (bits | u16x16::from(block), changes | change(block.into()));
    }
    let is_zero = |units: u16x16| units == u16x16::splat(0);
    match **text {
        _ if !is_zero(bits & u16x16::splat(!0x7F)) => map_units(text, table),
        _ if is_zero(changes) => Ok(text.clone()),
        [letter] => Ok(Str::from_unit(letter ^ 0x20)),
        _ => Str::written(2 * text.len(), |tail| tail.push_mapped(text, |units| units ^ change(units))),
    }
}

#[inline(never)]
fn map_units(text: &[u16], table: &UnitMap) -> Result<Str> {
    Str::build(text.len(), |units| table.map(text, units))
}

/// Windows changes the case only of letters that change back, so `ß` and `µ` stay. Final sigma is the exception.
fn to_upper(unit: u16) -> u16 {
    const FINAL_SIGMA: u16 = 0x3C2;
    let upper = mapped(unit, char::to_uppercase);
    if unit == FINAL_SIGMA || mapped(upper, char::to_lowercase) == unit { upper } else { unit }
}

fn to_lower(unit: u16) -> u16 {
    let lower = mapped(unit, char::to_lowercase);
    if mapped(lower, char::to_uppercase) == unit { lower } else { unit }
}

/// The unit itself unless `map` gives exactly one unit.
fn mapped<Chars: ExactSizeIterator<Item = char>>(unit: u16, map: impl Fn(char) -> Chars) -> u16 {
    let only = char::from_u32(unit.into()).map(map).filter(|chars| chars.len() == 1).and_then(|mut chars| chars.next());
    only.and_then(|only| u16::try_from(only).ok()).unwrap_or(unit)
}
