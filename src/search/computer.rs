//! The levels as players.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{panic, thread};

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::core::{Game, History};
use crate::search::engine::Engine;
use crate::search::engine::report::Report;
use crate::search::evaluate::{Evaluate, Evaluator};
use crate::search::ladder;
use crate::search::level::Level;
use crate::search::limit::Limit;
use crate::search::matches::{Forfeit, Player};
use crate::search::random::{Rng, nth_rng};
use crate::search::solver::Solver;
use crate::search::solver::endings::Tables;
use crate::search::solver::exact::{Exact, Solvability};
use crate::search::tree::monte_carlo::MonteCarlo;
use crate::search::tree::nodes::Tree;
use crate::search::tree::settings::TreeSearch;
use crate::search::tuning::Tuning;

/// Enough plies to put a score on a move that has to be played anyway.
const ONLY_MOVE_DEPTH: u8 = 8;
/// The engine's score from which `expert` plays for a win rather than a sure draw: half a man.
const CLEAR_LEAD: i32 = 50;

/// What a [`Computer`] chose its move by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Basis<G: Game> {
    /// Chance alone.
    Chance,
    /// A tree search.
    Tree(Arc<Tree<G>>),
    /// The engine.
    Engine(Report<G::Move>),
    /// The solver, which found this value for the mover.
    Solved(Exact),
    /// A Monte Carlo tree search.
    MonteCarlo(Arc<MonteCarlo<G>>),
}

/// The computer at one [`Level`]. It keeps what it learns from move to move.
#[derive(Debug)]
pub struct Computer<G: Evaluate> {
    level: Level,
    seed: u64,
    threads: usize,
    solver: Solver<G>,
    engine: Engine<G>,
}

impl<G: Evaluate> Computer<G> {
    /// The computer at `level`, with the seed 0.
    pub fn new(level: Level) -> Self {
        let solver = Solver::default().with_ready_tables(Tables::default());
        Computer { level, seed: 0, threads: 1, solver, engine: Engine::default() }
    }

