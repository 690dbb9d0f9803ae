//! Clocks: how much time a game gives, and times as text.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Context;

/// The longest time or increment that is read.
const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);
/// The seconds left at which a clock starts to warn.
const LOW_SECONDS: u32 = 10;

/// The time that each side starts with, and what it gains after each of its turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

/// Reads `text` as a count of units that each last `unit_seconds`, to the nearest millisecond.
pub fn read_time(text: &str, unit_seconds: f64) -> Option<Duration> {
    let count: f64 = text.trim().parse().ok()?;
    if count.is_nan() || count < 0.0 {
        return None;
    }
    let milliseconds = (count * unit_seconds * 1000.0).round();
    Some(Duration::from_millis(milliseconds as u64))
}

/// Whether the standard allows `text` as the value of a `TimeControl` tag: `?` for unknown, `-` for
/// none, or periods with `:` between them. Only the last period may be for the rest of the game.
pub fn is_standard_time_control(text: &str) -> bool {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_pair = |period: &str, sign: char| {
        period.split_once(sign).is_some_and(|(left, right)| is_number(left) && is_number(right))
    };
    let mut periods = text.split(':');
    let last = periods.next_back().unwrap_or_default();
    // A `*` before the seconds stands for an hourglass.
    let seconds = last.strip_prefix('*').unwrap_or(last);
    let is_last_sound = is_number(seconds) || is_pair(last, '+') || is_pair(last, '/');
    matches!(text, "?" | "-") || (is_last_sound && periods.all(|period| is_pair(period, '/')))
}

impl TimeControl {
    /// Reads a time control written as `BASE+INCREMENT` or `BASE`. The increment is in seconds, and
    /// the base is in units that each last `unit_seconds`.
    pub fn read(text: &str, unit_seconds: f64) -> Option<TimeControl> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let base = read_time(base, unit_seconds)?;
        let increment = read_time(increment, 1.0)?;
        if base.is_zero() || base > LONGEST || increment > LONGEST {
            return None;
        }
        Some(TimeControl { base, increment })
    }

    /// This time control as the value of PDN's `TimeControl` tag, such as `300+3`. The standard allows
    /// only whole seconds, so each part is rounded up.
    pub fn tag(self) -> String {
        format!("{}+{}", Reading::of(self.base).0, Reading::of(self.increment).0)
    }

    /// This time control in seconds with any fraction of one, such as `7.5+0.1`.
    pub fn in_exact_seconds(self) -> String {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        format!("{}+{}", seconds(self.base), seconds(self.increment))
    }

    /// The most time that the computer spends on a move when its clock has this much `left`. It is
    /// never more than a quarter of that, so the time never runs out, however long the game.
    pub fn budget(self, left: Duration) -> Duration {
        /// The computer plans as if it always had this many moves still to make.
        const MOVES_TO_COME: u32 = 25;

        let share = left / MOVES_TO_COME + self.increment / 2;
        share.min(left / 4)
    }
}

impl FromStr for TimeControl {
    type Err = anyhow::Error;

    /// Reads a time control as minutes and seconds, such as `5+3`.
    fn from_str(text: &str) -> anyhow::Result<TimeControl> {
        TimeControl::read(text, 60.0).context(
            "give minutes, + and the seconds that a turn adds, such as 5+3 or 0.5+0, each up to a day",
        )
    }
}

impl fmt::Display for TimeControl {
    /// Writes the time control as minutes and seconds, such as `5+3`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = self.base.as_millis() as f64 / 60_000.0;
        write!(f, "{minutes}+{}", self.increment.as_secs_f64())
    }
}

/// What a clock shows: whole seconds, rounded up so that zero means that the time has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading(pub u32);

impl Reading {
    /// The reading of a clock that has this much time `left`.
    pub fn of(left: Duration) -> Reading {
        let seconds = left.as_nanos().div_ceil(1_000_000_000);
        Reading(seconds.try_into().unwrap_or(u32::MAX))
    }

    /// Whether so little time is left that the clock should warn of it.
    pub fn is_low(self) -> bool {
        self.0 <= LOW_SECONDS
    }

    /// This reading as PDN puts it in a comment, such as `[%clk 0:04:58]`.
    pub fn command(self) -> String {
        let hours = self.0 / 3600;
        let minutes = self.0 / 60 % 60;
        let seconds = self.0 % 60;
        format!("[%clk {hours}:{minutes:02}:{seconds:02}]")
    }

    /// Splits a `comment` that starts with a reading, such as `[%clk 0:04:58]`, into that reading and
    /// the text after it.
    pub fn split_off(comment: &str) -> Option<(Reading, &str)> {
        let (time, rest) = comment.strip_prefix("[%clk ")?.split_once(']')?;
        // Hours, minutes and seconds are the digits of a number in base 60.
        let mut seconds: u32 = 0;
        for part in time.split(':') {
            let digit = part.parse().ok()?;
            seconds = seconds.checked_mul(60)?.checked_add(digit)?;
        }
        Some((Reading(seconds), rest))
    }
}

impl fmt::Display for Reading {
    /// Writes the reading as minutes and seconds, such as `4:58`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}:{:02}", self.0 / 60, self.0 % 60))
    }
}

/// How long it is until a clock with this much `left` shows another [`Reading`].
pub fn until_next_reading(left: Duration) -> Duration {
    // A millisecond more makes sure that the second has passed.
    Duration::from_nanos(left.subsec_nanos().into()) + Duration::from_millis(1)
}

/// Measures the time between one command and the next.
pub struct Stopwatch {
    /// The function that tells the time. Tests put in one of their own.
    pub now: fn() -> Duration,
    /// When the stopwatch was started, if it is running.
    since: Option<Duration>,
}

impl Stopwatch {
    /// A stopwatch that is not running.
    pub fn new() -> Stopwatch {
        Stopwatch { now: crate::system::awake::now, since: None }
    }

    /// The time since the stopwatch was started, or zero if it is not running.
    pub fn elapsed(&self) -> Duration {
        match self.since {
            Some(since) => (self.now)().saturating_sub(since),
            None => Duration::ZERO,
        }
    }

    /// Makes a running stopwatch leave out this much `time`, as if it had been started that much later.
    pub fn delay(&mut self, time: Duration) {
        if let Some(since) = &mut self.since {
            *since += time;
        }
    }

    /// Sets the stopwatch back to zero, and starts it if it `should_run`.
    pub fn reset(&mut self, should_run: bool) {
        self.since = if should_run { Some((self.now)()) } else { None };
    }
}
