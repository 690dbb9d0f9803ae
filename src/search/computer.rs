//! The computer as a player: which search each level uses to choose its move.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::core::{Game, History};
use crate::search::book::Book;
use crate::search::engine::Engine;
use crate::search::engine::report::Report;
use crate::search::evaluate::{Evaluate, Evaluator};
use crate::search::expert::{self, ExpertMove};
use crate::search::ladder;
use crate::search::level::Level;
use crate::search::limit::Limit;
use crate::search::matches::{Forfeit, Player};
use crate::search::random::{Rng, nth_rng};
use crate::search::score::Score;
use crate::search::slips;
use crate::search::solver::Solver;
use crate::search::solver::endings::Tables;
use crate::search::solver::exact::Exact;
use crate::search::team::Team;
use crate::search::tree::monte_carlo::MonteCarlo;
use crate::search::tree::nodes::Tree;
use crate::search::tree::settings::TreeSearch;
use crate::search::tuning::{Slips, Tuning};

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
    /// The solver, for a rung that sometimes slips. This is the value of the move that it played,
    /// which may not be a best one.
    Fallible(Exact),
    /// The opening book, whose estimate of the move is this score.
    Book(Score),
    /// A Monte Carlo tree search.
    MonteCarlo(Arc<MonteCarlo<G>>),
}

/// A move, and what it was chosen by.
type Choice<G> = (<G as Game>::Move, Basis<G>);

/// The computer at one [`Level`]. It keeps what it learns from move to move.
#[derive(Debug)]
pub struct Computer<G: Evaluate> {
    level: Level,
    seed: u64,
    /// The threads that `expert` thinks on.
    team: Team,
    /// Whether `expert` plays by its opening book where that has a move.
    uses_book: bool,
    solver: Solver<G>,
    /// The engine of `expert`. It also holds the caller's evaluator, if any, for every level.
    engine: Engine<G>,
}

impl<G: Evaluate> Computer<G> {
    /// The computer at `level`, with the seed 0.
    pub fn new(level: Level) -> Self {
        let solver = Solver::default().with_ready_tables(Tables::default()).with_book(true);
        Computer {
            level,
            seed: 0,
            team: Team::default(),
            uses_book: true,
            solver,
            engine: Engine::default(),
        }
    }

