//! What a game tells the program so that it can be chosen: its names, its boards, its rule options
//! and where its ballots come from.

use std::ops::RangeInclusive;

use anyhow::{anyhow, bail};
use serde_json::Value;

use super::any::{AnyPosition, GameKind};
use crate::text::clipped;

/// The name of the rule option, in any game that has it, that draws after so many moves each.
pub const MOVE_LIMIT: &str = "move_limit";

/// The name of the rule option, in any game that has it, that chooses a named set of rules.
pub const VARIANT: &str = "rules";

/// The refusal of rules that have no ballots.
pub const NO_BALLOTS: &str =
    "these rules leave no opening that is fair to both sides, so they have no ballots";

/// What ballots from [`BallotSource::CloseOpenings`] are, as a sentence for the new-game dialog.
pub const ABOUT_CLOSE_OPENINGS: &str = "A new opening each time, which leaves the game close.";

/// The facts about a game that hold on all of its boards.
pub struct GameInfo {
    /// The game's name inside a sentence, such as `checkers` or `Kalah`.
    pub name: &'static str,
    /// The game's name in `--game`, in the `PlyboardGame` tag and in a bot's request.
    pub key: &'static str,
    /// The boards that the game is played on. There is at least one, and the first is the usual one.
    pub boards: &'static [BoardInfo],
    pub options: &'static [RuleOption],
    /// The lessons for a beginner, as the JSON that `tutorial/reading.rs` reads. `[]` gives none.
    pub lessons: &'static str,
}

/// The facts about a game on one board. Each board has its own entry in the new-game dialog, and its
/// own ratings and puzzles.
pub struct BoardInfo {
    pub kind: GameKind,
    /// The name that is shown, such as `4x4 checkers`. Stored choices and puzzle progress are filed
    /// under it, so it cannot change.
    pub name: &'static str,
    /// The name in one word, such as `4x4`.
    pub short_name: &'static str,
    /// The board's number in `--size` and in a bot's request, if the game has several boards.
    pub size: Option<u8>,
    /// Makes the start under the usual rules.
    pub start: fn() -> AnyPosition,
    /// The ratings of each version of the board's ladder, the oldest first. The last is the one that
    /// is played. Without any, no game is rated.
    pub ladders: &'static [LadderRatings],
    /// Whether the board is so small that the strongest levels never make a mistake.
    pub is_played_perfectly: bool,
    /// The board to suggest to a player who has mastered this one.
    pub next: Option<GameKind>,
    /// What the ballots are, as a sentence for the new-game dialog.
    pub about_ballots: &'static str,
}

/// The ratings of one version of a board's ladder, as `examples/rate_ladder.py` measured them.
///
/// A player's rating is worked out afresh from their saved games, so these numbers must never change.
/// Rungs that play differently are a new version.
pub struct LadderRatings {
    /// The ratings of the ten rungs, the weakest first.
    pub rungs: [i32; 10],
    /// The ratings of the five named levels, the weakest first.
    pub levels: [i32; 5],
    /// The rating that a new player is taken to have.
    pub newcomer: i32,
    /// How far off that guess may be, as a standard deviation. The wider it is, the more a player's
    /// first games move their rating.
    pub spread: f64,
}

/// Something about the rules that can be chosen.
pub struct RuleOption {
    /// The option's name in JSON and, with `-` for `_`, on the command line.
    pub name: &'static str,
    /// The option's tag in a file, unless the game type or the text of a position shows the option.
    pub tag: Option<&'static str>,
    /// The name of the option's row in the new-game dialog.
    pub label: &'static str,
    /// The values that the dialog offers. Any text after a colon is what the dialog calls that value.
    pub offers: &'static [&'static str],
    /// What the dialog says about the option.
    pub about: &'static str,
    /// Whether the option is a *house rule*, which makes another game of it. Such a game has its own
    /// name, puzzles and lessons. Files and bots are told of a house rule only where it is in force.
    pub is_house: bool,
}

impl RuleOption {
    /// The values that the dialog offers, without what it calls them.
    pub fn values(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.offers.iter().map(|offer| offer.split_once(':').map_or(*offer, |(value, _)| value))
    }
}

/// Where the ballots under one set of rules come from. A ballot is a start that is fair to both sides.
pub enum BallotSource {
    /// A text with the moves of one ballot on each line.
    Listed(&'static str),
    /// The set-ups with this many pieces, shared evenly, that are a draw. If it `needs_traps`, each
    /// side must have a way to spoil that on its first turn.
    DrawnSetUps { pieces: RangeInclusive<usize>, needs_traps: bool },
    /// The random openings after which neither side leads by more than this many points.
    CloseOpenings { margin: i32 },
}

/// A game that can be chosen. A position carries its rule options, so any position of the game can
/// answer for its rules.
pub trait Offered: Sized + Into<AnyPosition> {
    /// The game's names, boards and rule options.
    const INFO: GameInfo;

    /// The board that this position is on.
    fn board(&self) -> &'static BoardInfo {
        &Self::INFO.boards[0]
    }

    /// The usual start under this position's rules.
    fn fresh(&self) -> Self;

    /// The start under this position's house rules, with every other option at its usual value.
    fn family(&self) -> AnyPosition {
        (self.board().start)()
    }

    /// The name of the game, with its board and any house rules, such as `4x4 checkers`.
    fn game_name(&self) -> String {
        self.board().name.into()
    }

    /// After how many moves each with no progress a draw is suggested, if play can go round at all.
    fn stalled_moves(&self) -> Option<usize> {
        None
    }

    /// The value of the `GameType` tag, if the PDN standard has one for this game.
    fn game_type(&self) -> Option<String> {
        None
    }

    /// The value of the rule option `name`, unless the game has no such option.
    fn option(&self, _name: &str) -> Option<Value> {
        None
    }

    /// The start under this position's rules, with the option `name` changed to what `text` says.
    fn start_with(&self, _name: &str, text: &str) -> anyhow::Result<Self> {
        Err(unknown_value(text))
    }

    /// Where the ballots under this position's rules come from, or why there are none. It must not
    /// search, because a prompt asks on every key press.
    fn ballot_source(&self) -> anyhow::Result<BallotSource> {
        bail!(NO_BALLOTS)
    }

    /// This position as a position of any game.
    fn any(self) -> AnyPosition {
        self.into()
    }
}

/// The error for `text` that is none of the values that an option or a tag may have.
pub fn unknown_value(text: &str) -> anyhow::Error {
    anyhow!("\"{}\" is not known", clipped(text, 32))
}
