//! Finding one run of UTF-16 in another, in linear time.
//!
//! Blocks of positions are sieved by the first and last units of the needle, with vector instructions.
//! Text that defeats the sieve is handed to Knuth, Morris and Pratt's algorithm. A search of the bytes
//! would not do: it also matches across the halves of units, and skipping those matches can take quadratic time.

use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::SmallVec;
use wide::u16x16;

use super::invalid;
use crate::locale::collate;
use crate::value::short;
use crate::{ErrorCode, Result};

/// `vbBinaryCompare` or `vbTextCompare`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    Binary,
    Text,
}

/// Where matches start. A string has fewer than 2³⁰ units.
pub(super) type Positions = SmallVec<[u32; 128]>;

impl Comparison {
    #[inline]
    pub fn from_mode(mode: i32) -> Result<Comparison> {
        match mode {
            0 => Ok(Comparison::Binary),
            1 => Ok(Comparison::Text),
            _ => Err(invalid()),
        }
    }

    /// The first match. An empty needle matches at the start.
    #[inline(always)]
    pub fn find(self, text: &[u16], needle: &[u16]) -> Result<Option<usize>> {
        match (self, needle) {
            (_, []) => Ok(Some(0)),
            (Comparison::Binary, &[unit]) => Ok(find_unit(text, unit)),
            _ => Ok(self.scan(text, needle, Break)?.break_value()),
        }
    }

    /// The last match. An empty needle matches at the end.
    pub fn find_last(self, text: &[u16], needle: &[u16]) -> Result<Option<usize>> {
        match self {
            _ if needle.is_empty() => Ok(Some(text.len())),
            Comparison::Binary => Search::<false> { text, needle }.backwards(),
            Comparison::Text => Search::<true> { text, needle }.backwards(),
        }
    }

    /// Adds the first `limit` matches that do not overlap. An empty needle has none.
    pub fn find_all(self, text: &[u16], needle: &[u16], limit: usize, positions: &mut Positions) -> Result<()> {
        if needle.is_empty() || limit == 0 {
            return Ok(());
        }
        if let (Comparison::Binary, &[unit], true) = (self, needle, limit >= text.len()) {
            return find_every_unit(text, unit, positions);
        }
        let outcome = self.scan(text, needle, |position| {
            if positions.len() == positions.capacity() && positions.try_reserve(1).is_err() {
                return Break(Err(ErrorCode::OUT_OF_MEMORY.into()));
            }
            positions.push(position as u32);
            if positions.len() == limit { Break(Ok(())) } else { Continue(()) }
        })?;
        outcome.break_value().unwrap_or(Ok(()))
    }

    #[inline(never)]
    fn scan<T>(self, text: &[u16], needle: &[u16], found: impl Visit<T>) -> Result<ControlFlow<T>> {
        match self {
            Comparison::Binary => Search::<false> { text, needle }.forwards(found),
            Comparison::Text => Search::<true> { text, needle }.forwards(found),
        }
    }
}

/// Told of each match, and says whether to stop.
trait Visit<T>: FnMut(usize) -> ControlFlow<T> {}
impl<T, F: FnMut(usize) -> ControlFlow<T>> Visit<T> for F {}

const BLOCK: usize = short::UNITS;

#[inline]
pub(crate) fn find_unit(text: &[u16], unit: u16) -> Option<usize> {
    let first = |start, matches: u64| match matches {
        0 => Continue(()),
        _ => Break(start + matches.trailing_zeros() as usize),
    };
    scan_for_unit(text, unit, first).break_value()
}

fn find_every_unit(text: &[u16], unit: u16, positions: &mut Positions) -> Result<()> {
    let outcome = scan_for_unit(
        text,
        unit,
        #[inline(always)]
        |start, mut matches| {
            if positions.capacity() - positions.len() < STRIDE && positions.try_reserve(STRIDE).is_err() {
                return Break(ErrorCode::OUT_OF_MEMORY.into());
            }
            while matches != 0 {
                positions.push(start as u32 + matches.trailing_zeros());
                matches &= matches - 1;
            }
            Continue(())
        },
    );
    outcome.break_value().map_or(Ok(()), Err)
}

/// How many units [`scan_for_unit`] compares before it looks at the outcome, which is hard to predict.
const STRIDE: usize = 4 * BLOCK;

