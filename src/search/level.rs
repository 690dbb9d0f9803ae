//! How strongly the computer plays.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::core::{SetupError, excerpt};
use crate::search::evaluate::Evaluate;
use crate::search::tree::settings::TreeSearch;

/// The longest time for a move that a level's text may ask for, in milliseconds: a day.
const MOST_MILLIS: u64 = 86_400_000;
/// The most playouts for a move that a level's text may ask for. Each may add a node to the tree.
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
    Strength(u8),
    /// Monte Carlo tree search, with this many playouts for a move.
    MonteCarlo(u32),
}

impl Level {
    /// `expert` at its usual time for a move.
    pub const EXPERT: Level = Level::Expert(Duration::from_secs(1));
    /// `mcts` with its usual playouts.
    const MCTS: Level = Level::MonteCarlo(1000);
    /// The number of rungs on the ladder of strengths.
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
    /// Writes the level as text that `parse` reads back, such as `hard` or `depth 7`.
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

    /// Reads a level as a name, a depth (`7` or `depth 7`), a time (`expert 500 ms`), a
    /// rung (`strength3` or `strength 3`), or `mcts` with any playouts (`mcts:playouts=200`).
    fn from_str(text: &str) -> Result<Level, SetupError> {
        if let Some(options) = text.to_lowercase().strip_prefix("mcts") {
            return read_monte_carlo(options).ok_or_else(|| {
                let text = excerpt(text);
                SetupError(format!(
                    "{text} is not a level: write mcts, or mcts:playouts=N with N from 1 to {MOST_PLAYOUTS}"
                ))
            });
        }
        let level = read_name(text)
            .or_else(|| read_depth(text))
            .or_else(|| read_timed_expert(text))
            .or_else(|| read_strength(text));
        level.ok_or_else(|| {
            let text = excerpt(text);
            SetupError(format!(
                "{text} is not a level: use random, easy, medium, hard, expert, mcts, strength1 to strength10, or a depth from 1 to 64"
            ))
        })
    }
}

/// Reads a level that has a name, such as `easy`, in upper or lower case.
fn read_name(text: &str) -> Option<Level> {
    Level::NAMED.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(text))
}

/// Reads a level that is a depth in plies, such as `7` or `depth 7`.
fn read_depth(text: &str) -> Option<Level> {
    let number = text.strip_prefix("depth ").unwrap_or(text);
    let depth = number_up_to(TreeSearch::MAX_DEPTH, number)?;
    Some(Level::Depth(depth))
}

/// Reads `expert` with a time for each move, such as `expert 500 ms`.
fn read_timed_expert(text: &str) -> Option<Level> {
    let number = text.strip_prefix("expert ")?.strip_suffix(" ms")?;
    let millis = number_up_to(MOST_MILLIS, number)?;
    Some(Level::Expert(Duration::from_millis(millis)))
}

/// Reads a rung of the ladder, such as `strength3` or `strength 3`.
fn read_strength(text: &str) -> Option<Level> {
    let text = text.to_lowercase();
    let number = text.strip_prefix("strength")?.trim_start();
    let strength = number_up_to(Level::STRENGTHS, number)?;
    Some(Level::Strength(strength))
}

/// Reads a Monte Carlo level from the `options` that follow `mcts`: nothing, or such as
/// `:playouts=200`.
fn read_monte_carlo(options: &str) -> Option<Level> {
    if options.is_empty() {
        return Some(Level::MCTS);
    }
    let number = options.strip_prefix(":playouts=")?;
    let playouts = number_up_to(MOST_PLAYOUTS, number)?;
    Some(Level::MonteCarlo(playouts))
}

/// Reads `text` as a whole number from 1 to `most`.
fn number_up_to<N: FromStr + PartialOrd + From<u8>>(most: N, text: &str) -> Option<N> {
    let number: N = text.parse().ok()?;
    if N::from(1) <= number && number <= most { Some(number) } else { None }
}
