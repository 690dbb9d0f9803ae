//! Dates and times as text.

use std::time::{Duration, SystemTime};

/// The latest time that is written, counted from 1970. It falls in the year 8307.
const LATEST: Duration = Duration::from_secs(200_000_000_000);

/// `time` in UTC, as `2026-12-25T09:30:00Z`.
pub fn timestamp(time: SystemTime) -> String {
    // A file can claim any time, but only the years from 1970 to 9999 can be written.
    let time = time.clamp(SystemTime::UNIX_EPOCH, SystemTime::UNIX_EPOCH + LATEST);
    humantime::format_rfc3339_seconds(time).to_string()
}

/// Today's date in UTC, as a PDN tag has it: `2026.12.25`.
pub fn today() -> String {
    let now = timestamp(SystemTime::now());
    let date = &now[.."YYYY-MM-DD".len()];
    date.replace('-', ".")
}
