//! The facts of a game: who plays, where play stands, and how it ended.

use std::time::Duration;

use plyboard::{Game, History, Outcome, Side};

use super::record::NodeId;
use super::settings::{Opponent, Settings};

/// How the players ended a game that the rules had not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Resigned(Side),
    DrawAgreed,
    OutOfTime(Side),
}

/// Where a line of play has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineEnd {
    pub node: NodeId,
    pub conclusion: Option<Conclusion>,
}

impl LineEnd {
    /// How the game stands here: ended by the players, by the rules, or not at all.
    pub fn outcome<G: Game>(self, game: &History<G>) -> Option<Outcome> {
        match self.conclusion {
            Some(Conclusion::Resigned(loser) | Conclusion::OutOfTime(loser)) => {
                Some(Outcome::Win(loser.other()))
            }
            Some(Conclusion::DrawAgreed) => Some(Outcome::Draw),
            None => game.outcome(),
        }
    }
}

/// Why a game is among the player's saved games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kept {
    /// It is not, as no person has done anything in it.
    No,
    /// Only for what has been written about it.
    ForNotes,
    AsPlayed,
}

/// All that there is to a game besides its record.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts<G: Game> {
    pub settings: Settings,
    pub opponent: Opponent<G>,
    /// Whether `auto` has found its rung for this game.
    pub is_paired: bool,
    /// Where play stands. After the finish, that may be in another try.
    pub now: LineEnd,
    /// The moves that were taken back, the next to redo last.
    pub undone: Vec<G::Move>,
    /// Where the game ended, and its result.
    pub finish: Option<(LineEnd, Outcome)>,
    /// Whether it came from a file or a puzzle, so that it is not a game of the player's own.
    pub is_copy: bool,
    /// Whether it is not a game that plyboard played, so that a file of it needs none of our tags.
    pub is_standard: bool,
    /// Whether the player had advice, an undo or a head start before the finish.
    pub is_helped: bool,
    /// The plies that were there before play began.
    pub opening: usize,
    /// Whether the start and those plies are a ballot.
    pub is_ballot: bool,
    pub kept: Kept,
    /// What each side has on its clock, if there are clocks.
    pub time_left: [Duration; 2],
}

impl<G: Game> Facts<G> {
    /// The facts of a game that nobody has played in, and that stands at `node`.
    pub fn new(settings: Settings, node: NodeId) -> Self {
        Facts {
            settings,
            opponent: Opponent::Level,
            is_paired: false,
            now: LineEnd { node, conclusion: None },
            undone: Vec::new(),
            finish: None,
            is_copy: false,
            is_standard: false,
            is_helped: false,
            opening: 0,
            is_ballot: false,
            kept: Kept::No,
            time_left: [settings.clock.map_or(Duration::ZERO, |clock| clock.base); 2],
        }
    }

    /// Whether it is a game that the player has played in, and not a copy of another.
    pub fn is_own(&self) -> bool {
        self.kept == Kept::AsPlayed && !self.is_copy
    }

    /// What a record calls the player of `side`.
    pub(super) fn player_name(&self, side: Side) -> String {
        match self.opponent {
            _ if self.settings.is_human(side) => "Player".into(),
            Opponent::Bot => "Bot".into(),
            _ => format!("plyboard {}", self.settings.level),
        }
    }
}
