//! Numbers, dates and their names, written as the locale writes them.

use super::{Arguments, dates, index, invalid};
use crate::convert::{self, Digits, Text, date_text};
use crate::locale::{Locale, NumberForm};
use crate::{Result, Str, Value};

pub(super) fn number(args: &Arguments<'_>) -> Result<Value> {
    let locale = args.engine.locale();
    let layout = Layout::read(args, locale, locale.number)?;
    layout.write(args.not_null(0, convert::to_number)?.digits(), "n", locale.negative_number)
}

pub(super) fn percent(args: &Arguments<'_>) -> Result<Value> {
    let locale = args.engine.locale();
    let layout = Layout::read(args, locale, locale.number)?;
    let mut digits = args.not_null(0, convert::to_number)?.digits();
    if !digits.digits.is_empty() {
        digits.point += 2;
    }
    layout.write(digits, "n%", "-n%")
}

pub(super) fn currency(args: &Arguments<'_>) -> Result<Value> {
    let locale = args.engine.locale();
    let layout = Layout::read(args, locale, locale.money)?;
    layout.write(args.not_null(0, convert::to_number)?.digits(), locale.positive_currency, locale.negative_currency)
}

/// The options that follow the number.
struct Layout {
    locale: &'static Locale,
    form: NumberForm,
    leading_zero: bool,
    /// `None` leaves the choice to the pattern for negative numbers.
    parentheses: Option<bool>,
    groups: bool,
}

impl Layout {
    fn read(args: &Arguments<'_>, locale: &'static Locale, mut form: NumberForm) -> Result<Layout> {
        const USE_DEFAULT: i32 = -2;
        let tristate =
            |index| args.long_or(index, USE_DEFAULT).map(|state| (state != USE_DEFAULT).then_some(state != 0));
        let (groups, parentheses, leading_zero) = (tristate(4)?, tristate(3)?, tristate(2)?);
        match args.long_or(1, -1)? {
            -1 => {}
            places => form.places = places.try_into().map_err(|_| invalid())?,
        }
        let (leading_zero, groups) = (leading_zero.unwrap_or(locale.leading_zero), groups.unwrap_or(true));
        Ok(Layout { locale, form, leading_zero, parentheses, groups })
    }

    /// In a pattern, `n` stands for the digits and `$` for the currency symbol.
    fn write(&self, mut digits: Digits, positive: &str, negative: &str) -> Result<Value> {
        round_half_away(&mut digits, self.form.places.into());
        let pattern = match self.parentheses {
            _ if !digits.negative => ["", positive, ""],
            Some(true) => ["(", positive, ")"],
            Some(false) if negative.contains('(') => ["-", positive, ""],
            _ => ["", negative, ""],
        };
        let mut text = Text::new();
        for symbol in pattern.into_iter().flat_map(str::encode_utf16) {
            match u8::try_from(symbol) {
                Ok(b'n') => self.write_digits(&digits, &mut text),
                Ok(b'$') => text.extend(self.locale.currency_symbol.encode_utf16()),
                _ => text.push(symbol),
            }
        }
        Str::from_units(&text).map(Value::from)
    }

    fn write_digits(&self, digits: &Digits, text: &mut Text) {
        let digit = |index| u16::from(b'0' + digits.digit(index));
        if digits.point <= 0 && self.leading_zero {
            text.push(b'0'.into());
        }
        for index in 0..digits.point {
            if index > 0 && self.groups && starts_group(self.form.grouping, digits.point - index) {
                text.push(self.form.thousands);
            }
            text.push(digit(index));
        }
        if self.form.places > 0 {
            text.push(self.form.decimal);
            text.extend((0..self.form.places.into()).map(|place: i32| digit(digits.point + place)));
        }
    }
}

/// Whether a separator comes before the last `remaining` digits of the whole part.
fn starts_group(grouping: &[u8], remaining: i32) -> bool {
    let Some((&repeated, first)) = grouping.split_last() else { return false };
    let beyond_first = first.iter().try_fold(remaining, |remaining, &size| match remaining - i32::from(size) {
        rest @ ..=0 => Err(rest == 0),
        rest => Ok(rest),
    });
    beyond_first.map_or_else(|starts| starts, |rest| rest.checked_rem(repeated.into()) == Some(0))
}

/// Rounds the digits that `CStr` would show, so 2.675 goes up although its Double is a little less.
fn round_half_away(number: &mut Digits, places: i32) {
    let kept = number.point + places;
    let is_raised = number.digit(kept) >= 5;
    number.digits.truncate(kept.max(0) as usize);
    let dropped = if is_raised { b'9' } else { b'0' };
    while number.digits.last() == Some(&dropped) {
        number.digits.pop();
    }
    match (number.digits.last_mut(), is_raised) {
        (Some(last), _) => *last += u8::from(is_raised),
        (None, true) => {
            number.digits.push(b'1');
            number.point += 1;
        }
        (None, false) => *number = Digits::default(),
    }
}

pub(super) fn date_time(args: &Arguments<'_>) -> Result<Value> {
    let (form, date) = (args.long_or(1, 0)?, args.not_null(0, convert::to_date)?);
    let locale = args.engine.locale();
    let mut text = Text::new();
    match form {
        0 => date_text::write_general(locale, date, &mut text),
        1 => date_text::write_picture(locale, locale.long_date, date, &mut text),
        2 => date_text::write_picture(locale, locale.short_date, date, &mut text),
        3 => date_text::write_picture(locale, locale.long_time, date, &mut text),
        4 => date_text::write_picture(locale, "HH:mm", date, &mut text),
        _ => Err(invalid()),
    }?;
    Str::from_units(&text).map(Value::from)
}

pub(super) fn month_name(args: &Arguments<'_>) -> Result<Value> {
    let (is_short, month) = (args.optional(1, convert::to_bool)?, args.long(0)?);
    let locale = args.engine.locale();
    let names = if is_short == Some(true) { &locale.short_months } else { &locale.months };
    Str::from_utf8(names.get(index(month)?).ok_or_else(invalid)?).map(Value::from)
}

pub(super) fn weekday_name(args: &Arguments<'_>) -> Result<Value> {
    let first_day = dates::first_day_of_week(args, 2)?;
    let (is_short, weekday @ 1..=7) = (args.optional(1, convert::to_bool)?, args.long(0)?) else {
        return Err(invalid());
    };
    let locale = args.engine.locale();
    let names = if is_short == Some(true) { &locale.short_weekdays } else { &locale.weekdays };
    Str::from_utf8(names[(first_day + weekday - 2) as usize % 7]).map(Value::from)
}
