//! Reads a date, a time, or both in either order, with Automation's leniency about separators and the order of fields.

use chrono::Datelike as _;
use smallvec::SmallVec;
use vbsc_frontend::calendar::{self, CivilDate};

use crate::Engine;
use crate::convert::numeral::is_space;
use crate::locale::collate::fold;
use crate::locale::{EN_US, Locale};

/// The date that `text` spells, as `IsDate` judges it: a bare number is none.
pub fn parse(engine: &Engine, text: &[u16]) -> Option<f64> {
    parse_in(engine.locale(), text, || chrono::Local::now().year())
}

/// As [`parse`]. `this_year` completes a date that names no year.
pub fn parse_in(locale: &Locale, text: &[u16], this_year: impl Fn() -> i32) -> Option<f64> {
    let mut tokens = SmallVec::new();
    tokenize(locale, text, &mut tokens)?;
    let (seconds, rest) = match tokens.iter().position(|token| token.belongs_to_time()) {
        Some(first) => split_time(&tokens, first)?,
        None if tokens.is_empty() => return None,
        None => (0, &tokens[..]),
    };
    let day_number = if rest.is_empty() { 0 } else { date(locale, rest, this_year)?.day_number() };
    Some(calendar::ole_date(day_number, seconds))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Number(u32),
    /// A number with a suffix that says what it is, as in `2024年`, or a month's name.
    Known(Part, u32),
    Am,
    Pm,
    DateSeparator,
    TimeSeparator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
}

impl Token {
    fn belongs_to_time(self) -> bool {
        matches!(self, Token::Am | Token::Pm | Token::TimeSeparator | Token::Known(Part::Hour, _))
    }
}

/// No date has more.
const MAX_TOKENS: usize = 16;

fn tokenize(locale: &Locale, mut rest: &[u16], tokens: &mut SmallVec<[Token; MAX_TOKENS]>) -> Option<()> {
    while let [first, after @ ..] = rest {
        let start = std::mem::replace(&mut rest, after);
        let token = match char::from_u32(fold(*first).into())? {
            '\0' => break,
            digit @ '0'..='9' => {
                let mut number = u32::from(digit) & 0xF;
                while let Some(digit @ 0x30..=0x39) = rest.first().map(|&unit| fold(unit)) {
                    number = number.checked_mul(10)?.checked_add(u32::from(digit & 0xF))?;
                    rest = &rest[1..];
                }
                match rest.first().and_then(|&unit| suffix(locale, unit)) {
                    Some(part) => {
                        rest = &rest[1..];
                        Token::Known(part, number)
                    }
                    None => Token::Number(number),
                }
            }
            '/' | '-' | ',' => Token::DateSeparator,
            '.' if locale.short_date.contains('.') => Token::DateSeparator,
            ':' | '.' => Token::TimeSeparator,
            _ if is_space(*first) => continue,
            _ => {
                let is_letter = |&&unit: &&u16| char::from_u32(fold(unit).into()).is_some_and(char::is_alphabetic);
                let letters;
                (letters, rest) = start.split_at(start.iter().take_while(is_letter).count());
                let token = word(locale, letters)?;
                // An abbreviation may end with a full stop.
                rest = rest.strip_prefix(&[b'.'.into()]).unwrap_or(rest);
                token
            }
        };
        if tokens.len() == MAX_TOKENS {
            return None;
        }
        tokens.push(token);
    }
    Some(())
}

/// Whether the locale numbers its months and marks each field with a suffix, as Japanese does.
fn has_suffixes(locale: &Locale) -> bool {
    locale.months[0].starts_with('1')
}

fn suffix(locale: &Locale, unit: u16) -> Option<Part> {
    let part = match char::from_u32(unit.into())? {
        '年' => Part::Year,
        '月' => Part::Month,
        '日' => Part::Day,
        '時' => Part::Hour,
        '分' => Part::Minute,
        '秒' => Part::Second,
        _ => return None,
    };
    has_suffixes(locale).then_some(part)
}

/// A half of the day, or a month by its abbreviation or by three or more of its first letters.
fn word(locale: &Locale, letters: &[u16]) -> Option<Token> {
    let initial = fold(*letters.first()?);
    let may_begin =
        |name: &str| name.bytes().next().is_some_and(|byte| !byte.is_ascii() || fold(byte.into()) == initial);
    let folded = || letters.iter().copied().map(fold);
    let begins = |name: &str| may_begin(name) && name.encode_utf16().map(fold).take(letters.len()).eq(folded());
    let is = |name: &str| begins(name) && name.trim_end_matches('.').encode_utf16().count() == letters.len();
    if begins("am") || is(locale.am) {
        Some(Token::Am)
    } else if begins("pm") || is(locale.pm) {
        Some(Token::Pm)
    } else {
        let names = if has_suffixes(locale) { &EN_US } else { locale };
        let month = (0..12).find(|&m| is(names.short_months[m]) || (letters.len() >= 3 && begins(names.months[m])))?;
        Some(Token::Known(Part::Month, month as u32 + 1))
    }
}