    /// This player with `expert` looking endings up in `tables`. It uses those that are there, and
    /// never stops to build one.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        let engine = self.engine.with_tables(tables.clone());
        let solver = self.solver.with_ready_tables(tables);
        Computer { solver, engine, ..self }
    }

    /// This player with its searches scoring positions by `evaluator`, and with no opening book.
    #[must_use]
    pub fn with_evaluator(self, evaluator: impl Evaluator<G> + Send + Sync + 'static) -> Self {
        Computer { engine: self.engine.with_evaluator(evaluator), ..self }.with_book(false)
    }

    /// This player with `expert` thinking on this many threads, from 1 to 256. The solver works on
    /// a thread of its own, which can make one more.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Computer { team: Team::of(threads), ..self }
    }

    /// This player with `expert` using its opening books or not. It does unless told otherwise.
    #[must_use]
    pub fn with_book(self, uses_book: bool) -> Self {
        Computer { uses_book, solver: self.solver.with_book(uses_book), ..self }
    }

    /// Lets `expert` think while its opponent is to move in `game`, so that its next move goes deeper.
    /// It returns when `limit` is stopped, or after ten times its time for a move, and at most half a
    /// minute. At any other level it returns at once.
    pub fn ponder(&mut self, game: &History<G>, limit: &Limit) {
        const MOVES_WORTH: u32 = 10;
        const LONGEST: Duration = Duration::from_secs(30);
        let Level::Expert(time) = self.level else { return };
        let limit = limit.part().at_most_time(LONGEST);
        // Tables are sized to a search's time. Several short searches need no more memory than a move does.
        for _ in 0..MOVES_WORTH {
            if game.outcome().is_some() || limit.is_over() {
                break;
            }
            let one_move = limit.clone().at_most_time(time);
            expert::ponder(&mut self.solver, &mut self.engine, &self.team, game, &one_move);
        }
    }

    /// Chooses a move and says what it was chosen by, or gives `None` if the game is over. Stopping
    /// `limit` makes it answer at once.
    ///
    /// Its random choices depend only on the seed and the ply, so undoing or resuming changes
    /// nothing.
    pub fn think(&mut self, game: &History<G>, limit: &Limit) -> Option<(G::Move, Basis<G>)> {
        if game.outcome().is_some() {
            return None;
        }
        let rng = &mut nth_rng(self.seed, game.moves().len());
        match self.level {
            Level::Random => {
                let mv = *game.position().legal_moves().choose(rng)?;
                Some((mv, Basis::Chance))
            }
            Level::Easy | Level::Medium | Level::Hard | Level::Depth(_) => {
                self.tree_move(game, rng, limit)
            }
            Level::Expert(time) => self.expert_move(game, rng, &limit.part().at_most_time(time)),
            Level::Strength(strength) => self.ladder_move(strength, game, rng, limit),
            Level::MonteCarlo(playouts) => {
                let mut search = MonteCarlo::new(game.clone(), rng.random());
                search.run(playouts.max(1), limit);
                let mv = search.best_move()?;
                Some((mv, Basis::MonteCarlo(Arc::new(search))))
            }
        }
    }

    /// Chooses a move by a tree search to the depth of this computer's level.
    fn tree_move(&self, game: &History<G>, rng: &mut Rng, limit: &Limit) -> Option<Choice<G>> {
        let depth = self.level.depth(game.position())?;
        let search = TreeSearch::new(depth).with_seed(rng.random());
        let tree = match &self.engine.evaluator {
            Some(evaluator) => search.deepen_with(evaluator.as_ref(), game, limit),
            None => search.deepen(game, limit),
        };
        let mv = tree.best_move()?;
        Some((mv, Basis::Tree(Arc::new(tree))))
    }

    /// Chooses a move as the ladder's rung of this `strength` does.
    fn ladder_move(
        &mut self,
        strength: u8,
        game: &History<G>,
        rng: &mut Rng,
        limit: &Limit,
    ) -> Option<Choice<G>> {
        let index = usize::from(strength.clamp(1, Level::STRENGTHS)) - 1;
        let position = game.position();
        if let Some(rungs) = G::tuning().slips(position) {
            let slips = rungs[index];
            self.solver.follow(game);
            if let Some(moves) = slips::slip(slips, &mut self.solver, position, rng, limit) {
                return self.solved_move(&moves, slips, position, rng, limit);
            }
            // The solver has no use for a caller's evaluator, so with one the rung searches.
            if self.engine.evaluator.is_none() {
                let moves = self.solver.soundest_moves(position, limit).ok()?;
                return self.solved_move(&moves, slips, position, rng, limit);
            }
        }
        let report = ladder::search(index, &self.engine, game, rng, limit);
        let mv = report.best_move()?;
        Some((mv, Basis::Engine(report)))
    }

    /// Picks one of the `moves` that the solver found in `position`, for a rung that has these `slips`.
    fn solved_move(
        &mut self,
        moves: &[G::Move],
        slips: Slips,
        position: &G,
        rng: &mut Rng,
        limit: &Limit,
    ) -> Option<Choice<G>> {
        let mv = *moves.choose(rng)?;
        let value = self.solver.move_value(position, mv, limit).ok()?;
        let is_perfect = slips.percent_of_moves == 0;
        let basis = if is_perfect { Basis::Solved(value) } else { Basis::Fallible(value) };
        Some((mv, basis))
    }

    /// Picks one of the best moves that the opening book has in `position`, if it has any and may be used.
    fn book_move(&self, position: &G, rng: &mut Rng) -> Option<Choice<G>> {
        if !self.uses_book {
            return None;
        }
        let &(mv, value) = Book::of(position)?.best_moves(position).choose(rng)?;
        if Book::is_exact::<G>() {
            Some((mv, Basis::Solved(Exact::by_margin(value))))
        } else {
            Some((mv, Basis::Book(Score(position.turn().sign() * value))))
        }
    }

    /// Chooses a move as `expert` does. That may stop `limit`, so it must not be the caller's own.
    fn expert_move(
        &mut self,
        game: &History<G>,
        rng: &mut Rng,
        limit: &Limit,
    ) -> Option<Choice<G>> {
        if let Some(choice) = self.book_move(game.position(), rng) {
            // The book's move took no time, so the solver has that for when the book runs out.
            self.solver.use_team(self.team.clone());
            self.solver.get_ready(game.position(), limit);
            return Some(choice);
        }
        match expert::choose(&mut self.solver, &mut self.engine, &self.team, game, rng, limit)? {
            ExpertMove::Solved(solution) => Some((solution.mv, Basis::Solved(solution.value))),
            ExpertMove::Searched(mv, report) => Some((mv, Basis::Engine(report))),
        }
    }
}

impl<G: Evaluate> Player<G> for Computer<G> {
    /// Chooses the computer's move, as [`think`](Computer::think) does.
    fn choose(&mut self, game: &History<G>, limit: &Limit) -> Result<G::Move, Forfeit> {
        match self.think(game, limit) {
            Some((mv, _basis)) => Ok(mv),
            None => Err(Forfeit::new("the game is over")),
        }
    }

    /// Starts a game with this `seed`. The engine forgets its estimates, but what the solver proved
    /// stays true.
    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.engine.clear();
    }
}
