//! The games on offer: their rule options, their words, their set-ups, ballots and diagrams.

pub mod any;
pub mod ballots;
pub mod checkers;
pub mod diagram;
mod kalah;
pub mod options;
pub mod setup;

use std::ops::RangeInclusive;

use plyboard::{Checkers, Evaluate, History, Kalah, Notation, SetupError, Side};

use crate::text::counted;
use any::Any;
use options::{GameKind, Rules};

/// What a move does besides moving.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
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
    /// A gap between two estimates that matters. The analyst's other bounds are shares of it.
    const MARGIN: i32;
    /// What a move must lose, by estimate, to be called a mistake. A smaller gap is apt to close in a deeper search.
    const MISTAKE: i32;
    /// Whether an estimate is often out by as much as games are won by.
    const ESTIMATES_ARE_ROUGH: bool = false;
    /// The lead at which a game is as good as won.
    const DECISIVE: i32 = 3 * Self::MARGIN;
    /// Whether a move is written as a bare number.
    const MOVES_ARE_NUMBERS: bool;

    /// This position, for code that treats each game in its own way.
    fn any(self) -> Any<Checkers, Kalah>;

    /// The rules that this position is under.
    fn game_rules(&self) -> Rules;

    /// Which game this is.
    fn kind(&self) -> GameKind {
        self.game_rules().kind()
    }

    /// Reads another position under the same rules.
    fn read(&self, text: &str) -> Result<Self, SetupError>;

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

    /// Whether this position has too little in it to be worth playing out, should it be a draw.
    fn is_bare(&self) -> bool {
        false
    }

    /// Something that the player to move has to know.
    fn notice(&self) -> Option<&'static str> {
        None
    }

    /// The name of the side to move.
    fn mover(&self) -> &'static str {
        self.side_name(self.turn())
    }

    /// The legal moves, as text.
    fn written_moves(&self) -> Vec<String> {
        self.legal_moves().into_iter().map(|mv| self.write_move(mv)).collect()
    }

    /// `moves` with spaces between them.
    fn write_moves(&self, moves: &[Self::Move]) -> String {
        moves.iter().map(|&mv| self.write_move(mv)).collect::<Vec<_>>().join(" ")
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

    /// What `mv` does besides moving.
    fn effects(&self, mv: Self::Move) -> Effects;

    /// Whether the side to move can capture anything.
    fn can_capture(&self) -> bool {
        self.legal_moves().into_iter().any(|mv| self.effects(mv).captured > 0)
    }

    /// A part of `mv`, as the rest of a hint.
    fn clue(&self, mv: Self::Move) -> String;

    /// What `mv` does, as the sentences that line-by-line play announces.
    fn events(&self, mv: Self::Move) -> Vec<String> {
        let (effects, mover) = (self.effects(mv), self.mover());
        let own = [
            (effects.captured > 0)
                .then(|| format!("{mover} captures {}.", counted(effects.captured, Self::TOKEN))),
            effects.crowns.then(|| format!("{mover} gets a king.")),
            effects.moves_again.then(|| format!("{mover} gets an extra move.")),
        ];
        let sweep = |side| {
            let beans = effects.swept[side as usize];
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

    /// What has become of the pieces of the `loser` of this position, if that is why it has lost.
    fn fate(&self, _loser: Side) -> Option<&'static str> {
        None
    }

    /// A lead of `points`, signed, in [`UNIT`](Self::UNIT)s.
    fn lead(points: i32) -> String;

    /// The rules in force, a paragraph each.
    fn rules_text(&self) -> Vec<String>;

    /// The board as lines of ASCII, with the `near` side at the bottom.
    fn diagram(&self, near: Side) -> String;

    /// Every set-up with this many `pieces` under these rules, if there are few enough to list.
    fn set_ups(&self, _pieces: RangeInclusive<usize>) -> Vec<Self> {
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