/// The time of day, in seconds, and the tokens before or after it. `first` is the first token that only a time has.
fn split_time(tokens: &[Token], first: usize) -> Option<(u32, &[Token])> {
    use Token::{Am, Known, Number, Pm, TimeSeparator};
    let is_half_first = matches!(tokens[first..], [Am | Pm, Known(Part::Hour, _), ..])
        || (matches!(tokens[first..], [Am | Pm, Number(_), TimeSeparator, ..]) && is_after_date(&tokens[..first]));
    let start = if is_half_first || matches!(tokens[first], Known(..)) { first } else { first.checked_sub(1)? };
    let (before, time) = tokens.split_at(start);
    let (hour, minute, second, after) = match time[usize::from(is_half_first)..] {
        [Number(h), TimeSeparator, Number(m), TimeSeparator, Number(s), ref after @ ..]
        | [Known(Part::Hour, h), Known(Part::Minute, m), Known(Part::Second, s), ref after @ ..] => (h, m, s, after),
        [Number(h), TimeSeparator, Number(m), ref after @ ..]
        | [Known(Part::Hour, h), Known(Part::Minute, m), ref after @ ..] => (h, m, 0, after),
        [Number(h) | Known(Part::Hour, h), ref after @ ..] => (h, 0, 0, after),
        _ => return None,
    };
    let (half, after) = match after {
        _ if is_half_first => (Some(time[0]), after),
        [half @ (Am | Pm), after @ ..] => (Some(*half), after),
        _ => (None, after),
    };
    let hour = match (half, hour) {
        (Some(Am), 12) => 0,
        (Some(Pm), 0..12) => hour + 12,
        _ => hour,
    };
    let rest = match (before, after) {
        ([date @ .., Token::DateSeparator], []) | ([], [Token::DateSeparator, date @ ..]) if !date.is_empty() => date,
        (date, []) | ([], date) => date,
        _ => return None,
    };
    (hour < 24 && minute < 60 && second < 60).then(|| (hour * 3600 + minute * 60 + second, rest))
}

/// Whether `tokens` are nothing or a whole date, so that a half of the day after them opens the time.
fn is_after_date(tokens: &[Token]) -> bool {
    matches!(tokens, [] | [.., Token::Known(Part::Day, _)] | [_, Token::DateSeparator, _, Token::DateSeparator, _])
}

/// The first reading of the fields that is a real date, starting with the locale's own order.
fn date(locale: &Locale, tokens: &[Token], this_year: impl Fn() -> i32) -> Option<CivilDate> {
    use Part::{Day as D, Month as M, Year as Y};
    let mut fields = SmallVec::<[(Option<Part>, u32); 4]>::new();
    for group in tokens.split(|&token| token == Token::DateSeparator) {
        if group.is_empty() {
            return None;
        }
        for &token in group {
            fields.push(match token {
                Token::Number(number) => (None, number),
                Token::Known(part, number) => (Some(part), number),
                _ => return None,
            });
        }
    }
    let has_named_month = fields.iter().any(|&(part, _)| part == Some(M));
    let orders: &[&[Part]] = match locale.short_date.bytes().find(u8::is_ascii_alphabetic) {
        Some(b'd') => &[&[D, M, Y], &[Y, M, D], &[M, D, Y], &[D, M], &[M, D], &[M, Y], &[Y, M]],
        Some(b'y') => &[&[Y, M, D], &[M, D, Y], &[D, M, Y], &[M, D], &[D, M], &[Y, M], &[M, Y]],
        _ if has_named_month => &[&[M, D, Y], &[D, M, Y], &[Y, M, D], &[M, D], &[D, M], &[M, Y], &[Y, M]],
        _ => &[&[M, D, Y], &[Y, M, D], &[D, M, Y], &[M, D], &[D, M], &[M, Y], &[Y, M]],
    };
    let rare_orders: &[&[Part]] = if has_named_month { &[&[M, Y, D], &[D, Y, M], &[Y, D, M]] } else { &[] };
    let fits = |order: &[Part]| {
        order.len() == fields.len() && order.iter().zip(&fields).all(|(&part, field)| field.0.is_none_or(|p| p == part))
    };
    orders.iter().chain(rare_orders).filter(|order| fits(order)).find_map(|order| {
        let field = |wanted| order.iter().position(|&part| part == wanted).map(|index| fields[index].1);
        let year = match field(Y) {
            Some(year) => calendar::full_year(year.try_into().ok()?),
            None => this_year(),
        };
        CivilDate::new(year, field(M)?, field(D).unwrap_or(1))
    })
}
