//! Dates and times as text.

use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// The latest time that is written, counted from 1970. It falls in the year 8307.
const LATEST: Duration = Duration::from_secs(200_000_000_000);

/// How a PDN tag writes a date: `2026.12.25`.
const PDN_DATE: &str = "%Y.%m.%d";

/// The moment that stands for `time`. A file can claim any time, so it is first brought within the
/// years that can be written.
fn moment(time: SystemTime) -> Timestamp {
    let time = time.clamp(SystemTime::UNIX_EPOCH, SystemTime::UNIX_EPOCH + LATEST);
    Timestamp::try_from(time).unwrap_or_default()
}

/// Writes `time` in UTC, as `2026-12-25T09:30:00Z`.
pub fn timestamp(time: SystemTime) -> String {
    moment(time).strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
}

/// Today's date in UTC, which is the same all over the world, as `2026.12.25`.
pub fn today() -> String {
    moment(SystemTime::now()).strftime(PDN_DATE).to_string()
}

/// Today's date where the user is, as `2026.12.25`.
pub fn local_today() -> String {
    local_date(SystemTime::now())
}

/// Today where the user is, as a day of the calendar.
pub fn local_day() -> Date {
    moment(SystemTime::now()).to_zoned_datetime(TimeZone::system()).date()
}

/// The date of `time` where the user is, as `2026.12.25`.
pub fn local_date(time: SystemTime) -> String {
    moment(time).to_zoned_datetime(TimeZone::system()).strftime(PDN_DATE).to_string()
}