    /// This player with `expert` using `tables` as they are. A timed move never builds one.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        let engine = self.engine.with_tables(tables.clone());
        Computer { solver: self.solver.with_ready_tables(tables), engine, ..self }
    }

    /// This player with its searches scoring positions by `evaluator`.
    #[must_use]
    pub fn with_evaluator(self, evaluator: impl Evaluator<G> + Send + Sync + 'static) -> Self {
        Computer { engine: self.engine.with_evaluator(evaluator), ..self }
    }

    /// This player with `expert` thinking on this many threads, as [`Engine::with_threads`] has them.
    /// A proof has a thread of its own, which can make one more.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Computer { threads, ..self }
    }

    /// Chooses a move and says by what, or `None` if the game is over. Stopping `limit` makes it
    /// answer at once.
    ///
    /// Its random choices depend only on the seed and the ply, so undoing or resuming changes nothing.
    pub fn think(&mut self, game: &History<G>, limit: &Limit) -> Option<(G::Move, Basis<G>)> {
        if game.outcome().is_some() {
            return None;
        }
        let mut rng = nth_rng(self.seed, game.moves().len());
        match (self.level, self.level.depth(game.position())) {
            (Level::Expert(time), _) => {
                self.expert(game, &mut rng, &limit.part().at_most_time(time))
            }
            (Level::Strength(Level::STRENGTHS..), _)
                if G::tuning().has_perfect_top_rung(game.position()) =>
            {
                self.expert(game, &mut rng, &limit.part())
            }
            (Level::Strength(rung), _) => {
                let found = ladder::search(rung, &self.engine, game, &mut rng, limit);
                Some((found.best_move()?, Basis::Engine(found)))
            }
            (Level::MonteCarlo(playouts), _) => {
                let mut search = MonteCarlo::new(game.clone(), rng.random());
                search.run(playouts.max(1), limit);
                Some((search.best_move()?, Basis::MonteCarlo(Arc::new(search))))
            }
            (_, None) => Some((*game.position().legal_moves().choose(&mut rng)?, Basis::Chance)),
            (_, Some(depth)) => {
                let search = TreeSearch::new(depth).with_seed(rng.random());
                let tree = match &self.engine.evaluator {
                    Some(evaluator) => search.deepen_with(&**evaluator, game, limit),
                    None => search.deepen(game, limit),
                };
                Some((tree.best_move()?, Basis::Tree(Arc::new(tree))))
            }
        }
    }

    /// Plays by the solver if it finishes within `limit`, and otherwise by the engine.
    ///
    /// A draw is often easiest to prove by giving material back, so a proof that promises no more
    /// than a draw yields to an engine that is clearly ahead, unless its move is proved to lose.
    fn expert(
        &mut self,
        game: &History<G>,
        rng: &mut Rng,
        limit: &Limit,
    ) -> Option<(G::Move, Basis<G>)> {
        let (Computer { solver, engine, threads, .. }, position) = (self, game.position());
        let is_forced = position.legal_moves().len() == 1;
        engine.max_depth = if is_forced { ONLY_MOVE_DEPTH } else { TreeSearch::MAX_DEPTH };
        (engine.seed, engine.is_thrifty) = (Some(rng.random()), true);
        solver.follow(game);
        let solvability = solver.solvability(position);
        *engine = std::mem::take(engine).with_threads(engine_threads(solver, position, *threads));
        let is_ahead = |found: &Report<_>| position.turn().sign() * found.score().0 >= CLEAR_LEAD;
        let is_drawn = AtomicBool::new(false);
        let mut search = || {
            engine.search(game, limit, |round| {
                if is_drawn.load(Relaxed) && !is_ahead(round) {
                    limit.stop();
                }
            })
        };
        let mut solve = || {
            let value = solver.value(position, limit).ok()?;
            let best = solver.best_move(position, limit).ok()??;
            let tricky = solver.trickiest_moves(position, limit).unwrap_or_default();
            Some((*tricky.choose(rng).unwrap_or(&best), value))
        };
        let (solved, found) = match solvability {
            Solvability::Instant => match solve() {
                Some((mv, value)) => return Some((mv, Basis::Solved(value))),
                None => (None, search()),
            },
            Solvability::TooLarge => (None, search()),
            // The engine keeps this thread: on a busy machine a new one may start too late.
            Solvability::Slow => thread::scope(|scope| {
                let solving = scope.spawn(|| {
                    solve().inspect(|&(_, value)| match value {
                        Exact::PROVED_DRAW => is_drawn.store(true, Relaxed),
                        _ => limit.stop(),
                    })
                });
                let found = search();
                (solving.join().unwrap_or_else(|cause| panic::resume_unwind(cause)), found)
            }),
        };
        let liked = found.best_move()?;
        let safety = solver.known_safety(position, liked);
        let presses_on = is_ahead(&found) && safety != Some(false);
        let mv = match solved {
            Some((_, Exact::PROVED_DRAW)) if presses_on => liked,
            Some((mv, value)) => return Some((mv, Basis::Solved(value))),
            None if presses_on || safety == Some(true) => liked,
            // The result is open, but another move may be proved to hold the draw.
            None => {
                let mut moves = position.legal_moves().into_iter();
                moves.find(|&mv| solver.known_safety(position, mv) == Some(true)).unwrap_or(liked)
            }
        };
        Some((mv, Basis::Engine(found)))
    }
}

/// How many of `expert`'s `threads` the engine gets for `position`. One goes to the `solver` if its proof may
/// take long. A proof that is usually brief runs beside them all.
fn engine_threads<G: Game>(solver: &Solver<G>, position: &G, threads: usize) -> usize {
    let is_slow = solver.solvability(position) == Solvability::Slow;
    if is_slow && !solver.is_usually_brief(position) { threads.saturating_sub(1) } else { threads }
}

impl<G: Evaluate> Player<G> for Computer<G> {
    /// The move of [`think`](Computer::think).
    fn choose(&mut self, game: &History<G>, limit: &Limit) -> Result<G::Move, Forfeit> {
        self.think(game, limit).map(|(mv, _)| mv).ok_or_else(|| Forfeit::new("the game is over"))
    }

    /// Takes the seed, and forgets the engine's estimates. What was proved stays true.
    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.engine.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{BoardSize, Checkers, CheckersRules};

    #[test]
    fn only_a_solve_that_may_last_takes_a_thread_from_the_engine() {
        let solver = Solver::default();
        let six = Checkers::new(CheckersRules::new(BoardSize::Six));
        let eight =
            Checkers::from_fen(CheckersRules::new(BoardSize::Eight), "B:W29-32:B1-4").unwrap();
        for (position, threads) in [(six, 1), (eight, 2)] {
            assert_eq!(solver.solvability(&position), Solvability::Slow);
            assert_eq!(engine_threads(&solver, &position, 2), threads);
        }
    }
}