/// Gives `visit` where each stride starts, and a bit for each of its units that is `unit`. A needle of one unit, which
/// is the usual kind, needs no more than that.
#[inline(always)]
pub(super) fn scan_for_unit<T>(
    text: &[u16],
    unit: u16,
    mut visit: impl FnMut(usize, u64) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let wanted = u16x16::splat(unit);
    let (strides, rest) = text.as_chunks::<STRIDE>();
    for (index, stride) in strides.iter().enumerate() {
        visit(index * STRIDE, matches_in(stride, wanted))?;
    }
    if !rest.is_empty() {
        visit(text.len() - rest.len(), matches_in(rest, wanted))?;
    }
    Continue(())
}

#[inline(always)]
fn matches_in(stride: &[u16], wanted: u16x16) -> u64 {
    match stride.len() {
        BLOCK.. => short::starts(BLOCK, stride.len()).into_iter().fold(0, |bits, start| {
            let block = u16x16::from(*stride[start..].first_chunk::<BLOCK>().expect("a quarter is whole"));
            bits | u64::from(block.simd_eq(wanted).to_bitmask()) << start
        }),
        _ => short::positions(short::lanes(stride).simd_eq(wanted), stride.len()).into(),
    }
}

/// The needle is not empty.
#[derive(Clone, Copy)]
struct Search<'a, const FOLDS: bool> {
    text: &'a [u16],
    needle: &'a [u16],
}

