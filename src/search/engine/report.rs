//! What an engine has found so far.

use crate::core::Side;
use crate::search::score::Score;

/// A move, the play that is expected to follow it, and what that is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    pub(super) moves: Vec<M>,
    pub(super) score: Score,
}

impl<M> Line<M> {
    /// The line's moves, from the searched position on. There is at least one.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The score of playing the line's first move.
    pub fn score(&self) -> Score {
        self.score
    }
}

impl<M: Copy> Line<M> {
    /// The move that the line starts with.
    pub(super) fn first_move(&self) -> M {
        self.moves[0]
    }

    /// The line's score as `side` sees it: the higher, the better for that side.
    pub(super) fn value_for(&self, side: Side) -> i32 {
        side.sign() * self.score.points()
    }
}

/// What an [`Engine`](crate::Engine) has found after some rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M> {
    pub(super) lines: Vec<Line<M>>,
    pub(super) score: Score,
    pub(super) depth: u8,
    pub(super) nodes: u64,
}

impl<M: Copy> Report<M> {
    /// The lines that were asked for, with the mover's best first. There are none if the game is
    /// over.
    pub fn lines(&self) -> &[Line<M>] {
        &self.lines
    }

    /// The best move found, or `None` if the game is over.
    pub fn best_move(&self) -> Option<M> {
        self.lines.first().map(Line::first_move)
    }

    /// The score of the searched position.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The depth, in plies, of the last round that the search finished.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// How many positions the search has visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
