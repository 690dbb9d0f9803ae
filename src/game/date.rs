//! The date of a game, read from the many ways in which people write one.

use std::fmt;
use std::str::FromStr;

/// The names of the months, in lower case.
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A leap year, which has every day that a date with an unknown year could be.
const LEAP_YEAR: i16 = 2000;

/// A date of which any part may be unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Date {
    year: Option<i16>,
    month: Option<i8>,
    day: Option<i8>,
}

/// Why a text could not be read as a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    #[error(
        "that date could have its day or its month first: write {day_first} or {month_first}, \
         which are year, month, day"
    )]
    Ambiguous { day_first: Date, month_first: Date },
    #[error("there is no such day: a date is year, month, day, as in 2026.12.30")]
    NoSuchDay,
    #[error("write a date as year, month, day, as in 2026.12.30, or 2026.??.?? for a year alone")]
    Unreadable,
}

impl FromStr for Date {
    type Err = DateError;

    /// Reads a date such as `2026.12.30`, `30/12/2026`, `December 30, 2026` or `1994.??.??`. The year
    /// has four digits, and comes first or last.
    fn from_str(text: &str) -> Result<Date, DateError> {
        let text = text.to_lowercase();
        let is_separator = |c: char| !c.is_alphanumeric() && c != '?';
        let fields: Vec<&str> =
            text.split(is_separator).filter(|field| !field.is_empty()).collect();
        match fields[..] {
            ["?"] => Ok(Date::default()),
            [digits] if digits.len() == "20261230".len() && digits.is_ascii() => {
                Date::of(&digits[..4], &digits[4..6], &digits[6..])
            }
            [year] => Date::of(year, "?", "?"),
            [year, month] | [month, year] if is_year(year) => Date::of(year, month, "?"),
            [year, month, day] if is_year(year) => Date::of(year, month, day),
            [first, second, year] => Date::in_either_order(first, second, year),
            _ => Err(DateError::Unreadable),
        }
    }
}

impl Date {
    /// The date that has these three fields, if there is such a day.
    fn of(year: &str, month: &str, day: &str) -> Result<Date, DateError> {
        if !is_year(year) {
            return Err(DateError::Unreadable);
        }
        let date =
            Date { year: read_number(year)?, month: read_month(month)?, day: read_day(day)? };
        let year = date.year.unwrap_or(LEAP_YEAR);
        match jiff::civil::Date::new(year, date.month.unwrap_or(1), date.day.unwrap_or(1)) {
            Ok(_) => Ok(date),
            Err(_) => Err(DateError::NoSuchDay),
        }
    }

    /// The date in `year` whose day and month are the fields `first` and `second`. Countries differ in
    /// which of those comes first, so it has to be clear from the fields themselves.
    fn in_either_order(first: &str, second: &str, year: &str) -> Result<Date, DateError> {
        match (Date::of(year, second, first), Date::of(year, first, second)) {
            (Ok(day_first), Ok(month_first)) if day_first != month_first => {
                Err(DateError::Ambiguous { day_first, month_first })
            }
            (Ok(date), _) | (_, Ok(date)) => Ok(date),
            (Err(DateError::Unreadable), Err(error)) | (Err(error), Err(_)) => Err(error),
        }
    }

    /// As much as is certain of the date that `text` stands for. Of `05/06/1994` and of `Easter 1994`,
    /// that is the year.
    pub fn as_far_as_known(text: &str) -> Date {
        if let Ok(date) = text.parse() {
            return date;
        }
        let year = text.split(|c: char| !c.is_ascii_digit()).find(|field| is_year(field));
        Date { year: year.and_then(|year| year.parse().ok()), ..Date::default() }
    }

    /// The date as a list shows it, unless nothing is known of it.
    pub fn shown(self) -> Option<String> {
        if self == Date::default() { None } else { Some(self.to_string()) }
    }

    /// A number that puts dates in order from the earliest, with those of unknown year last.
    pub fn rank(self) -> usize {
        let Some(year) = self.year else { return usize::MAX };
        let month = self.month.unwrap_or(0);
        let day = self.day.unwrap_or(0);
        year as usize * 10_000 + month as usize * 100 + day as usize
    }
}

impl fmt::Display for Date {
    /// Writes the date as PDN does, such as `2026.12.30` or `1994.??.??`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let year = self.year.map_or("????".into(), |year| format!("{year:04}"));
        let month = self.month.map_or("??".into(), |month| format!("{month:02}"));
        let day = self.day.map_or("??".into(), |day| format!("{day:02}"));
        write!(f, "{year}.{month}.{day}")
    }
}

/// Whether `field` is written as a year is, with four digits or four question marks.
fn is_year(field: &str) -> bool {
    field == "????" || (field.len() == 4 && field.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Reads a `field` that is a number, or is question marks for an unknown one.
fn read_number<T: FromStr>(field: &str) -> Result<Option<T>, DateError> {
    if field.chars().all(|c| c == '?') {
        return Ok(None);
    }
    match field.parse() {
        Ok(number) => Ok(Some(number)),
        Err(_) => Err(DateError::Unreadable),
    }
}

/// Reads a `field` as a month: its number, or at least three letters of its name.
fn read_month(field: &str) -> Result<Option<i8>, DateError> {
    for (number, name) in (1..).zip(MONTHS) {
        if field.len() >= 3 && name.starts_with(field) {
            return Ok(Some(number));
        }
    }
    read_number(field)
}

/// Reads a `field` as a day of the month, such as `3` or `3rd`.
fn read_day(field: &str) -> Result<Option<i8>, DateError> {
    for ending in ["st", "nd", "rd", "th"] {
        if let Some(digits) = field.strip_suffix(ending)
            && !digits.is_empty()
        {
            return read_number(digits);
        }
    }
    read_number(field)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_that_is_clear_is_written_the_standard_way() {
        for (text, standard) in [
            ("2026.12.30", "2026.12.30"),
            ("2026-1-2", "2026.01.02"),
            ("20261230", "2026.12.30"),
            ("30/12/2026", "2026.12.30"),
            ("12/30/2026", "2026.12.30"),
            ("5.5.2026", "2026.05.05"),
            ("3rd Aug 1994", "1994.08.03"),
            ("May 6, 2026", "2026.05.06"),
            ("Sept. 1994", "1994.09.??"),
            ("June 1994", "1994.06.??"),
            ("1994-??-??", "1994.??.??"),
            ("1994", "1994.??.??"),
            ("????.02.29", "????.02.29"),
            ("?", "????.??.??"),
        ] {
            assert_eq!(text.parse::<Date>().map(|date| date.to_string()), Ok(standard.into()));
        }
    }

    #[test]
    fn dates_rank_by_time_however_they_are_written() {
        let in_order =
            ["Easter 1994", "30/01/1994", "1994.02.01", "05/06/1995", "1995-01-01", "spring"];
        let ranks = in_order.map(|text| Date::as_far_as_known(text).rank());
        assert!(ranks.is_sorted_by(|earlier, later| earlier < later), "{ranks:?}");
    }

    #[test]
    fn any_other_date_is_refused_with_the_reason() {
        for (text, reason) in [
            ("05/06/2026", "its day or its month first: write 2026.06.05 or 2026.05.06"),
            ("2026.02.29", "no such day"),
            ("31/04/2026", "no such day"),
            ("June 31, 2026", "no such day"),
            ("30/12/26", "write a date as year, month, day"),
            ("last spring", "write a date as year, month, day"),
            ("éééé", "write a date as year, month, day"),
        ] {
            let error = text.parse::<Date>().unwrap_err().to_string();
            assert!(error.contains(reason), "{text}: {error}");
        }
    }
}
