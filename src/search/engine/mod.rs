//! The engine, tuned for strength. It keeps no tree; `search/tree` is the one to learn from.

mod claims;
mod leaves;
pub mod net;
mod order;
mod pace;
mod pvs;
pub mod report;
mod table;

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crate::core::History;
use crate::search::evaluate::{Evaluate, Evaluator};
use crate::search::limit::Limit;
use crate::search::random::shuffle;
use crate::search::score::Score;
use crate::search::solver::endings::Tables;
use crate::search::tree::settings::TreeSearch;
use crate::search::tuning::{TrainedNet, Tuning};
use claims::Claims;
use leaves::Leaves;
use pace::Pace;
use pvs::Searcher;
use report::{Line, Report};
use table::Transpositions;

/// A search that deepens until its [`Limit`], and keeps its table from one move to the next.
///
/// On 8x8 checkers with forced captures it scores positions by a trained net, in which a man is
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
    /// `None` for the strongest evaluation that there is for the game.
    pub(super) evaluator: Option<Arc<dyn Evaluator<G> + Send + Sync>>,
    pub(super) max_depth: u8,
    pub(super) seed: Option<u64>,
    /// Whether a search by the net ends early when its move is clear.
    pub(super) is_thrifty: bool,
    threads: usize,
    /// A trainer's weights, in place of those that are built in.
    net: Option<Arc<dyn TrainedNet<G>>>,
    tables: Tables,
    table: Transpositions,
    /// What the table's values rest on: the game's start, which has its rules, and the positions
    /// that it cannot come to again without a draw.
    context: Option<(G, Vec<G>)>,
}

impl<G: Evaluate> Default for Engine<G> {
    /// An engine that knows nothing yet, and goes as deep as its limit allows.
    fn default() -> Self {
        Engine {
            evaluator: None,
            max_depth: TreeSearch::MAX_DEPTH,
            seed: None,
            is_thrifty: false,
            threads: 1,
            net: None,
            tables: Tables::default(),
            table: Transpositions::default(),
            context: None,
        }
    }
}

impl<G: Evaluate> std::fmt::Debug for Engine<G> {
    /// Leaves out the table, which can be huge.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("max_depth", &self.max_depth).finish_non_exhaustive()
    }
}

impl<G: Evaluate> Engine<G> {
    /// This engine scoring positions by `evaluator`, and having forgotten what it knew.
    #[must_use]
    pub fn with_evaluator(self, evaluator: impl Evaluator<G> + Send + Sync + 'static) -> Self {
        Engine { evaluator: Some(Arc::new(evaluator)), context: None, ..self }
    }

    /// This engine ending after the round of `depth` plies, brought into the range 1 to 64.
    #[must_use]
    pub fn with_max_depth(self, depth: u8) -> Self {
        Engine { max_depth: depth.clamp(1, TreeSearch::MAX_DEPTH), ..self }
    }

