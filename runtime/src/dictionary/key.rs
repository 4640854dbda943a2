//! When two values are the same key.
//!
//! Numbers, Booleans and dates are compared by value, whatever their subtypes, and never equal a string. Objects are
//! compared by identity. Empty is the same key as zero and as `""`, although those two differ.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;

use crate::convert::Number;
use crate::locale::collate::{self, fold};
use crate::value::{Decimal, bytes_of, short};
use crate::{ErrorCode, Result, Value, View, memory};

#[derive(Default)]
pub(super) struct KeyRules {
    /// Seeded, so that no set of keys is slow every time.
    hasher: RandomState,
    /// `CompareMode`. Anything but zero ignores case.
    pub mode: i32,
}

/// The hash of Empty, and so of everything that equals it.
const BLANK: u32 = 0;
/// `HashVal` is one of this many buckets.
const BUCKETS: u32 = 1201;

impl KeyRules {
    #[inline(always)]
    pub fn hash_bytes(&self, bytes: &[u8]) -> u32 {
        if bytes.is_empty() {
            return BLANK;
        }
        let mut hasher = self.hasher.build_hasher();
        if let Some([a, b, c, d]) = short::words(bytes) {
            hasher.write_u128(u128::from(a) << 64 | u128::from(b));
            hasher.write_u128(u128::from(c) << 64 | u128::from(d));
            hasher.write_usize(bytes.len());
        } else {
            hasher.write(bytes);
        }
        hasher.finish() as u32
    }

    #[inline]
    pub fn hash_number(&self, number: f64) -> u32 {
        if number == 0.0 { BLANK } else { self.hasher.hash_one(number.to_bits().rotate_left(32)) as u32 }
    }

    /// Fails if `key` cannot be a key.
    pub fn hash(&self, key: &Value) -> Result<u32> {
        Ok(match key.view() {
            View::Empty | View::Null | View::Nothing => BLANK,
            View::String(text) if self.mode == 0 => self.hash_bytes(text.as_bytes()),
            View::String(text) => {
                memory::ensure(2 * text.byte_len())?;
                let folded: smallvec::SmallVec<[u16; 64]> = text.iter().map(|&unit| fold(unit)).collect();
                self.hash_bytes(bytes_of(&folded))
            }
            View::Object(object) => self.hasher.hash_one(object.identity()) as u32,
            // Currency can be finer than a Double, but only a few amounts share each one.
            _ => self.hash_number(number(key).ok_or(ErrorCode::INVALID_CALL)?),
        })
    }

    #[inline]
    pub fn equal(&self, left: &Value, right: &Value) -> bool {
        match (left.as_str(), right.as_str()) {
            (Some(left), Some(right)) if self.mode == 0 => left == right,
            (Some(left), Some(right)) => collate::equal(left, right),
            _ => (left.tag() == right.tag() && left.payload() == right.payload()) || equal_others(left, right),
        }
    }

    /// What `HashVal` gives: the bucket that Microsoft's Dictionary would keep `key` in.
    pub fn bucket(&self, key: &Value) -> Result<u32> {
        let hash = match key.view() {
            View::Empty | View::Null | View::Nothing => 0,
            View::String(text) => text.iter().fold(0_u32, |hash, &unit| {
                hash.wrapping_mul(17).wrapping_add(if self.mode == 0 { unit } else { fold(unit) }.into())
            }),
            View::Object(object) => object.identity() as u32 ^ (object.identity() as u64 >> 32) as u32,
            _ => (number(key).ok_or(ErrorCode::INVALID_CALL)? as f32).to_bits(),
        };
        Ok(hash % BUCKETS)
    }
}

fn equal_others(left: &Value, right: &Value) -> bool {
    match (left.view(), right.view()) {
        (View::Object(left), View::Object(right)) => left.is(right),
        (View::Empty, View::String(text)) | (View::String(text), View::Empty) => text.byte_len() == 0,
        _ => match (exact(left), exact(right)) {
            (Some(left), Some(right)) => left == right,
            _ => number(left).is_some_and(|left| Some(left) == number(right)),
        },
    }
}

/// The value of a number that a Double may not hold exactly.
fn exact(key: &Value) -> Option<Decimal> {
    match key.view() {
        View::Currency(ten_thousandths) => Some(Decimal::new(ten_thousandths, 4)),
        View::Decimal(decimal) => Some(decimal),
        _ => None,
    }
}

fn number(key: &Value) -> Option<f64> {
    Number::of(key).map(Number::to_double)
}
