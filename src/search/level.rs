//! How strongly the computer plays.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::core::{SetupError, excerpt};
use crate::search::evaluate::Evaluate;
use crate::search::tree::settings::TreeSearch;

/// The longest time for a move that is read, in milliseconds: a day.
const MOST_MILLIS: u64 = 86_400_000;
/// The most playouts for a move that are read. Each may add a node to the tree.
const MOST_PLAYOUTS: u32 = 1_000_000;

/// A way for the computer to choose its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal move.
    Random,
    /// A shallow tree search.
    Easy,
    /// A tree search that a careful player can beat.
    #[default]
    Medium,
    /// A deep tree search.
    Hard,
    /// Perfect play where that is possible, and otherwise a search of this long.
    Expert(Duration),
    /// The tree search at this many plies.
    Depth(u8),
    /// This rung, from 1 to 10, of a ladder that climbs evenly from about `Easy` to about `Expert`.
    /// On 4x4 it starts just below `Medium`, since `Easy` gives pieces away there.
    Strength(u8),
    /// Monte Carlo tree search, with this many playouts for a move.
    MonteCarlo(u32),
}

impl Level {
    /// `expert` at its usual time for a move.
    pub const EXPERT: Level = Level::Expert(Duration::from_secs(1));
    /// `mcts` with its usual playouts.
    const MCTS: Level = Level::MonteCarlo(1000);
    /// The rungs of the ladder.
    pub const STRENGTHS: u8 = 10;

    /// The levels with names, weakest first.
    pub const NAMED: [Level; 5] =
        [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::EXPERT];

    /// The depth of the tree that this level builds from `position`, if it builds one.
    pub fn depth<G: Evaluate>(self, position: &G) -> Option<u8> {
        let [easy, medium, hard] = position.level_depths();
        match self {
            Level::Easy => Some(easy),
            Level::Medium => Some(medium),
            Level::Hard => Some(hard),
            Level::Depth(depth) => Some(depth),
            Level::Random | Level::Expert(_) | Level::Strength(_) | Level::MonteCarlo(_) => None,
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
            Level::Strength(rung) => write!(f, "strength {rung}"),
            Level::MCTS => f.write_str("mcts"),
            Level::MonteCarlo(playouts) => write!(f, "mcts:playouts={playouts}"),
        }
    }
}

impl FromStr for Level {
    type Err = SetupError;

    /// Reads a level's name, a depth (`7` or `depth 7`), a time (`expert 500 ms`), a
    /// rung (`strength3` or `strength 3`), or `mcts` with any playouts (`mcts:playouts=200`).
    fn from_str(text: &str) -> Result<Level, SetupError> {
        if let Some(rest) = text.to_lowercase().strip_prefix("mcts") {
            let playouts = rest.strip_prefix(":playouts=").and_then(|count| count.parse().ok());
            let level =
                playouts.filter(|count| (1..=MOST_PLAYOUTS).contains(count)).map(Level::MonteCarlo);
            return level.or(rest.is_empty().then_some(Level::MCTS)).ok_or_else(|| {
                SetupError(format!(
                    "{} is not mcts, or mcts:playouts=N with N from 1 to {MOST_PLAYOUTS}",
                    excerpt(text)
                ))
            });
        }
        let named =
            Level::NAMED.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(text));
        let depth = || {
            let depth = text.strip_prefix("depth ").unwrap_or(text).parse().ok()?;
            (1..=TreeSearch::MAX_DEPTH).contains(&depth).then_some(Level::Depth(depth))
        };
        let timed = || {
            let millis = text.strip_prefix("expert ")?.strip_suffix(" ms")?.parse().ok()?;
            let level = Level::Expert(Duration::from_millis(millis));
            (1..=MOST_MILLIS).contains(&millis).then_some(level)
        };
        let rung = || {
            let rung = text.to_lowercase().strip_prefix("strength")?.trim_start().parse().ok()?;
            (1..=Level::STRENGTHS).contains(&rung).then_some(Level::Strength(rung))
        };
        named.or_else(depth).or_else(timed).or_else(rung).ok_or_else(|| {
            let text = excerpt(text);
            SetupError(format!(
                "{text} is not random, easy, medium, hard, expert, mcts, strength1 to strength10 or a depth of 1 to 64"
            ))
        })
    }
}
