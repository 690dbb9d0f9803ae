//! A game from its start, and the draws that depend on earlier positions.

use crate::core::{Checkers, Game, MoveError, Outcome, cast};

/// Plies without a capture or a move by a man that draw the game: 40 moves each.
pub const NO_PROGRESS_PLIES: usize = 80;

/// Plies since the last move that cannot be taken back; 0 in a game that no [`DrawRule`] ends.
#[inline]
pub fn quiet_plies<G: Game>(position: &G) -> usize {
    cast(position).map_or(0, Checkers::quiet_plies)
}

/// A draw that depends on how a position was reached. These apply to 6x6 and 8x8 checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawRule {
    /// The position has occurred three times with the same side to move.
    Repetition,
    /// Each side has made 40 moves with no capture and no move by a man.
    NoProgress,
}

/// A starting position and the moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<G: Game> {
    /// Always one longer than `moves`.
    positions: Vec<G>,
    moves: Vec<G::Move>,
}

impl<G: Game> History<G> {
    /// A game that starts at `start`.
    pub fn new(start: G) -> Self {
        History { positions: vec![start], moves: Vec::new() }
    }

    /// The current position.
    pub fn position(&self) -> &G {
        &self.positions[self.moves.len()]
    }

    /// Every position so far, from the start to the current one.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    /// Every move so far.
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

    /// The outcome, if the game is over by any rule.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or_else(|| self.draw_rule().map(|_| Outcome::Draw))
    }

    /// The draw rule that the current position meets, if any.
    ///
    /// Only positions since the last capture or man's move can recur, so a scan of those is
    /// enough: O(q) time and O(1) space for q < 80 such plies.
    pub fn draw_rule(&self) -> Option<DrawRule> {
        let quiet = quiet_plies(self.position());
        if quiet >= NO_PROGRESS_PLIES {
            return Some(DrawRule::NoProgress);
        }
        // A third occurrence takes at least two round trips of four plies.
        if quiet < 8 {
            return None;
        }
        let key = self.position().key();
        let recent = self.positions.iter().rev().take(quiet + 1).step_by(2);
        (recent.filter(|earlier| earlier.key() == key).count() >= 3).then_some(DrawRule::Repetition)
    }
}
