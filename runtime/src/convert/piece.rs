//! Values whose text can be measured before it is written, so that joining them needs one allocation and no buffer.

use crate::value::Tail;
use crate::{Result, Str, Tag, Value};

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Text(&'a [u8]),
    Whole(i32),
}

impl<'a> Piece<'a> {
    /// Gives nothing for a value that must be converted first, and for Null.
    #[inline(always)]
    pub fn of(value: &'a Value) -> Option<Piece<'a>> {
        if let Some(text) = value.as_str() {
            return Some(Piece::Text(text.as_bytes()));
        }
        if let Some(whole) = value.as_integer() {
            return Some(Piece::Whole(whole));
        }
        let real = f64::from_bits(value.payload());
        match value.tag() {
            Tag::Empty => Some(Piece::Text(&[])),
            Tag::Double if real == f64::from(real as i32) => Some(Piece::Whole(real as i32)),
            _ => None,
        }
    }

    /// How many bytes the text of `values` takes, if all are pieces.
    #[inline(always)]
    pub fn measure(values: impl Iterator<Item = &'a Value>) -> Option<usize> {
        let mut bytes = 0;
        for value in values {
            bytes += Piece::of(value)?.byte_len();
        }
        Some(bytes)
    }

    /// Pushes the text of a value that has been measured.
    #[inline(always)]
    pub fn write(value: &Value, tail: &mut Tail<'_>) {
        match Piece::of(value) {
            Some(Piece::Text(bytes)) => tail.push(bytes),
            Some(Piece::Whole(whole)) => write_whole(whole, tail),
            None => {}
        }
    }

    #[inline(always)]
    pub fn byte_len(self) -> usize {
        match self {
            Piece::Text(bytes) => bytes.len(),
            Piece::Whole(whole) => 2 * (usize::from(whole < 0) + digit_count(whole)),
        }
    }
}

#[inline]
pub fn whole_to_str(whole: i32) -> Result<Str> {
    match whole {
        0..10 => Ok(Str::from_unit(u16::from(b'0') + whole as u16)),
        _ => Str::written(Piece::Whole(whole).byte_len(), |tail| write_whole(whole, tail)),
    }
}

const POWERS: [u32; 10] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];

/// The code unit at an index in a number's text.
#[inline]
pub fn unit_of_whole(whole: i32, index: usize) -> Option<u16> {
    let Some(index) = index.checked_sub(usize::from(whole < 0)) else { return Some(b'-'.into()) };
    let place = digit_count(whole).checked_sub(index + 1)?;
    Some(u16::from(b'0') + (whole.unsigned_abs() / POWERS[place] % 10) as u16)
}

#[inline(always)]
fn digit_count(whole: i32) -> usize {
    // The number of bits tells the logarithm, or one more. `ilog10` would branch.
    let magnitude = whole.unsigned_abs() | 1;
    let guess = ((magnitude.ilog2() as usize + 1) * 1233) >> 12;
    guess + usize::from(magnitude >= POWERS[guess])
}

#[inline(always)]
pub fn write_whole(whole: i32, tail: &mut Tail<'_>) {
    if whole < 0 {
        tail.push(&u16::from(b'-').to_ne_bytes());
    }
    let mut rest = whole.unsigned_abs();
    tail.push_backwards(digit_count(whole), || {
        let digit = (rest % 10) as u16;
        rest /= 10;
        u16::from(b'0') + digit
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_of_every_length() {
        let powers = (0..10).map(|exponent| 10_i32.pow(exponent)).chain((0..31).map(|exponent| 1 << exponent));
        for whole in powers.flat_map(|power| [power - 1, power, -power, 1 - power]).chain([i32::MIN, i32::MAX]) {
            assert_eq!(whole_to_str(whole).unwrap().to_string(), whole.to_string());
            assert!((0..).map_while(|index| unit_of_whole(whole, index)).eq(whole.to_string().encode_utf16()));
        }
    }
}
