//! What an engine has found so far.

use crate::search::score::Score;

/// A move, the play that is expected to follow it, and what that is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    pub(super) moves: Vec<M>,
    pub(super) score: Score,
}

impl<M> Line<M> {
    /// The moves from the searched position on; there is at least one.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The score of playing the first move.
    pub fn score(&self) -> Score {
        self.score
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
    /// The lines that were asked for, the best for the mover first; none if the game is over.
    pub fn lines(&self) -> &[Line<M>] {
        &self.lines
    }

    /// The best move found, or `None` if the game is over.
    pub fn best_move(&self) -> Option<M> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The position's score.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The deepest round finished, in plies.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// The positions visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
