//! Playing, taking back and replaying the moves of a game.

use plyboard::{MoveError, Side};

use super::{Played, Session};
use crate::game::record::{Conclusion, NodeId};
use crate::game::refusal::Refusal;
use crate::game::settings::Seating;
use crate::rules::Playable;

impl<G: Playable> Session<G> {
    /// The last move.
    pub fn last_move(&self) -> Option<Played<G>> {
        let (before, mv) = self.record.origin(self.record.cursor())?;
        Some((*self.record.position(before), mv))
    }

    /// The moves that the last mover has made in a row, in order.
    pub fn last_turn(&self) -> Vec<Played<G>> {
        self.turns().next().unwrap_or_default()
    }

    /// Each side's runs of moves, the latest first.
    pub fn turns(&self) -> impl Iterator<Item = Vec<Played<G>>> {
        let game = self.history();
        let mut moves =
            game.positions().iter().copied().zip(game.moves().iter().copied()).rev().peekable();
        std::iter::from_fn(move || {
            let side = moves.peek()?.0.turn();
            let mut turn: Vec<_> =
                std::iter::from_fn(|| moves.next_if(|(before, _)| before.turn() == side)).collect();
            turn.reverse();
            Some(turn)
        })
    }

    /// The legal moves at `node`, as text; none if the game is over there.
    pub fn legal_moves(&self, node: NodeId) -> Vec<String> {
        let position = self.record.position(node);
        let moves =
            if self.record.outcome(node).is_none() { position.legal_moves() } else { Vec::new() };
        moves.into_iter().map(|mv| position.write_move(mv)).collect()
    }

    /// Reads a move typed at `node`.
    pub fn read_move(&self, node: NodeId, text: &str) -> Result<G::Move, Refusal> {
        if self.record.outcome(node).is_some() {
            return Err(Refusal::GameOver);
        }
        let read = self.record.position(node).parse_move(text);
        read.map_err(|error| Refusal::BadMove(error, self.legal_moves(node)))
    }

    /// The refusal of a move in the current position.
    pub fn refusal(&self, error: MoveError) -> Refusal {
        Refusal::BadMove(error, self.legal_moves(self.record.cursor()))
    }

    /// Plays a move, which replaces any line that was undone.
    pub fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        // Playing on from the middle of a line takes back its later moves.
        self.is_helped |= !self.record.children(self.record.cursor()).is_empty();
        self.record.play(mv).map_err(|error| self.refusal(error))
    }

    /// Whether undo and redo stop at `position`.
    fn rests_at(&self, position: &G) -> bool {
        self.settings.is_human(position.turn()) || self.settings.seating == Seating::Watch
    }

    /// Takes back the game's conclusion, or else the moves since a person was last to move, and
    /// returns those from the last to the first.
    ///
    /// A scan back from the end finds that point: O(u) time and space for u moves to undo.
    pub fn undo(&mut self) -> Result<Vec<Played<G>>, Refusal> {
        let cursor = self.record.cursor();
        if self.record.conclusion(cursor).is_some() {
            self.record.conclude(cursor, None);
            self.is_helped = true;
            return Ok(Vec::new());
        }
        let earlier = &self.history().positions()[..self.history().moves().len()];
        let count = earlier.iter().rev().position(|position| self.rests_at(position));
        let moves = 0..=count.ok_or(Refusal::NothingToUndo)?;
        self.is_helped = true;
        Ok(moves.filter_map(|_| self.record.undo().map(|mv| (*self.position(), mv))).collect())
    }

    /// Plays undone moves again until a person is to move, and returns them.
    pub fn redo(&mut self) -> Result<Vec<Played<G>>, Refusal> {
        let mut moves = Vec::new();
        while self.record.conclusion(self.record.cursor()).is_none() && self.record.redo().is_some()
        {
            moves.extend(self.last_move());
            if self.rests_at(self.position()) {
                break;
            }
        }
        if moves.is_empty() { Err(Refusal::NothingToRedo) } else { Ok(moves) }
    }

    /// The side that a command is for: the one person, or of two the one to move.
    pub fn acting_side(&self) -> Result<Side, Refusal> {
        match self.settings.seating {
            _ if self.outcome().is_some() => Err(Refusal::GameOver),
            Seating::Watch => Err(Refusal::Watching),
            Seating::Versus(side) => Ok(side),
            Seating::TwoPlayer => Ok(self.position().turn()),
        }
    }

    /// Gives up the game.
    pub fn resign(&mut self) -> Result<(), Refusal> {
        self.record.conclude(self.record.cursor(), Some(Conclusion::Resigned(self.acting_side()?)));
        Ok(())
    }
}
