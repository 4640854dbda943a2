//! The built-in locales, with the settings that Windows 10 starts with.

use vbsc_frontend::calendar::MONTH_NAMES;

use super::{Locale, NumberForm};

/// The main locale of each language comes before its others.
pub static LOCALES: &[&Locale] = &[&EN_US, &EN_GB, &DE_DE, &FR_FR, &JA_JP];

const fn form(decimal: char, thousands: char, places: u8) -> NumberForm {
    NumberForm { decimal: decimal as u16, thousands: thousands as u16, grouping: &[3], places }
}

pub static EN_US: Locale = ENGLISH;

#[rustfmt::skip]
const ENGLISH: Locale = Locale {
    id: 1033,
    name: "en-US",
    number: form('.', ',', 2),
    money: form('.', ',', 2),
    leading_zero: true,
    negative_number: "-n",
    currency_symbol: "$",
    positive_currency: "$n",
    negative_currency: "($n)",
    short_date: "M/d/yyyy",
    long_date: "dddd, MMMM d, yyyy",
    long_time: "h:mm:ss tt",
    am: "AM",
    pm: "PM",
    months: MONTH_NAMES,
    short_months: ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"],
    weekdays: ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
    short_weekdays: ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"],
    first_day_of_week: 1,
    first_week_of_year: 1,
};

static EN_GB: Locale = Locale {
    id: 2057,
    name: "en-GB",
    currency_symbol: "£",
    negative_currency: "-$n",
    short_date: "dd/MM/yyyy",
    long_date: "dd MMMM yyyy",
    long_time: "HH:mm:ss",
    first_day_of_week: 2,
    first_week_of_year: 2,
    ..ENGLISH
};

#[rustfmt::skip]
static DE_DE: Locale = Locale {
    id: 1031,
    name: "de-DE",
    number: form(',', '.', 2),
    money: form(',', '.', 2),
    leading_zero: true,
    negative_number: "-n",
    currency_symbol: "€",
    positive_currency: "n $",
    negative_currency: "-n $",
    short_date: "dd.MM.yyyy",
    long_date: "dddd, d. MMMM yyyy",
    long_time: "HH:mm:ss",
    am: "",
    pm: "",
    months: [
        "Januar", "Februar", "März", "April", "Mai", "Juni",
        "Juli", "August", "September", "Oktober", "November", "Dezember",
    ],
    short_months: ["Jan", "Feb", "Mrz", "Apr", "Mai", "Jun", "Jul", "Aug", "Sep", "Okt", "Nov", "Dez"],
    weekdays: ["Sonntag", "Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag", "Samstag"],
    short_weekdays: ["So", "Mo", "Di", "Mi", "Do", "Fr", "Sa"],
    first_day_of_week: 2,
    first_week_of_year: 2,
};

#[rustfmt::skip]
static FR_FR: Locale = Locale {
    id: 1036,
    name: "fr-FR",
    number: form(',', '\u{a0}', 2),
    money: form(',', '\u{a0}', 2),
    leading_zero: true,
    negative_number: "-n",
    currency_symbol: "€",
    positive_currency: "n $",
    negative_currency: "-n $",
    short_date: "dd/MM/yyyy",
    long_date: "dddd d MMMM yyyy",
    long_time: "HH:mm:ss",
    am: "",
    pm: "",
    months: [
        "janvier", "février", "mars", "avril", "mai", "juin",
        "juillet", "août", "septembre", "octobre", "novembre", "décembre",
    ],
    short_months: ["janv.", "févr.", "mars", "avr.", "mai", "juin", "juil.", "août", "sept.", "oct.", "nov.", "déc."],
    weekdays: ["dimanche", "lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi"],
    short_weekdays: ["dim.", "lun.", "mar.", "mer.", "jeu.", "ven.", "sam."],
    first_day_of_week: 2,
    first_week_of_year: 2,
};

static JA_JP: Locale = Locale {
    id: 1041,
    name: "ja-JP",
    number: form('.', ',', 2),
    money: form('.', ',', 0),
    leading_zero: true,
    negative_number: "-n",
    currency_symbol: "¥",
    positive_currency: "$n",
    negative_currency: "-$n",
    short_date: "yyyy/MM/dd",
    long_date: "yyyy'年'M'月'd'日'",
    long_time: "H:mm:ss",
    am: "午前",
    pm: "午後",
    months: ["1月", "2月", "3月", "4月", "5月", "6月", "7月", "8月", "9月", "10月", "11月", "12月"],
    short_months: ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"],
    weekdays: ["日曜日", "月曜日", "火曜日", "水曜日", "木曜日", "金曜日", "土曜日"],
    short_weekdays: ["日", "月", "火", "水", "木", "金", "土"],
    first_day_of_week: 1,
    first_week_of_year: 1,
};
