//! What every game has in common: two sides, moves and an outcome.

use std::fmt::{Debug, Display};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Green, Black or South: moves first from the usual start, and maximises the score.
    First,
    /// Red, White or North: minimises the score.
    Second,
}

impl Side {
    /// Both sides, the first mover first.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }

    /// 1 for the first side and -1 for the second: turns a score into this side's view, and back.
    pub const fn sign(self) -> i32 {
        match self {
            Side::First => 1,
            Side::Second => -1,
        }
    }
}

/// How a finished game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

/// A position of a two-player game, together with its rule options.
///
/// A position is a small value, and playing a move returns a new one. It displays as the text
/// that its game's parser reads. The trait is sealed, so that it can grow.
pub trait Game: Internals + Copy + Eq + Debug + Display + Send + Sync + 'static {
    /// One ply: a step, a whole multi-jump, or one sowing.
    type Move: Copy + Eq + Debug + Send + Sync + 'static;

    /// The side to move. The same side may move twice in a row.
    fn turn(&self) -> Side;

    /// Appends the legal moves to `moves`, in no promised order. A finished game has none.
    fn add_moves(&self, moves: &mut Vec<Self::Move>);

    /// The legal moves, in the order of their notation.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.add_moves(&mut moves);
        moves
    }

    /// The position after `mv`, which must be legal here. [`History::push`] checks that.
    ///
    /// [`History::push`]: crate::History::push
    #[must_use]
    fn play(&self, mv: Self::Move) -> Self;

    /// The outcome, if this position ends the game. [`History::outcome`] adds the draws that
    /// depend on earlier positions.
    ///
    /// [`History::outcome`]: crate::History::outcome
    fn outcome(&self) -> Option<Outcome>;

    /// A hash of the board and the side to move. Its value may change between releases.
    fn key(&self) -> u64;
}

/// The part of a game that only this crate sees. It also seals [`Game`].
pub trait Internals {
    /// Plies since the last move that cannot be taken back; 0 if repetition never draws.
    fn quiet_plies(&self) -> usize {
        0
    }

    /// The number of legal moves, if that is quicker to find than the moves themselves.
    fn quick_move_count(&self) -> Option<u32> {
        None
    }
}
