//! What playing needs to know about each game beyond its rules: words, levels and scales.

pub mod ballots;
pub mod checkers;
mod kalah;
pub mod setup;

use anyhow::Context;
use plyboard::{BoardSize, Evaluate, History, Notation, Side};

use crate::text::counted;

/// One of the games on offer, whatever its rule options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameKind {
    Checkers(BoardSize),
    Kalah,
}

impl GameKind {
    /// Every game, in the order of the dialog.
    pub const ALL: [GameKind; 4] = [
        GameKind::Checkers(BoardSize::Four),
        GameKind::Checkers(BoardSize::Six),
        GameKind::Checkers(BoardSize::Eight),
        GameKind::Kalah,
    ];

    /// Its name in a word, such as `4x4`.
    pub fn short_name(self) -> String {
        match self {
            GameKind::Checkers(size) => format!("{0}x{0}", size.width()),
            GameKind::Kalah => self.to_string(),
        }
    }
}

impl std::fmt::Display for GameKind {
    /// Writes the game's name, such as `4x4 checkers`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            GameKind::Checkers(size) => write!(f, "{0}x{0} checkers", size.width()),
            GameKind::Kalah => f.write_str("Kalah"),
        }
    }
}

impl std::str::FromStr for GameKind {
    type Err = anyhow::Error;

    /// Reads the game's name.
    fn from_str(name: &str) -> anyhow::Result<GameKind> {
        GameKind::ALL
            .into_iter()
            .find(|kind| kind.to_string() == name)
            .context("that is not one of the games")
    }
}

/// What a move does besides moving.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deeds {
    /// Pieces, or beans.
    pub captured: usize,
    pub crowns: bool,
    pub moves_again: bool,
    /// The beans that each side sweeps up as the game ends.
    pub swept: [u8; 2],
}

/// A game as players meet it.
pub trait Playable: Notation + Evaluate {
    /// The unit of an estimate, in the plural.
    const UNIT: &str;
    /// What is captured, in the singular.
    const TOKEN: &str;
    /// What a move must lose, by estimate, to be called a mistake.
    const MISTAKE: i32;
    /// The lead at which a game is as good as won.
    const DECISIVE: i32 = 3 * Self::MISTAKE;
    /// Whether a move is written as a bare number.
    const MOVES_ARE_NUMBERS: bool;

    /// Which game this is.
    fn kind(&self) -> GameKind;

    /// The game's name.
    fn title(&self) -> String {
        self.kind().to_string()
    }

    /// The usual start under this position's rules.
    fn fresh(&self) -> Self;

    /// The number of the current move and the most there can be, under a move limit.
    fn move_count(&self) -> Option<(u16, u8)> {
        None
    }

    /// What `side` has, such as `2 pieces`.
    fn holdings(&self, side: Side) -> String;

    /// Why this position ends the game.
    fn ending(&self) -> String;

    /// Whether `game` has gone quiet enough for the computer to consider a draw.
    fn has_settled(game: &History<Self>) -> bool;

    /// Something that the player to move has to know.
    fn notice(&self) -> Option<&'static str> {
        None
    }

    /// The name of the side to move.
    fn mover(&self) -> &'static str {
        self.side_name(self.turn())
    }

    /// `moves` from here, with spaces within a turn and commas between turns.
    fn write_line(&self, moves: &[Self::Move]) -> String {
        let (mut text, mut position, mut gap) = (String::new(), *self, "");
        for &mv in moves {
            text = text + gap + &position.write_move(mv);
            let after = position.play(mv);
            (gap, position) = (if after.turn() == position.turn() { " " } else { ", " }, after);
        }
        text
    }

    /// The move as a sentence would name it.
    fn name_move(&self, mv: Self::Move) -> String {
        format!("{}{}", if Self::MOVES_ARE_NUMBERS { "hole " } else { "" }, self.write_move(mv))
    }

    /// The move as it stands before its value. A colon keeps a number from running into the value.
    fn label_move(&self, mv: Self::Move) -> String {
        self.write_move(mv) + if Self::MOVES_ARE_NUMBERS { ":" } else { "" }
    }

    /// The sentence that says who played `mv`.
    fn played(&self, mv: Self::Move) -> String {
        format!("{} played {}.", self.side_name(self.turn()), self.name_move(mv))
    }

    /// What `mv` does besides moving.
    fn deeds(&self, mv: Self::Move) -> Deeds;

    /// The same, as the sentences that line-by-line play announces.
    fn events(&self, mv: Self::Move) -> Vec<String> {
        let (deeds, mover) = (self.deeds(mv), self.side_name(self.turn()));
        let own = [
            (deeds.captured > 0)
                .then(|| format!("{mover} captures {}.", counted(deeds.captured, Self::TOKEN))),
            deeds.crowns.then(|| format!("{mover} gets a king.")),
            deeds.moves_again.then(|| format!("{mover} gets an extra move.")),
        ];
        let sweep = |side| {
            let beans = deeds.swept[side as usize];
            (beans > 0).then(|| {
                format!("{} sweeps the last {}.", self.side_name(side), counted(beans, Self::TOKEN))
            })
        };
        own.into_iter().chain(Side::BOTH.map(sweep)).flatten().collect()
    }

    /// How many moves players would call `plies`.
    fn moves_in(plies: u16) -> u16 {
        plies.div_ceil(2)
    }

    /// Whether `side` has nothing left on the board.
    fn is_wiped_out(&self, _side: Side) -> bool {
        false
    }

    /// A lead of `points`, signed, in [`UNIT`](Self::UNIT)s.
    fn lead(points: i32) -> String;

    /// The rules in force, a paragraph each.
    fn rules_text(&self) -> Vec<String>;

    /// The board as lines of ASCII.
    fn diagram(&self) -> String;

    /// Every set-up under these rules to look for puzzles in, if there are few enough to list.
    fn set_ups(&self) -> Vec<Self> {
        Vec::new()
    }

    /// Whether a puzzle of this `difficulty`, from 0, may be set in this position.
    fn suits_puzzle(&self, _difficulty: usize) -> bool {
        true
    }

    /// This position with its move counts at zero.
    fn restarted(&self) -> Self {
        *self
    }
}
