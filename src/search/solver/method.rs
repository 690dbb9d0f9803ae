//! What a game has to supply to be solved.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::endings::Tables;
use super::exact::{Exact, Solvability, Unsolved};
use crate::core::solvable::SolverType;
use crate::core::{Game, History};
use crate::search::limit::{Limit, Meter, Searched};
use crate::search::team::Team;

impl<G: Game> SolverType for G {
    type Solver = Box<dyn Method<G>>;
}

/// An exact answer, or the reason why there is none.
pub type Solved<T> = Result<T, Unsolved>;

/// How hard to try a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// The answer may be no where yes would be slow to prove.
    Brief,
    /// The proof goes on until its limit.
    Full,
}

/// What a solver does when an endgame table that would help it is missing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum MissingTables {
    /// It builds the table, if its limit leaves time for that.
    #[default]
    Build,
    /// It makes do with the tables that are there.
    DoWithout,
}

/// One game's way to find exact values, always for the side to move.
pub trait Method<G: Game>: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Whether `position` can be solved, and how quickly.
    fn solvability(&self, position: &G) -> Solvability;

    /// Whether a slow solve of `position` usually ends, or gives up, long before a move's time is
    /// over.
    fn is_usually_brief(&self, _position: &G) -> bool {
        false
    }

    /// Whether a solve of `position` is known to be unlikely to finish within `limit`.
    fn is_out_of_reach(&self, _position: &G, _limit: &Limit) -> bool {
        false
    }

    /// The value of `position` for the side to move, if both sides play perfectly.
    fn value(&mut self, position: &G, limit: &Limit) -> Solved<Exact>;

    /// Whether `mv` is a best move: one that keeps `value`, which is the value of `position`.
    fn keeps_value(
        &mut self,
        position: &G,
        mv: G::Move,
        value: Exact,
        effort: Effort,
        limit: &Limit,
    ) -> Solved<bool>;

    /// The chance, from 0 to 1, that an opponent who moves at random gets away after `mv`.
    fn escape_chance(&mut self, position: &G, mv: G::Move, limit: &Limit) -> Solved<f32>;

    /// The legal moves of `position`, with those likeliest to be best first.
    fn likeliest_first(&mut self, position: &G, limit: &Limit) -> Vec<G::Move>;

    /// Whether `mv` avoids a loss, if that is already proved. The value itself may still be open.
    fn known_safety(&mut self, _position: &G, _mv: G::Move) -> Option<bool> {
        None
    }

    /// Gives the solver endgame tables to use, and tells it what to do about those that are
    /// missing.
    fn use_tables(&mut self, _tables: Tables, _missing: MissingTables) {}

    /// Gives the solver a team of threads to work on, and says whether it will use several.
    fn use_team(&mut self, _team: Team) -> bool {
        false
    }

    /// Sets whether the solver takes values from the game's opening book, if those are exact.
    fn use_book(&mut self, _uses_book: bool) {}

    /// Spends spare time, up to `limit`, on whatever will speed up the proofs that follow `position`.
    fn get_ready(&mut self, _position: &G, _limit: &Limit) {}

    /// Tells the solver how a game came to its position, which matters for a draw by repetition.
    fn follow(&mut self, _game: &History<G>) {}

    /// A way for one thread of the engine to look positions up while it searches a game, if there
    /// are endgame tables for that game.
    fn table_look_up<'a>(
        &self,
        _game: &History<G>,
        _tables: &'a Tables,
    ) -> Option<Box<dyn TableLookUp<G> + 'a>> {
        None
    }
}

/// The endgame tables as one thread of the engine sees them, during one search.
pub trait TableLookUp<G> {
    /// Whether the position that the search starts from is itself within the tables.
    fn covers_root(&self) -> bool;

    /// The tables' value of `position` for the side to move, if they have one that holds in this
    /// game. The position is `ply` plies from the root, and the search has `depth` plies left.
    fn value(
        &mut self,
        position: &G,
        ply: usize,
        depth: i32,
        meter: &mut Meter,
    ) -> Searched<Option<i32>>;
}
