//! The engine, tuned for strength. It keeps no tree; `search/tree` is the one to learn from.
//!
//! This file has the engine's settings, and starts its threads. Each thread searches one ply deeper
//! in every round (`deepening.rs`), and a round is an alpha-beta search (`pvs`).

mod deepening;
mod leaves;
pub mod net;
mod order;
mod pace;
mod pvs;
pub mod report;
mod table;

use std::sync::Arc;
use std::time::Duration;

use crate::core::History;
use crate::search::claims::Claims;
use crate::search::evaluate::{Evaluate, Evaluator};
use crate::search::limit::Limit;
use crate::search::solver::endings::Tables;
use crate::search::team::Team;
use crate::search::tree::settings::TreeSearch;
use crate::search::tuning::{TrainedNet, Tuning};
use deepening::{Task, deepen};
use leaves::Leaves;
use report::Report;
use table::TranspositionTable;

/// An engine that plays a whole game makes room in its table for the searches of this many moves.
const SEARCHES_KEPT: u64 = 8;

/// A search that deepens until its [`Limit`], and remembers what it found from one move to the
/// next.
///
/// On 8x8 checkers under the usual rules it scores positions by a trained net, in which a man is
/// still about 100. Elsewhere it uses the game's own evaluation.
///
/// ```
/// use plyboard::{Engine, History, Kalah, Limit};
///
/// let mut engine = Engine::default().with_max_depth(6);
/// let game = History::new(Kalah::default());
/// let found = engine.search(&game, &Limit::default(), |round| {
///     println!("{} plies: {} by {:?}", round.depth(), round.score(), round.lines()[0].moves());
/// });
/// assert_eq!(found.lines()[0].moves().len(), 6);
/// ```
pub struct Engine<G: Evaluate> {
    /// The caller's evaluation, or `None` for the strongest that there is for the game.
    pub(super) evaluator: Option<Arc<dyn Evaluator<G> + Send + Sync>>,
    pub(super) max_depth: u8,
    pub(super) seed: Option<u64>,
    /// Whether a search by the net ends early when its move is clear.
    pub(super) is_thrifty: bool,
    pub(super) team: Team,
    /// A trainer's weights, in place of those that are built in.
    net: Option<Arc<dyn TrainedNet<G>>>,
    endgame_tables: Tables,
    table: TranspositionTable,
    /// What the values in `table` depend on. With `None`, the next search starts a new table.
    context: Option<TableContext<G>>,
}

/// The facts about a game that the values in the transposition table depend on.
#[derive(PartialEq)]
struct TableContext<G> {
    /// The game's first position, which carries its rules.
    start: G,
    /// The positions that would draw the game if they came once more.
    repeated: Vec<G>,
}

impl<G: Evaluate> Default for Engine<G> {
    /// An engine that knows nothing yet, and goes as deep as its limit allows.
    fn default() -> Self {
        Engine {
            evaluator: None,
            max_depth: TreeSearch::MAX_DEPTH,
            seed: None,
            is_thrifty: false,
            team: Team::default(),
            net: None,
            endgame_tables: Tables::default(),
            table: TranspositionTable::default(),
            context: None,
        }
    }
}

impl<G: Evaluate> std::fmt::Debug for Engine<G> {
    /// Writes the engine's greatest depth. Its transposition table can be huge, and is left out.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("max_depth", &self.max_depth).finish_non_exhaustive()
    }
}

impl<G: Evaluate> Engine<G> {
    /// Makes the engine score positions by `evaluator`. It forgets what earlier searches found.
    #[must_use]
    pub fn with_evaluator(self, evaluator: impl Evaluator<G> + Send + Sync + 'static) -> Self {
        Engine { evaluator: Some(Arc::new(evaluator)), context: None, ..self }
    }

    /// Makes the engine stop after the round of `depth` plies, which is brought into the range 1 to
    /// 64.
    #[must_use]
    pub fn with_max_depth(self, depth: u8) -> Self {
        Engine { max_depth: depth.clamp(1, TreeSearch::MAX_DEPTH), ..self }
    }