    /// This engine with a seeded choice among equally good moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Engine { seed: Some(seed), ..self }
    }

    /// This engine searching on this many threads, from 1 to 256. Only on one does a seed with a
    /// node limit always give the same answer. A node limit holds for each thread.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Engine { threads: threads.clamp(1, 256), ..self }
    }

    /// This engine looking checkers endings up in `tables`, as soon as they are there.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        Engine { tables, ..self }
    }

    /// Forgets what earlier searches found.
    pub fn clear(&mut self) {
        self.context = None;
    }

    /// Finds the best line from the game's current position, and calls `on_round` after each round.
    ///
    /// Iterative deepening always has an answer ready, and each round orders the moves for the
    /// next. The last round dominates the time: about O(b^(d/2)) for b moves and depth d. The
    /// table takes at most 32 MiB, and the rest O(b d + d^2) space.
    pub fn search(
        &mut self,
        game: &History<G>,
        limit: &Limit,
        on_round: impl FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        self.search_lines(game, 1, limit, on_round)
    }

    /// Like [`search`](Self::search), for the best `count` moves, all at one and the same depth.
    ///
    /// Each needs a value and not just a bound, so this takes up to `count` times as long.
    pub fn search_lines(
        &mut self,
        game: &History<G>,
        count: usize,
        limit: &Limit,
        mut on_round: impl FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let moves = &game.position().legal_moves();
        self.search_on_threads(Root { game, moves, count: count.max(1) }, limit, &mut on_round)
    }

    /// Like [`search`](Self::search), and at the same cost, among the legal moves other than `mv`.
    /// `None` if there are none, or the game is over.
    pub fn search_without(
        &mut self,
        game: &History<G>,
        mv: G::Move,
        limit: &Limit,
        mut on_round: impl FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let mut moves = game.position().legal_moves();
        moves.retain(|&other| other != mv);
        let root = Root { game, moves: &moves, count: 1 };
        (!moves.is_empty() && game.outcome().is_none())
            .then(|| self.search_on_threads(root, limit, &mut on_round))
    }

    /// The work of every search, which is compiled once for a game and not for each caller.
    fn search_on_threads(
        &mut self,
        root: Root<G>,
        limit: &Limit,
        on_round: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let (game, position) = (root.game, root.game.position());
        let evaluator = self.evaluator.clone().unwrap_or_else(|| Arc::new(G::fast_evaluate));
        if let Some(outcome) = game.outcome() {
            let score = evaluator.final_score(position, outcome, 0);
            return Report { lines: Vec::new(), score, depth: 0, nodes: 1 };
        }
        let net = self.net_for(position);
        let tables = self.tables.clone();
        let nodes = self.prepare_table((game.positions()[0], game.repeated_positions()), limit);
        let scorer = || net.clone().map(|net| net.scorer(nodes));
        let leaves = || Leaves::new(game, &*evaluator, scorer(), &tables);
        // The helpers have no deadline to pace themselves by, and go on until they are stopped.
        let (engine, helping) = (&*self, limit.part().with_time(Duration::MAX));
        let claims = (engine.threads > 1).then(|| Box::new(Claims::new()));
        thread::scope(|scope| {
            let (leaves, helping, claims) = (&leaves, &helping, claims.as_deref());
            let work = move || engine.deepen(root, helping, leaves(), claims, &mut |_| {});
            let helpers: Vec<_> = (1..engine.threads)
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, work))
                .collect();
            let mut found = engine.deepen(root, limit, leaves(), claims, on_round);
            helping.stop();
            for other in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
                let nodes = found.nodes + other.nodes;
                found = Report { nodes, ..if other.depth > found.depth { other } else { found } };
            }
            found
        })
    }

    /// The net that scores a search of `position`, unless the caller gave an evaluator or the game has none.
    fn net_for(&self, position: &G) -> Option<Arc<dyn TrainedNet<G>>> {
        if self.evaluator.is_some() || !G::tuning().suits_net(position) {
            return None;
        }
        self.net.clone().or_else(|| G::tuning().net())
    }

    /// One thread's rounds, each a ply deeper. It shares the table, and any `claims`, with the others.
    /// [`search`](Self::search) gives the cost.
    fn deepen<'a>(
        &'a self,
        Root { game, moves, count }: Root<G>,
        limit: &'a Limit,
        mut leaves: Leaves<'a, G>,
        claims: Option<&'a Claims>,
        on_round: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let position = game.position();
        let mut lines = first_lines(position, moves.to_vec(), self.seed, &mut leaves);
        let report = |lines: &[Line<G::Move>], depth, nodes| {
            let lines = lines[..count.min(lines.len())].to_vec();
            Report { score: lines[0].score, lines, depth, nodes }
        };
        let unsearched: Vec<_> = lines.iter().map(|line| line.moves[0]).collect();
        let (mut pace, started) =
            ((self.is_thrifty && leaves.is_trained()).then(Pace::new), Instant::now());
        let mut searcher = Searcher::new(game, limit, &self.table, claims, leaves);
        let mut depth = 0;
        while depth < self.max_depth {
            let mut next = lines.clone();
            if count > 1 && count >= lines.len() {
                // Every move gets an open window, so there is nothing to gain by another order.
                // The m moves are few, so a stable sort by a scan: O(m^2 log m) time, O(m) space.
                next.sort_by_key(|line| unsearched.iter().position(|&mv| mv == line.moves[0]));
            }
            let round = searcher.round(position, &mut next, count, i32::from(depth) + 1);
            // Several lines are only comparable if they went equally deep.
            if round.is_ok() || count == 1 {
                lines = next;
            }
            let Ok(rivals) = round else { break };
            depth += 1;
            on_round(&report(&lines, depth, searcher.nodes()));
            // Reductions can hide a quicker win, so look a little past the one found.
            let is_decided = |line: &Line<_>| {
                line.score.forced_win().is_some_and(|(_, plies)| plies + 4 <= depth.into())
            };
            let (best, value) = (lines[0].moves[0], position.turn().sign() * lines[0].score.0);
            let is_clear = pace.as_mut().is_some_and(|pace| {
                pace.share_to_spend(best, value, rivals) < limit.share_spent(started)
            });
            if count == 1 && is_decided(&lines[0]) || is_clear {
                break;
            }
        }
        if depth == 0 && count > 1 {
            // Only static scores are known. A stable sort: O(m log m) time and O(m) space.
            lines.sort_by_key(|line| -position.turn().sign() * line.score.0);
        }
        report(&lines, depth, searcher.nodes())
    }

    /// Keeps the table if it has this `context` and is large enough, and otherwise starts a new one.
    /// Gives a guess at the nodes that it has to hold.
    fn prepare_table(&mut self, context: (G, Vec<G>), limit: &Limit) -> u64 {
        let by_depth = 1 << (self.max_depth.min(60) / 2 + 10);
        if self.context.as_ref() != Some(&context) {
            (self.context, self.table) = (Some(context), Transpositions::default());
        }
        // An engine that plays a whole game has the nodes of earlier moves to keep as well.
        let moves = if self.evaluator.is_none() { 8 } else { 1 };
        let by_limit = limit.expected_nodes().unwrap_or(u64::MAX).saturating_mul(moves);
        let nodes = by_limit.min(by_depth);
        self.table.make_room(nodes);
        self.table.grow_older();
        nodes
    }
}

/// What a search is asked for: the best `count` of these `moves` in the game's position.
#[derive(Clone, Copy)]
struct Root<'a, G: Evaluate> {
    game: &'a History<G>,
    moves: &'a [G::Move],
    count: usize,
}

/// The `moves`, shuffled if there is a `seed`, each with the score of its static position.
fn first_lines<G: Evaluate>(
    position: &G,
    mut moves: Vec<G::Move>,
    seed: Option<u64>,
    leaves: &mut Leaves<G>,
) -> Vec<Line<G::Move>> {
    if let Some(seed) = seed {
        shuffle(&mut moves, seed);
    }
    let mut score = |mv| {
        let next = position.play(mv);
        Score(next.turn().sign() * leaves.standing(&next))
    };
    moves.into_iter().map(|mv| Line { moves: vec![mv], score: score(mv) }).collect()
}