impl<const FOLDS: bool> Search<'_, FOLDS> {
    #[inline]
    fn forwards<T>(self, mut found: impl Visit<T>) -> Result<ControlFlow<T>> {
        let (mut free_from, mut wasted) = (0, 0);
        for block in (0..self.starts()).step_by(BLOCK) {
            let mut candidates = self.sieve(block);
            while candidates != 0 {
                let position = block + candidates.trailing_zeros() as usize;
                candidates &= candidates - 1;
                if position < free_from {
                    continue;
                }
                if self.matches(position, &mut wasted) {
                    if let Break(result) = found(position) {
                        return Ok(Break(result));
                    }
                    free_from = position + self.needle.len();
                } else if self.is_slow(wasted, position) {
                    let (text, needle) = (self.text[position..].iter(), self.needle.iter());
                    return Self::without_backtracking(text, needle, |offset| found(position + offset));
                }
            }
        }
        Ok(Continue(()))
    }

    fn backwards(self) -> Result<Option<usize>> {
        let mut wasted = 0;
        for block in (0..self.starts()).step_by(BLOCK).rev() {
            let mut candidates = self.sieve(block);
            while let Some(bit) = candidates.checked_ilog2() {
                let position = block + bit as usize;
                candidates ^= 1 << bit;
                if self.matches(position, &mut wasted) {
                    return Ok(Some(position));
                }
                if self.is_slow(wasted, self.starts() - position) {
                    let (text, needle) = (&self.text[..position + self.needle.len()], self.needle.iter().rev());
                    let outcome = Self::without_backtracking(text.iter().rev(), needle, Break)?;
                    return Ok(outcome.break_value().map(|offset| position - offset));
                }
            }
        }
        Ok(None)
    }

    /// How many positions leave room for the needle.
    #[inline]
    fn starts(self) -> usize {
        (self.text.len() + 1).saturating_sub(self.needle.len())
    }

    /// A bit for each position of a block at which the needle's first and last units may match.
    #[inline(always)]
    fn sieve(self, block: usize) -> u32 {
        let last = self.needle.len() - 1;
        let (head, tail) = (self.needle[0], self.needle[last]);
        // A last block that is short is read as the end of a whole one, if the text is long enough.
        let start = block.min(self.starts().saturating_sub(BLOCK));
        let (heads, tails) = (&self.text[start..], &self.text[start + last..]);
        let passes = |heads, tails| Self::may_equal(heads, head) & Self::may_equal(tails, tail);
        if let (Some(&heads), Some(&tails)) = (heads.first_chunk::<BLOCK>(), tails.first_chunk::<BLOCK>()) {
            return passes(heads.into(), tails.into()).to_bitmask() >> (block - start);
        }
        short::positions(passes(short::lanes(&heads[..tails.len()]), short::lanes(tails)), tails.len())
    }

    /// Never false for a unit that equals `wanted`. Text comparison rules out only ASCII that folds differently.
    #[inline(always)]
    fn may_equal(units: u16x16, wanted: u16) -> u16x16 {
        const CASE_BIT: u16 = 0x20;
        if !FOLDS {
            return units.simd_eq(u16x16::splat(wanted));
        }
        let is_ascii = (units & u16x16::splat(!0x7F)).simd_eq(u16x16::splat(0));
        (units | u16x16::splat(CASE_BIT)).simd_eq(u16x16::splat(Self::key(wanted) | CASE_BIT)) | !is_ascii
    }

    #[inline(always)]
    fn key(unit: u16) -> u16 {
        if FOLDS { collate::fold(unit) } else { unit }
    }

    /// Checks a position that passed the sieve, adding the units compared in vain to `wasted`.
    #[inline(always)]
    fn matches(self, position: usize, wasted: &mut usize) -> bool {
        if !FOLDS && self.needle.len() <= 2 {
            return true;
        }
        let mut pairs = self.text[position..].iter().zip(self.needle);
        let mismatch = pairs.position(|(&a, &b)| a != b && Self::key(a) != Self::key(b));
        *wasted += mismatch.unwrap_or(0);
        mismatch.is_none()
    }

    #[inline]
    fn is_slow(self, wasted: usize, progress: usize) -> bool {
        wasted > 4 * (progress + self.needle.len())
    }

    /// Knuth, Morris and Pratt's search, in whichever direction the iterators run.
    #[cold]
    fn without_backtracking<'a, T>(
        text: impl Iterator<Item = &'a u16>,
        needle: impl ExactSizeIterator<Item = &'a u16>,
        mut found: impl Visit<T>,
    ) -> Result<ControlFlow<T>> {
        /// A unit of the needle, with the longest proper prefix that also ends there.
        struct State {
            key: u16,
            border: u32,
        }
        let advance = |states: &[State], mut matched: usize, key: u16| {
            while matched > 0 && states[matched].key != key {
                matched = states[matched - 1].border as usize;
            }
            matched + usize::from(states[matched].key == key)
        };
        let mut states: Vec<State> = Vec::new();
        states.try_reserve_exact(needle.len()).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
        for key in needle.map(|&unit| Self::key(unit)) {
            let border = states.last().map_or(0, |previous| advance(&states, previous.border as usize, key));
            states.push(State { key, border: border as u32 });
        }
        let mut matched = 0;
        for (offset, &unit) in text.enumerate() {
            matched = advance(&states, matched, Self::key(unit));
            if matched == states.len() {
                if let Break(result) = found(offset + 1 - matched) {
                    return Ok(Break(result));
                }
                matched = 0;
            }
        }
        Ok(Continue(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtins::Random;

    /// Long runs of one letter make the sieve useless, so this reaches the fallback too.
    #[test]
    fn agrees_with_trying_every_position() {
        let random = Random::default();
        let below = |bound: usize| (random.next() * bound as f32) as usize;
        for round in 0..4000 {
            let alphabet = [0x61, 0x62, 0x41, 0x6100, 0xE9, 0xC9];
            let rarity = [6, 40, 200][round % 3];
            let word = |len| (0..len).map(|_| *alphabet.get(below(rarity)).unwrap_or(&0x61)).collect::<Vec<u16>>();
            let (text, needle) = (word(below(200)), word(1 + below([3, 40][round % 2])));
            for comparison in [Comparison::Binary, Comparison::Text] {
                let key = |unit: &u16| if comparison == Comparison::Text { collate::fold(*unit) } else { *unit };
                let is_match = |window: &[u16]| window.iter().map(key).eq(needle.iter().map(key));
                let windows = text.windows(needle.len());
                assert_eq!(comparison.find(&text, &needle).unwrap(), windows.clone().position(is_match));
                assert_eq!(comparison.find_last(&text, &needle).unwrap(), windows.clone().rposition(is_match));

                let (mut expected, mut actual) = (Positions::new(), Positions::new());
                for (position, window) in (0..).zip(windows) {
                    if is_match(window) && expected.last().is_none_or(|last| position >= last + needle.len() as u32) {
                        expected.push(position);
                    }
                }
                comparison.find_all(&text, &needle, usize::MAX, &mut actual).unwrap();
                assert_eq!(actual, expected);
            }
        }
    }
}