    /// Makes the engine choose among equally good moves at random, in the way that `seed` fixes.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Engine { seed: Some(seed), ..self }
    }

    /// Makes the engine search on this many threads, from 1 to 256. They wait between searches.
    ///
    /// A node limit holds for each thread. Only on one thread does a seed with a node limit always
    /// give the same answer.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Engine { team: Team::of(threads), ..self }
    }

    /// Makes the engine look checkers endings up in `tables`, including any that are added to them
    /// later.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        Engine { endgame_tables: tables, ..self }
    }

    /// Makes the engine forget what earlier searches found.
    pub fn clear(&mut self) {
        self.context = None;
    }

    /// Finds the best line from the game's current position, and calls `on_round` after each round.
    ///
    /// Each round searches one ply deeper than the last. This iterative deepening always has an
    /// answer ready, and each round orders the moves for the next. The last round takes most of the
    /// time: about O(b^(d/2)) for b moves a position and depth d. The transposition table takes at
    /// most 32 MiB, and the rest O(b d + d^2) space.
    pub fn search(
        &mut self,
        game: &History<G>,
        limit: &Limit,
        on_round: impl FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        self.search_lines(game, 1, limit, on_round)
    }

    /// Finds the lines of the best `count` moves from the game's current position, all to the same
    /// depth, and calls `on_round` after each round.
    ///
    /// Each of those moves needs an exact value, so this takes up to `count` times as long as
    /// [`search`](Self::search): O(count b^(d/2)) time for b moves a position and depth d, and
    /// O(b d + d^2) space beside the transposition table.
    pub fn search_lines(
        &mut self,
        game: &History<G>,
        count: usize,
        limit: &Limit,
        mut on_round: impl FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let moves = game.position().legal_moves();
        self.search_among(game, &moves, count.max(1), limit, &mut on_round)
    }

    /// Finds the best line from the game's current position that does not start with `mv`. Returns
    /// `None` if there is no other move, or the game is over.
    ///
    /// It deepens round by round, as [`search`](Self::search) does: about O(b^(d/2)) time for b
    /// moves a position and depth d, and O(b d + d^2) space beside the transposition table.
    pub fn search_without(
        &mut self,
        game: &History<G>,
        mv: G::Move,
        limit: &Limit,
        mut on_round: impl FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let mut moves = game.position().legal_moves();
        moves.retain(|&other| other != mv);
        if moves.is_empty() || game.outcome().is_some() {
            return None;
        }
        Some(self.search_among(game, &moves, 1, limit, &mut on_round))
    }

    /// Sets up and runs the search for the best `line_count` of these `moves`.
    ///
    /// `on_round` is `dyn` so that the search is compiled once for each game, not once for each
    /// caller.
    fn search_among(
        &mut self,
        game: &History<G>,
        moves: &[G::Move],
        line_count: usize,
        limit: &Limit,
        on_round: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let evaluator = self.evaluator.clone().unwrap_or_else(|| Arc::new(G::fast_evaluate));
        if let Some(outcome) = game.outcome() {
            let score = evaluator.final_score(game.position(), outcome, 0);
            return Report { lines: Vec::new(), score, depth: 0, nodes: 1 };
        }
        let net = self.net_for(game.position());
        let expected_nodes = self.expected_nodes(limit);
        self.prepare_table(game, expected_nodes);

        let claims = if self.team.has_helpers() { Some(Box::new(Claims::new())) } else { None };
        let task = Task {
            game,
            moves,
            line_count,
            max_depth: self.max_depth,
            seed: self.seed,
            is_thrifty: self.is_thrifty,
            table: &self.table,
            claims: claims.as_deref(),
        };
        let run_thread = |limit: &Limit, on_round: &mut dyn FnMut(&Report<G::Move>)| {
            let scorer = net.clone().map(|net| net.scorer(expected_nodes));
            let leaves = Leaves::new(game, &*evaluator, scorer, &self.endgame_tables);
            deepen(&task, leaves, limit, on_round)
        };
        run_on_threads(&self.team, limit, on_round, run_thread)
    }

    /// The net that scores a search of `position`, unless the caller gave an evaluator or the game
    /// has none.
    fn net_for(&self, position: &G) -> Option<Arc<dyn TrainedNet<G>>> {
        if self.evaluator.is_some() || !G::tuning().suits_net(position) {
            return None;
        }
        self.net.clone().or_else(|| G::tuning().net())
    }

    /// A guess at how many nodes the transposition table has to hold, for searches under `limit`.
    fn expected_nodes(&self, limit: &Limit) -> u64 {
        // A search about doubles in size with every two plies.
        let doublings = self.max_depth.min(60) / 2;
        let by_depth = 1024 << doublings;
        let searches = if self.evaluator.is_none() { SEARCHES_KEPT } else { 1 };
        let by_limit = limit.expected_nodes().unwrap_or(u64::MAX).saturating_mul(searches);
        by_limit.min(by_depth)
    }

    /// Readies the transposition table for a search of `game`. Its entries are kept if they still
    /// hold for that game, and the table is large enough for `expected_nodes`.
    fn prepare_table(&mut self, game: &History<G>, expected_nodes: u64) {
        let context =
            TableContext { start: game.positions()[0], repeated: game.repeated_positions() };
        if self.context.as_ref() != Some(&context) {
            self.context = Some(context);
            self.table = TranspositionTable::default();
        }
        self.table.make_room(expected_nodes);
        self.table.start_search();
    }
}

/// Calls `run_thread` on each thread of `team`. Returns the report of the
/// one that went deepest, with the nodes of them all. Only this thread calls `on_round`.
fn run_on_threads<M: Send>(
    team: &Team,
    limit: &Limit,
    on_round: &mut dyn FnMut(&Report<M>),
    run_thread: impl Fn(&Limit, &mut dyn FnMut(&Report<M>)) -> Report<M> + Sync,
) -> Report<M> {
    // The helpers have no deadline of their own. They go on until this thread stops them.
    let helper_limit = limit.part().with_time(Duration::MAX);
    let lead = || {
        let _stops_helpers = helper_limit.stop_guard();
        run_thread(limit, on_round)
    };
    let mut reports = team.run(lead, || run_thread(&helper_limit, &mut |_| {}));
    let all_nodes = reports.iter().map(|report| report.nodes).sum();
    let mut deepest = reports.remove(0);
    for report in reports {
        if report.depth > deepest.depth {
            deepest = report;
        }
    }
    Report { nodes: all_nodes, ..deepest }
}
