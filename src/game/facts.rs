//! The facts of a game: who plays, where play stands, and how it ended.

use std::time::Duration;

use plyboard::{Game, History, Outcome, Side, Verdict};

use super::identity::GameId;
use super::origin::Origin;
use super::rating::LadderVersion;
use super::record::NodeId;
use super::settings::{Opponent, Settings};
use super::talk::Talk;

/// What a record calls a person who has given no name.
pub const UNNAMED_PLAYER: &str = "Player";

/// How the players ended a game that the rules had not ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Resigned(Side),
    DrawAgreed,
    OutOfTime(Side),
}

/// Where a line of play has come to, and how the players ended it there if they did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineEnd {
    pub node: NodeId,
    pub conclusion: Option<Conclusion>,
}

impl LineEnd {
    /// A line that has come to `node`, and that the players have not ended.
    pub fn at(node: NodeId) -> LineEnd {
        LineEnd { node, conclusion: None }
    }

    /// How `game`, which leads to this end, has come out: by the players' word or by the rules.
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
    /// It is not among them, since no person has done anything in it.
    No,
    /// A person has written about it.
    ForNotes,
    /// A person has played in it.
    AsPlayed,
}

/// All that there is to a game besides its record of moves and notes.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts<G: Game> {
    /// The identity of a game that began in plyboard. A game from elsewhere has none.
    pub id: Option<GameId>,
    pub settings: Settings,
    pub opponent: Opponent<G>,
    /// Whether the level `auto` has found its rung for this game.
    pub is_paired: bool,
    /// Where play stands. After the finish, that may be in another try.
    pub now: LineEnd,
    /// The moves that were taken back. The last of them is the next to redo.
    pub undone: Vec<G::Move>,
    /// Where the game first ended, and its result.
    pub finish: Option<(LineEnd, Outcome)>,
    /// The version of the ladder on which a rated game ended, and so the ratings that it goes by.
    pub ladder: LadderVersion,
    pub origin: Origin,
    /// Whether the game was played elsewhere, so that a file of it needs none of our tags.
    pub is_standard: bool,
    /// Whether the player had advice, an undo or a head start before the finish.
    pub is_helped: bool,
    /// How many plies were on the board before play began.
    pub opening: usize,
    /// Whether the start and those plies are a ballot.
    pub is_ballot: bool,
    /// If this is the second game of a ballot's pair, how the first ended for the player.
    pub first_of_pair: Option<Verdict>,
    pub kept: Kept,
    /// What each side has on its clock, if there are clocks.
    pub time_left: [Duration; 2],
    /// What has been proposed, in a game against a friend.
    pub talk: Talk,
}

impl<G: Game> Facts<G> {
    /// The facts of a game that nobody has played in, and that stands at `node`.
    pub fn new(settings: Settings, node: NodeId) -> Self {
        let time = settings.clock.map_or(Duration::ZERO, |clock| clock.base);
        Facts {
            id: None,
            settings,
            opponent: Opponent::Level,
            is_paired: false,
            now: LineEnd::at(node),
            undone: Vec::new(),
            finish: None,
            ladder: LadderVersion::FIRST,
            origin: Origin::Played,
            is_standard: false,
            is_helped: false,
            opening: 0,
            is_ballot: false,
            first_of_pair: None,
            kept: Kept::No,
            time_left: [time; 2],
            talk: Talk::default(),
        }
    }

    /// Whether the game is the player's own, and they have played in it.
    pub fn is_own(&self) -> bool {
        self.kept == Kept::AsPlayed && self.origin.is_players_own()
    }

    /// Where the game first ended, if it has.
    pub fn finishing_line(&self) -> Option<LineEnd> {
        self.finish.map(|(end, _)| end)
    }

    /// What a record calls the player of `side`.
    pub(super) fn player_name(&self, side: Side) -> String {
        if self.settings.is_human(side) {
            UNNAMED_PLAYER.into()
        } else if let Opponent::Bot = self.opponent {
            "Bot".into()
        } else if let Opponent::Friend(_) = self.opponent {
            "Friend".into()
        } else {
            format!("plyboard {}", self.settings.level)
        }
    }
}
