//! `Escape` and `Unescape`, which are JScript's.

use std::convert::Infallible;
use std::ops::ControlFlow::Continue;

use super::Arguments;
use super::math::DIGITS;
use super::search::scan_for_unit;
use crate::value::{bytes_of, short};
use crate::{Result, Str, Value};

const PERCENT: u16 = b'%' as u16;
const WIDE: u16 = b'u' as u16;

pub(super) fn escape(args: &Arguments<'_>) -> Result<Value> {
    args.text(0).and_then(|text| escaped(&text)).map(Value::from)
}

pub(super) fn unescape(args: &Arguments<'_>) -> Result<Value> {
    args.text(0).and_then(|text| unescaped(&text)).map(Value::from)
}

fn escaped(text: &Str) -> Result<Str> {
    /// How many units are spelt in a buffer, which has room for whole spellings to be stored, before it is added.
    const CHUNK: usize = 64;
    const ROOM: usize = (6 * CHUNK).next_power_of_two();
    let is_kept = |&unit: &u16| SPELLINGS.get(usize::from(unit)).is_some_and(|&[.., len]| len == 1);
    if text.iter().all(is_kept) {
        return Ok(text.clone());
    }
    let mut escaped = Str::with_capacity((text.byte_len() / 2 * 3).min(Str::MAX_BYTES))?;
    let mut buffer = [0; ROOM + 6];
    for chunk in text.chunks(CHUNK) {
        let mut len = 0;
        let mut spell = |unit: u16| {
            // The remainder only spares a test of the bounds.
            let room = &mut buffer[len % ROOM..];
            if let Some(spelling) = SPELLINGS.get(usize::from(unit)) {
                room[..4].copy_from_slice(spelling);
                len += usize::from(spelling[3]);
            } else {
                let digits = [12, 8, 4, 0].map(|shift| digit(unit >> shift));
                room[..6].copy_from_slice(&[PERCENT, WIDE, digits[0], digits[1], digits[2], digits[3]]);
                len += 6;
            }
        };
        // Without a test in it, the loop is unrolled.
        if chunk.iter().fold(0, |bits, unit| bits | unit) <= 0xFF {
            chunk.iter().for_each(|&unit| spell(unit & 0xFF));
        } else {
            chunk.iter().for_each(|&unit| spell(unit));
        }
        escaped.push_units(&buffer[..len])?;
    }
    Ok(escaped)
}

/// Up to three units for each byte, and how many there are.
static SPELLINGS: [[u16; 4]; 256] = {
    let (mut spellings, mut unit) = ([[0; 4]; 256], 0);
    while unit < 256 {
        spellings[unit as usize] = match unit as u8 {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'@' | b'*' | b'_' | b'+' | b'-' | b'.' | b'/' => [unit, 0, 0, 1],
            _ => [PERCENT, digit(unit >> 4), digit(unit), 3],
        };
        unit += 1;
    }
    spellings
};

const fn digit(bits: u16) -> u16 {
    DIGITS[bits as usize & 0xF] as u16
}

/// A `%` that starts no sequence stands for itself.
fn unescaped(text: &Str) -> Result<Str> {
    if !text.contains(&PERCENT) {
        return Ok(text.clone());
    }
    let text = text.as_units();
    Str::written(2 * text.len(), |tail| {
        let mut kept_from = 0;
        let Continue(()) = scan_for_unit::<Infallible>(
            text,
            PERCENT,
            #[inline(always)]
            |start, mut signs| {
                while signs != 0 {
                    let sign = start + signs.trailing_zeros() as usize;
                    signs &= signs - 1;
                    tail.push_start::<{ short::BYTES }>(bytes_of(&text[kept_from..]), 2 * (sign - kept_from));
                    let (unit, len) = sequence(&text[sign..]);
                    tail.push_repeated(unit, 1);
                    kept_from = sign + len;
                }
                Continue(())
            },
        );
        tail.push(bytes_of(&text[kept_from..]));
    })
}

/// The unit that the `%` at the start of `text` begins to spell, and the length of that spelling.
#[inline(always)]
fn sequence(text: &[u16]) -> (u16, usize) {
    match *text {
        [_, high, low, ..] if let Some(byte) = byte(high, low) => (byte, 3),
        [_, WIDE, a, b, c, d, ..] if let (Some(high), Some(low)) = (byte(a, b), byte(c, d)) => (high << 8 | low, 6),
        _ => (PERCENT, 1),
    }
}

/// What two hexadecimal digits spell.
#[inline(always)]
fn byte(high: u16, low: u16) -> Option<u16> {
    /// Anything that is no digit is worth too much for a byte.
    static VALUES: [u16; 128] = {
        let (mut values, mut value) = ([0x100; 128], 0);
        while value < 16 {
            values[DIGITS[value] as usize] = value as u16;
            values[DIGITS[value].to_ascii_lowercase() as usize] = value as u16;
            value += 1;
        }
        values
    };
    Some(VALUES.get(usize::from(high))? << 4 | VALUES.get(usize::from(low))?).filter(|&byte| byte <= 0xFF)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_is_escaped_and_restored_at_every_position() {
        let spelling = |&unit: &u16| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => char::from(byte).to_string(),
            Ok(byte) => format!("%{byte:02X}"),
            Err(_) => format!("%u{unit:04X}"),
        };
        let sparse =
            (0..150).flat_map(|len| (0..len).map(move |at| (0..len).map(move |i| [97, 32][usize::from(i == at)])));
        for text in sparse.map(Vec::from_iter).chain([Vec::from_iter(0..=u16::MAX)]) {
            let escaped = escaped(&Str::from_units(&text).unwrap()).unwrap();
            assert_eq!(escaped.to_string(), text.iter().map(spelling).collect::<String>());
            assert_eq!(*unescaped(&escaped).unwrap(), text);
        }
    }

    #[test]
    fn a_broken_sequence_stays() {
        for text in ["%", "%4", "%u", "%u004", "%4G", "%G4", "%u00G1", "%U0041", "%\u{134}1", "%%"] {
            let unescaped = |text: String| unescaped(&text.into()).unwrap().to_string();
            assert_eq!(unescaped(format!("%4a{text}")), format!("J{text}"));
            assert_eq!(unescaped(format!("{text}%u004A")), format!("{text}J"));
        }
    }
}
