//! Clocks: how much time a game gives, and times as text.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Context;

/// The longest time or increment that is read.
const LONGEST: Duration = Duration::from_secs(86_400);

/// The time that each side starts with, and what it gains after each of its turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

/// Reads a number of `unit`s of that many seconds, to the millisecond.
pub fn read_time(text: &str, unit: f64) -> Option<Duration> {
    let count = text.trim().parse::<f64>().ok().filter(|count| *count >= 0.0)?;
    Some(Duration::from_millis((count * unit * 1000.0).round() as u64))
}

impl TimeControl {
    /// Reads `BASE+SECONDS` or `BASE`, with a base in `unit`s of that many seconds.
    pub fn read(text: &str, unit: f64) -> Option<TimeControl> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (base, increment) = (read_time(base, unit)?, read_time(increment, 1.0)?);
        (!base.is_zero() && base.max(increment) <= LONGEST)
            .then_some(TimeControl { base, increment })
    }

    /// As PDN's `TimeControl` tag has it, in seconds.
    pub fn tag(self) -> String {
        format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }

    /// The most that the computer spends on a move with this much `left`. It is always a small part,
    /// so the time never runs out, however long the game.
    pub fn budget(self, left: Duration) -> Duration {
        (left / 25 + self.increment / 2).min(left / 4)
    }
}

impl FromStr for TimeControl {
    type Err = anyhow::Error;

    /// Reads minutes and seconds, such as `5+3`.
    fn from_str(text: &str) -> anyhow::Result<TimeControl> {
        TimeControl::read(text, 60.0).context("give minutes, + and the seconds that a turn adds, such as 5+3 or 0.5+0, each up to a day")
    }
}

impl fmt::Display for TimeControl {
    /// Writes what `from_str` reads.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_millis() as f64 / 60_000.0, self.increment.as_secs_f64())
    }
}

/// What a clock shows: whole seconds, rounded up so that zero means that the time has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading(pub u32);

impl Reading {
    /// The reading with this much `left`.
    pub fn of(left: Duration) -> Reading {
        Reading(left.as_nanos().div_ceil(1_000_000_000).try_into().unwrap_or(u32::MAX))
    }

    /// Whether so little time is left that the clock should warn of it.
    pub fn is_low(self) -> bool {
        self.0 <= 10
    }

    /// As PDN has it in a comment.
    pub fn command(self) -> String {
        format!("[%clk {}:{:02}:{:02}]", self.0 / 3600, self.0 / 60 % 60, self.0 % 60)
    }

    /// The reading that `comment` starts with, and the rest of that.
    pub fn split_off(comment: &str) -> Option<(Reading, &str)> {
        let (time, rest) = comment.strip_prefix("[%clk ")?.split_once(']')?;
        let add = |sum: u32, part: &str| sum.checked_mul(60)?.checked_add(part.parse().ok()?);
        Some((Reading(time.split(':').try_fold(0, add)?), rest))
    }
}

impl fmt::Display for Reading {
    /// Writes minutes and seconds, such as `4:58`.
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
    /// Where the time comes from.
    pub now: fn() -> Duration,
    since: Option<Duration>,
}

impl Stopwatch {
    /// One that has not been started, and so has never asked for the time.
    pub fn new() -> Stopwatch {
        Stopwatch { now: crate::system::awake::now, since: None }
    }

    /// The time since it was last started, if it was.
    pub fn elapsed(&self) -> Duration {
        self.since.map_or(Duration::ZERO, |since| (self.now)().saturating_sub(since))
    }

    /// Leaves the next `time` out of its count.
    pub fn delay(&mut self, time: Duration) {
        self.since = self.since.map(|since| since + time);
    }

    /// Starts it from zero if it `should_run`, and otherwise stops it there.
    pub fn reset(&mut self, should_run: bool) {
        self.since = should_run.then(self.now);
    }
}
