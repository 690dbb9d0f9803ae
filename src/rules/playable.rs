//! What a game tells the program so that it can be played: its positions and moves in words, and the
//! sizes by which its moves are judged.

use std::ops::RangeInclusive;

use plyboard::{Evaluate, Exact, History, Notation, SetupError, Side, TableKind};

use super::any::GameKind;
use super::figure::Figure;
use super::offer::Offered;
use super::options::Rules;
use super::svg::Drawing;
use crate::text::counted;

/// The usual colours of the first and the second side in PDN.
pub const BLACK_FIRST: [&str; 2] = ["Black", "White"];
/// The colours of the first and the second side in PDN, in a game that White starts.
pub const WHITE_FIRST: [&str; 2] = ["White", "Black"];

/// What a move does besides moving.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    /// How many pieces or beans the move captures.
    pub captured: usize,
    pub crowns: bool,
    pub moves_again: bool,
    /// The beans that each side sweeps up as the game ends.
    pub swept: [u8; 2],
}

/// A game as players meet it. A method with a body is a default, which a game may replace.
pub trait Playable: Notation + Evaluate + Offered {
    /// The unit of an estimate, in the plural.
    const UNIT: &str;
    /// The name of the thing that is captured, in the singular.
    const TOKEN: &str;
    /// The smallest gap between two estimates that matters. The analyst's other bounds are shares of it.
    const CLEAR_LEAD: i32;
    /// What a move must lose, by estimate, to be called a mistake. A smaller gap often closes in a
    /// deeper search.
    const MISTAKE: i32;
    /// Whether an estimate is often wrong by as much as games are won by.
    const ESTIMATES_ARE_ROUGH: bool = false;
    /// The lead at which a game is as good as won.
    const DECISIVE: i32 = 3 * Self::CLEAR_LEAD;
    /// Whether a move is written as a bare number.
    const MOVES_ARE_NUMBERS: bool;

    // The rules.

    /// The rules that this position is under.
    fn game_rules(&self) -> Rules {
        Rules::of(self)
    }

    /// The game and the board that this position belongs to.
    fn kind(&self) -> GameKind {
        self.board().kind
    }

    /// The rules in force, a paragraph each.
    fn rules_text(&self) -> Vec<String>;

    /// How `side` wins, in a sentence that fits the narrowest window.
    fn goal(&self, side: Side) -> String;

    /// Pictures of the main rules.
    fn figures(&self) -> Vec<Figure> {
        Vec::new()
    }

    /// The colours by which PDN knows the first and the second side, as in the tags of their players.
    fn pdn_colours(&self) -> [&'static str; 2] {
        BLACK_FIRST
    }

    /// The words for the run of moves without progress that draws a game, where there is such a rule.
    fn stalling(&self) -> String {
        "no progress".into()
    }

    /// The number of the current move and the most that there can be, under a move limit.
    fn move_count(&self) -> Option<(u16, u8)> {
        None
    }

    /// The plies that may still be played, under a move limit.
    fn plies_to_limit(&self) -> Option<u16> {
        None
    }

    /// This position with any counts toward a draw set back to zero.
    fn restarted(&self) -> Self {
        *self
    }

    // Reading a position. Its text starts with a letter for the side to move, and a colon.

    /// Reads another position under the same rules as this one.
    fn read(&self, text: &str) -> Result<Self, SetupError>;

    /// Reads a position from a file, and mends any slip that published files often have. If it mended
    /// one, it also returns a warning that says so.
    fn read_leniently(&self, text: &str) -> Result<(Self, Option<String>), SetupError> {
        Ok((self.read(text)?, None))
    }

    /// Reads a position under the same rules as this one, from text that is written as the board's usual
    /// rules would write it.
    fn read_as_usual(&self, text: &str) -> Result<Self, SetupError> {
        self.read(text)
    }

    /// Whether `text` seems meant as a position of this game. When no game can read a text, this
    /// decides whose error is shown.
    fn resembles_position(&self, _text: &str) -> bool {
        false
    }

    // A position in words and pictures.

