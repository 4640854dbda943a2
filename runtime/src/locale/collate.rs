//! `vbTextCompare`: Windows' word sort, ignoring case, character width and the kind of kana.
//!
//! Letters decide first, then accents, then hyphens and apostrophes. Punctuation comes before digits, and digits
//! before letters. The order is the same in every built-in locale.

use std::cmp::Ordering;
use std::num::NonZero;

use smallvec::SmallVec;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};
use wide::u16x16;

use crate::value::short;

/// The one code unit that stands for every form of `unit`. Searching and hashing compare these.
#[inline]
pub fn fold(unit: u16) -> u16 {
    static BEYOND_ASCII: super::UnitMap = super::UnitMap::new(fold_beyond_ascii);
    match u8::try_from(unit) {
        Ok(byte @ ..0x80) => byte.to_ascii_lowercase().into(),
        _ => BEYOND_ASCII.get(unit),
    }
}

/// Unicode's compatibility decomposition of the wide and narrow forms. The library's table has all others too, in 60 kB.
fn usual_width(letter: char) -> char {
    const FROM_FF5F: &str = "⦅⦆。「」、・ヲァィゥェォャュョッーアイウエオカキクケコ\
        サシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン\u{3099}\u{309a}";
    match letter {
        '\u{3000}' => ' ',
        '\u{ff01}'..='\u{ff5e}' => char::from(b'!' + (letter as u32 - 0xff01) as u8),
        '\u{ff5f}'..='\u{ff9f}' => FROM_FF5F.chars().nth(letter as usize - 0xff5f).unwrap_or(letter),
        _ => letter,
    }
}

fn fold_beyond_ascii(unit: u16) -> u16 {
    const KATAKANA_TO_HIRAGANA: u16 = 0x60;
    let Some(letter) = char::from_u32(unit.into()).map(usual_width) else { return unit };
    match letter {
        'ァ'..='ヶ' => letter as u16 - KATAKANA_TO_HIRAGANA,
        'ς' => 'σ' as u16,
        'İ' => unit,
        _ => letter.to_lowercase().next().and_then(|lower| u16::try_from(lower).ok()).unwrap_or(unit),
    }
}

/// Whether the strings are the same once each code unit is folded.
#[inline]
pub fn equal(left: &[u16], right: &[u16]) -> bool {
    left.len() == right.len() && common_prefix(left, right) == left.len()
}

#[inline]
fn common_prefix(left: &[u16], right: &[u16]) -> usize {
    // Whole blocks that differ only in the case of ASCII letters are passed over at once.
    let lower = |block: &[u16; short::UNITS]| u16x16::from(*block) | short::case_bits((*block).into(), b'A');
    let blocks = left.as_chunks().0.iter().zip(right.as_chunks().0);
    let start = short::UNITS * blocks.take_while(|(a, b)| lower(a) == lower(b)).count();
    start + left[start..].iter().zip(&right[start..]).take_while(|&(&a, &b)| a == b || fold(a) == fold(b)).count()
}

/// The order of two strings. Beyond those that are [`equal`], a ligature ties with its letters, and an accented letter
/// with the letter and its accent.
pub fn compare(left: &[u16], right: &[u16]) -> Ordering {
    let common = common_prefix(left, right);
    let (left, right) = (&left[common..], &right[common..]);
    order_by_letters(left, right).unwrap_or_else(|| order_by_levels(left, right))
}

/// The order, if the letters decide it before any unit that is not one letter.
fn order_by_letters(left: &[u16], right: &[u16]) -> Option<Ordering> {
    static LETTERS: super::UnitMap<Option<NonZero<u32>>> = super::UnitMap::new(|unit| {
        let unit = [unit];
        let mut weights = elements(&unit).filter_map(Element::letter_weight);
        weights.next().filter(|_| weights.next().is_none()).and_then(NonZero::new)
    });
    let weight = |text: &[u16], index| text.get(index).map_or(Some(0), |&unit| LETTERS.get(unit).map(u32::from));
    for index in 0..left.len().max(right.len()) {
        let order = weight(left, index)?.cmp(&weight(right, index)?);
        if order.is_ne() {
            return Some(order);
        }
    }
    (left.is_empty() && right.is_empty()).then_some(Ordering::Equal)
}

