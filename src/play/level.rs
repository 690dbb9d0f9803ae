//! How strongly the computer plays.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use plyboard::TreeSearch;

use crate::text::clipped;

/// A way for the computer to choose its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Random,
    Easy,
    #[default]
    Medium,
    Hard,
    /// Perfect play where that is possible, and otherwise a search of this long.
    Expert(Duration),
    /// The tree search at this many plies.
    Depth(u8),
}

impl Level {
    /// `expert` at its usual time for a move.
    pub const EXPERT: Level = Level::Expert(Duration::from_secs(1));
    /// The levels with names, weakest first.
    pub const NAMED: [Level; 5] =
        [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::EXPERT];

    /// The longest time for a move, in milliseconds: a day.
    pub const MOST_MILLIS: u64 = 86_400_000;

    /// This level with `time` for a move, if it is the timed one.
    pub fn timed(self, time: Option<Duration>) -> Level {
        match (self, time) {
            (Level::Expert(_), Some(time)) => Level::Expert(time),
            _ => self,
        }
    }
}

impl fmt::Display for Level {
    /// Writes what `from_str` reads.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Level::Random => f.write_str("random"),
            Level::Easy => f.write_str("easy"),
            Level::Medium => f.write_str("medium"),
            Level::Hard => f.write_str("hard"),
            Level::EXPERT => f.write_str("expert"),
            Level::Expert(time) => write!(f, "expert {} ms", time.as_millis()),
            Level::Depth(depth) => write!(f, "depth {depth}"),
        }
    }
}

impl FromStr for Level {
    type Err = String;

    /// Reads a level's name, a depth (`7` or `depth 7`), or a time (`expert 500 ms`).
    fn from_str(text: &str) -> Result<Level, String> {
        let named =
            Level::NAMED.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(text));
        let depth = || {
            let depth = text.strip_prefix("depth ").unwrap_or(text).parse().ok()?;
            (1..=TreeSearch::MAX_DEPTH).contains(&depth).then_some(Level::Depth(depth))
        };
        let timed = || {
            let millis = text.strip_prefix("expert ")?.strip_suffix(" ms")?.parse().ok()?;
            (1..=Level::MOST_MILLIS)
                .contains(&millis)
                .then_some(Level::Expert(Duration::from_millis(millis)))
        };
        named.or_else(depth).or_else(timed).ok_or_else(|| {
            format!(
                "\"{}\" is not random, easy, medium, hard, expert or a depth of 1 to 64",
                clipped(text, 32)
            )
        })
    }
}