    /// The name of the side to move.
    fn mover(&self) -> &'static str {
        self.side_name(self.turn())
    }

    /// What `side` has, such as `2 pieces`.
    fn holdings(&self, side: Side) -> String;

    /// Why this position ends the game.
    fn ending(&self) -> String;

    /// What has become of the pieces of the `loser` of this position, if that is why it has lost.
    fn fate(&self, _loser: Side) -> Option<&'static str> {
        None
    }

    /// A sentence that the player to move has to know, if there is one.
    fn notice(&self) -> Option<&'static str> {
        None
    }

    /// A lead of `points` as a signed number of [`UNIT`](Self::UNIT)s.
    fn lead(points: i32) -> String;

    /// The board as lines of ASCII, with the `near` side at the bottom.
    fn diagram(&self, near: Side) -> String;

    /// Whether the squares are known by numbers, which a picture of the board may show or hide.
    fn has_square_numbers(&self) -> bool {
        false
    }

    /// The board as [`diagram`](Self::diagram) has it, without any square numbers.
    fn bare_diagram(&self, near: Side) -> String {
        self.diagram(near)
    }

    /// The board as SVG shapes, with the `near` side at the bottom.
    fn drawing(&self, near: Side) -> Drawing;

    // Moves in words.

    /// The legal moves, as text.
    fn written_moves(&self) -> Vec<String> {
        self.legal_moves().into_iter().map(|mv| self.write_move(mv)).collect()
    }

    /// Writes `moves` with spaces between them.
    fn write_moves(&self, moves: &[Self::Move]) -> String {
        let texts: Vec<String> = moves.iter().map(|&mv| self.write_move(mv)).collect();
        texts.join(" ")
    }

    /// Writes a line of `moves` from this position, with spaces within a turn and commas between turns.
    fn write_line(&self, moves: &[Self::Move]) -> String {
        let mut text = String::new();
        let mut position = *self;
        let mut separator = "";
        for &mv in moves {
            text += separator;
            text += &position.write_move(mv);
            let after = position.play(mv);
            separator = if after.turn() == position.turn() { " " } else { ", " };
            position = after;
        }
        text
    }

    /// Writes `mv` as a sentence would name it.
    fn name_move(&self, mv: Self::Move) -> String {
        self.write_move(mv)
    }

    /// Writes `mv` to stand before its value. A colon keeps a number from running into the value.
    fn label_move(&self, mv: Self::Move) -> String {
        let colon = if Self::MOVES_ARE_NUMBERS { ":" } else { "" };
        self.write_move(mv) + colon
    }

    /// The end of a hint, which gives away a part of `mv` but not all of it.
    fn clue(&self, mv: Self::Move) -> String;

    /// How many moves players would call `plies`.
    fn moves_in(plies: u16) -> u16 {
        plies.div_ceil(2)
    }

    /// What `mv` does besides moving.
    fn effects(&self, _mv: Self::Move) -> Effects {
        Effects::default()
    }

    /// Whether the side to move can capture anything.
    fn can_capture(&self) -> bool {
        self.legal_moves().into_iter().any(|mv| self.effects(mv).captured > 0)
    }

    /// What `mv` does, as the sentences that line-by-line play announces.
    fn events(&self, mv: Self::Move) -> Vec<String> {
        let effects = self.effects(mv);
        let mover = self.mover();
        let mut events = Vec::new();
        if effects.captured > 0 {
            events.push(format!("{mover} captures {}.", counted(effects.captured, Self::TOKEN)));
        }
        if effects.crowns {
            events.push(format!("{mover} gets a king."));
        }
        if effects.moves_again {
            events.push(format!("{mover} gets an extra move."));
        }
        for (side, swept) in Side::BOTH.into_iter().zip(effects.swept) {
            if swept > 0 {
                let name = self.side_name(side);
                events.push(format!("{name} sweeps the last {}.", counted(swept, Self::TOKEN)));
            }
        }
        events
    }

    // Draws, proofs and puzzles.

    /// Whether `game` has gone quiet enough for the computer to consider a draw.
    fn has_settled(game: &History<Self>) -> bool;

    /// Whether `mv` brings the end of the game nearer, because no later move can undo it.
    fn is_progress(&self, _mv: Self::Move) -> bool {
        true
    }

    /// Whether this position has too little in it to be worth playing out, should it be a draw.
    fn is_bare(&self) -> bool {
        false
    }

    /// The kind of table and the number of pieces to look this position up by, if its rules have tables.
    fn table_board(&self) -> Option<(TableKind, u32)> {
        None
    }

    /// The rule in force that keeps the solver away, if there is one, such as `optional captures`.
    fn unsolvable_rule(&self) -> Option<&'static str> {
        None
    }

    /// Every set-up under these rules with this many `pieces`, if there are few enough to list.
    fn set_ups(&self, _pieces: RangeInclusive<usize>) -> Vec<Self> {
        Vec::new()
    }

    /// Whether a puzzle of this `difficulty`, from 0, may be set in this position.
    fn suits_puzzle(&self, _difficulty: usize) -> bool {
        true
    }

    /// The JSON field that says how a puzzle is won, and its value if the puzzle has a `proof`.
    fn puzzle_measure(proof: Option<Exact>) -> (&'static str, Option<i32>) {
        ("plies", proof.and_then(Exact::plies).map(i32::from))
    }
}