fn order_by_levels(left: &[u16], right: &[u16]) -> Ordering {
    let level =
        |weigh: fn(Element) -> Option<u32>| elements(left).filter_map(weigh).cmp(elements(right).filter_map(weigh));
    level(Element::letter_weight).then_with(|| level(Element::accent_weight)).then_with(|| level(Element::mark_weight))
}

#[derive(Clone, Copy)]
enum Element {
    Base(u32),
    Accent(u32),
    /// A hyphen, an apostrophe or a control character.
    Mark(u32),
}

impl Element {
    fn letter_weight(self) -> Option<u32> {
        if let Element::Base(weight) = self { Some(weight) } else { None }
    }

    fn accent_weight(self) -> Option<u32> {
        match self {
            Element::Base(_) => Some(0),
            Element::Accent(weight) => Some(weight),
            Element::Mark(_) => None,
        }
    }

    fn mark_weight(self) -> Option<u32> {
        Some(if let Element::Mark(weight) = self { weight + 1 } else { 0 })
    }
}

const PUNCTUATION: &[u8] = b" \t\n\x0b\x0c\r!\"#$%&()*,./:;?@[\\]^_`{|}~+<=>";
/// Other symbols weigh this much more than their code, and digits and letters twice as much more.
const BAND: u32 = 1 << 16;
/// Acute, grave, dot, circumflex, diaeresis, caron, breve, macron, tilde, ring, ogonek and cedilla, lightest first.
const ACCENTS: &str = "\u{301}\u{300}\u{307}\u{302}\u{308}\u{30c}\u{306}\u{304}\u{303}\u{30a}\u{328}\u{327}";
const STROKE: char = '\u{338}';

/// The weight of an ASCII character that is not a mark.
#[inline]
fn ascii_base(unit: u16) -> Option<u32> {
    match u8::try_from(unit).ok()? {
        byte if byte.is_ascii_alphanumeric() => Some(2 * BAND + u32::from(byte.to_ascii_lowercase())),
        byte => PUNCTUATION.iter().position(|&known| known == byte).map(|index| index as u32 + 1),
    }
}

fn elements(text: &[u16]) -> impl Iterator<Item = Element> {
    text.iter().flat_map(|&unit| {
        let mut elements = SmallVec::<[Element; 4]>::new();
        let mut add = |c| elements.push(element(c));
        match char::from_u32(fold(unit).into()) {
            Some('ß') => ['s', 's'].into_iter().for_each(add),
            Some('æ') => ['a', 'e'].into_iter().for_each(add),
            Some('œ') => ['o', 'e'].into_iter().for_each(add),
            Some('ø') => ['o', STROKE].into_iter().for_each(add),
            Some('ł') => ['l', STROKE].into_iter().for_each(add),
            Some('đ' | 'ð') => ['d', STROKE].into_iter().for_each(add),
            Some(c) => decompose_canonical(c, &mut add),
            None => elements.push(Element::Base(2 * BAND + u32::from(unit))),
        }
        elements
    })
}

fn element(c: char) -> Element {
    let code = u32::from(c);
    match u16::try_from(c).ok().and_then(ascii_base) {
        Some(weight) => Element::Base(weight),
        None if c.is_ascii() || matches!(c, '\u{80}'..='\u{9f}' | '\u{ad}' | '‐'..='―') => Element::Mark(code),
        None if is_combining_mark(c) => {
            Element::Accent(ACCENTS.chars().position(|accent| accent == c).map_or(code, |index| index as u32 + 1))
        }
        None if c.is_alphanumeric() => Element::Base(2 * BAND + code),
        None => Element::Base(BAND + code),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_alone_never_contradict_the_levels() {
        let alphabet: Vec<u16> = "aAbeéÉßsæ-' 1жЖø\u{301}\0ァあ한€".encode_utf16().chain([0xD800]).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut word = || (0..random.usize(..4)).map(|_| alphabet[random.usize(..alphabet.len())]).collect::<Vec<_>>();
        for _ in 0..20_000 {
            let (left, right) = (word(), word());
            let order = order_by_levels(&left, &right);
            assert_eq!(order_by_letters(&left, &right).unwrap_or(order), order, "{left:?} and {right:?}");
        }
    }

    #[test]
    fn usual_widths_are_unicodes() {
        for letter in ('\u{ff01}'..='\u{ff9f}').chain(['\u{3000}']) {
            unicode_normalization::char::decompose_compatible(letter, |usual| assert_eq!(usual_width(letter), usual));
        }
    }
}
