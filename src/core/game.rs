//! What every game has in common: two sides, moves and an outcome.
//!
//! A *position* is the board together with the side to move, and a *ply* is one move by one side.
//! To play a game, a search needs four things from the `Game` trait: whose `turn` it is, the legal
//! moves (`add_moves`), the position after a move (`play`), and whether the game is over
//! (`outcome`).

use std::fmt::{Debug, Display};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::core::solvable::SolverType;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that moves first from the usual start: Green, Black or South. It wants a high
    /// score.
    First,
    /// The side that moves second: Red, White or North. It wants a low score.
    Second,
}

impl Side {
    /// Both sides, the first mover first.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The opponent of this side.
    #[must_use]
    pub const fn other(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }

    /// 1 for the first side and -1 for the second. A score is from the first side's view, and
    /// multiplying it by this sign gives it from this side's view.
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
/// A position is a small value, and playing a move returns a new one. It displays as text that
/// tells it from every other position. `examples/tic_tac_toe.rs` defines a whole game.
pub trait Game: Copy + Eq + Debug + Display + Send + Sync + 'static {
    /// One ply: a step, a whole multi-jump, or one sowing.
    type Move: Copy + Eq + Debug + Send + Sync + 'static;

    /// The side to move. The same side may move twice in a row.
    fn turn(&self) -> Side;

    /// Appends the legal moves to `moves`, in no promised order. There are none exactly when
    /// the position has an [`outcome`](Self::outcome).
    fn add_moves(&self, moves: &mut Vec<Self::Move>);

    /// A new list of the legal moves, by default as [`add_moves`](Self::add_moves) gives them.
    /// Checkers and Kalah list them by square or by hole, as a person would.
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

    /// A hash of the board and the side to move, by which a search knows a position that it has
    /// met before. Its value may change between releases.
    ///
    /// The default hashes the position's text, which is right but slow.
    fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.to_string().hash(&mut hasher);
        self.turn().hash(&mut hasher);
        hasher.finish()
    }

    // A first reading can stop here. The methods below serve the built-in games, and any other game
    // keeps their defaults. They are hidden from the API, and may change.

    /// How many quiet plies in a row led to this position. A quiet ply passes the turn and can be
    /// undone by a later move, so a position may repeat. A game with no draw by repetition says 0.
    #[doc(hidden)]
    #[inline]
    fn quiet_plies(&self) -> usize {
        0
    }

    /// Whether this game's rules call it a draw because it has gone too long without progress.
    #[doc(hidden)]
    #[inline]
    fn has_stalled(&self) -> bool {
        false
    }

    /// The number of legal moves, if this game can count them here without listing them.
    #[doc(hidden)]
    #[inline]
    fn quick_move_count(&self) -> Option<u32> {
        None
    }

    /// A new solver for this game, if it has one.
    #[doc(hidden)]
    fn solver() -> Option<<Self as SolverType>::Solver> {
        None
    }
}
