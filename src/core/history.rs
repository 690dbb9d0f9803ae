//! A game from its start, and the draws that depend on earlier positions.

use crate::core::game::{Game, Outcome};
use crate::core::notation::MoveError;

/// A draw that depends on how a position was reached. Of the built-in games, 6x6 and 8x8 checkers
/// have these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawRule {
    /// The position has occurred three times with the same side to move.
    Repetition,
    /// The game has gone too long without progress. In checkers, each side has made 40 moves, or in
    /// some variants 15, with no capture and no move by a man.
    NoProgress,
}

/// A starting position and the moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<G: Game> {
    /// The start, and the position after each move. It is always one longer than `moves`.
    positions: Vec<G>,
    moves: Vec<G::Move>,
}

impl<G: Game> History<G> {
    /// A game that starts at `start`.
    pub fn new(start: G) -> Self {
        History { positions: vec![start], moves: Vec::new() }
    }

    /// The game's current position.
    pub fn position(&self) -> &G {
        &self.positions[self.moves.len()]
    }

    /// Every position so far, from the start to the current one.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    /// Every move of the game so far, from the first.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Plays `mv` if it is legal. A [`DrawRule`] does not stop it: over the board those draws
    /// must be claimed, so a recorded game may go on past one.
    pub fn push(&mut self, mv: G::Move) -> Result<(), MoveError> {
        let mut legal = Vec::with_capacity(16);
        self.position().add_moves(&mut legal);
        if !legal.contains(&mv) {
            return Err(MoveError::Illegal("that move is not legal in this position".into()));
        }
        self.push_legal(mv);
        Ok(())
    }

    /// Plays a move that is known to be legal.
    pub(crate) fn push_legal(&mut self, mv: G::Move) {
        self.positions.push(self.position().play(mv));
        self.moves.push(mv);
    }

    /// Takes back the last move and returns it.
    pub fn pop(&mut self) -> Option<G::Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// The game's outcome, if it is over on the board or by a [`DrawRule`].
    pub fn outcome(&self) -> Option<Outcome> {
        let on_the_board = self.position().outcome();
        if on_the_board.is_none() && self.draw_rule().is_some() {
            return Some(Outcome::Draw);
        }
        on_the_board
    }

    /// The draw rule that the current position meets, if any.
    ///
    /// A position can only come again by moves that can be undone, so a scan of the last q such
    /// plies is enough: O(q) time and O(1) space.
    pub fn draw_rule(&self) -> Option<DrawRule> {
        if self.position().has_stalled() {
            return Some(DrawRule::NoProgress);
        }
        // A third occurrence takes at least two round trips of four plies.
        if self.position().quiet_plies() < 8 {
            return None;
        }
        let key = self.position().key();
        let same_side_to_move = self.quiet_run().iter().rev().step_by(2);
        let occurrences = same_side_to_move.filter(|earlier| earlier.key() == key).count();
        if occurrences >= 3 { Some(DrawRule::Repetition) } else { None }
    }

    /// The positions that may still come again: those since the last move that cannot be undone, up
    /// to and including the current one.
    pub(crate) fn quiet_run(&self) -> &[G] {
        let first = self.moves.len().saturating_sub(self.position().quiet_plies());
        &self.positions[first..]
    }

    /// The positions that have occurred twice, so that reaching one of them again draws the game.
    ///
    /// The run of q quiet plies is short, so every pair in it is compared: O(q^2) time and O(q)
    /// space.
    pub(crate) fn repeated_positions(&self) -> Vec<G> {
        let run = self.quiet_run();
        let mut repeated = Vec::new();
        for (index, position) in run.iter().enumerate() {
            if run[..index].iter().any(|earlier| earlier.key() == position.key()) {
                repeated.push(*position);
            }
        }
        repeated
    }
}
