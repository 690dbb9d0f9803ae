//! The analyst, which ranks the moves of a position and finds the best play after them.
//!
//! It asks the solver first, and the engine where the solver has no quick answer. It is given the
//! whole game so far, so it knows of draws by repetition. Its budgets count nodes and not seconds,
//! so it says the same on every machine.

mod puzzles;

use std::cmp::Reverse;
use std::time::Duration;

use plyboard::{Engine, History, Limit, Report, Solver, Unsolved};
use rayon::prelude::*;

use super::endings::Endings;
use super::value::Value;
use crate::rules::Playable;

/// The budget for a piece of advice: as many of the engine's nodes as a player will wait for.
const ADVICE_NODES: u64 = 1_500_000;
/// The budget for a proof that is likely to finish, where an estimate would say little.
const PATIENT_NODES: u64 = 16_000_000;
/// One node of the solver takes about as long as this many of the engine's.
const SOLVER_NODE_COST: u64 = 4;
/// The longest that the best lines are deepened, so that a forgotten search does not run all night.
const LONGEST_SEARCH: Duration = Duration::from_secs(120);
/// The most plies of a line that are shown.
pub(super) const LINE_PLIES: usize = 8;
/// How many of the best lines of a position are shown.
pub const LINES: usize = 3;

/// A move, and its value for the side that plays it.
pub type Valued<G> = (<G as plyboard::Game>::Move, Value);

/// The best few lines from a position, the best first.
#[derive(Clone, Debug)]
pub struct BestLines<G: Playable> {
    /// Each line, and its value for the side to move.
    pub lines: Vec<(Vec<G::Move>, Value)>,
    /// How many plies deep the engine searched. It is `None` if the values are exact.
    pub depth: Option<u8>,
}

/// A move that was played and the best move of its position, both with exact values.
pub(super) struct ProvedMove<G: Playable> {
    pub played: Valued<G>,
    pub best: Valued<G>,
}

/// The start of a line of best play, as far as the solver could take it.
struct LineStart<G: Playable> {
    moves: Vec<G::Move>,
    /// The game after those moves, if the engine has to go on from there.
    unsolved: Option<History<G>>,
}

/// A solver and an engine at work on one game.
pub struct Analyst<G: Playable> {
    solver: Solver<G>,
    engine: Engine<G>,
    endings: Endings,
    /// Stopping this limit ends all of the analyst's searches.
    limit: Limit,
}

impl<G: Playable> Analyst<G> {
    /// Makes an analyst for `game`. It waits until the endgame tables for that board are ready.
    pub fn new(endings: &Endings, game: &History<G>, limit: &Limit) -> Self {
        Analyst {
            solver: endings.solver(game.position()),
            engine: endings.engine(),
            endings: endings.clone(),
            limit: limit.clone(),
        }
    }

    /// The limit for a search that may take this many `nodes`.
    fn budget(&self, nodes: u64) -> Limit {
        self.limit.clone().with_nodes(nodes)
    }

    /// Every legal move with its value, the best first. A value is exact if the solver finds it
    /// quickly, and is otherwise the engine's estimate. Only 6x6 and 8x8 can have some of each.
    ///
    /// The sort is stable, so proved moves that rank alike stay in the solver's order. After the
    /// searches it takes O(m log m) time and O(m) space for m moves.
    pub fn advise(&mut self, game: &History<G>) -> Vec<Valued<G>> {
        let position = game.position();
        let move_count = position.legal_moves().len();
        let mut advice = self.proved_moves(game, self.nodes_for_proofs(position));
        if advice.len() == move_count {
            return advice;
        }
        let report = self.engine.search_lines(game, move_count, &self.budget(ADVICE_NODES), |_| {});
        for line in report.lines() {
            let mv = line.moves()[0];
            let is_proved = advice.iter().any(|&(other, _)| other == mv);
            if !is_proved {
                advice.push((mv, Value::estimate(line.score(), position.turn())));
            }
        }
        advice.sort_by_key(|&(_, value)| Reverse(value.rank::<G>()));
        advice
    }

    /// The budget for the proofs behind advice on `position`. It is larger where an estimate would say
    /// little, unless even that would be too small.
    fn nodes_for_proofs(&self, position: &G) -> u64 {
        let patient = self.budget(PATIENT_NODES / SOLVER_NODE_COST);
        if G::ESTIMATES_ARE_ROUGH && !self.solver.is_out_of_reach(position, &patient) {
            PATIENT_NODES
        } else {
            ADVICE_NODES
        }
    }

    /// The moves whose values the solver can prove in the time of `engine_nodes`, the best first.
    /// Of moves with the same result, those that keep their pieces and set a trap come first.
    ///
    /// The sort is stable, so equal moves stay in the order of their notation. After the proofs it
    /// takes O(m log m) time and O(m) space for m moves.
    fn proved_moves(&mut self, game: &History<G>, engine_nodes: u64) -> Vec<Valued<G>> {
        let position = game.position();
        let limit = self.budget(engine_nodes / SOLVER_NODE_COST);
        self.solver.follow(game);
        let mut proved = Vec::new();
        for mv in position.legal_moves() {
            match self.solver.move_value(position, mv, &limit) {
                Ok(exact) => proved.push((mv, exact)),
                // Kalah's final margins cannot be ranked among estimates, so keep all or none.
                Err(Unsolved::Stopped { .. }) => return Vec::new(),
                Err(_) => {}
            }
        }
        if proved.is_empty() {
            return Vec::new();
        }
        let sound = self.solver.soundest_moves(position, &limit).unwrap_or_default();
        proved.sort_by_key(|&(mv, exact)| Reverse((exact.verdict(), sound.contains(&mv), exact)));
        proved.into_iter().map(|(mv, exact)| (mv, Value::Exact(exact))).collect()
    }

    /// Every legal move with its exact value, the best first, if the solver can prove them all in
    /// the time of `engine_nodes`.
    fn all_moves_proved(&mut self, game: &History<G>, engine_nodes: u64) -> Option<Vec<Valued<G>>> {
        let proved = self.proved_moves(game, engine_nodes);
        if proved.len() == game.position().legal_moves().len() { Some(proved) } else { None }
    }

    /// The exact values of `mv` and of the best move, if the solver can settle whether `mv` is a mistake.
    pub(super) fn prove_move(&mut self, game: &History<G>, mv: G::Move) -> Option<ProvedMove<G>> {
        let proved = self.proved_moves(game, ADVICE_NODES / 3);
        if proved.is_empty() && G::ESTIMATES_ARE_ROUGH {
            // An estimate would say little, so try harder. Two moves are cheaper to prove than all.
            return self.prove_move_and_best(game.position(), mv);
        }
        let played_value = value_of::<G>(mv, &proved)?;
        let (best_move, best_value) = proved[0];

        // A move that is not proved may be better still, but that cannot change these two verdicts.
        let is_winning = played_value.points::<G>() > 0;
        let is_mistake = played_value.is_mistake::<G>(best_value);
        let are_all_proved = proved.len() == game.position().legal_moves().len();
        if are_all_proved || is_winning || is_mistake {
            Some(ProvedMove { played: (mv, played_value), best: (best_move, best_value) })
        } else {
            None
        }
    }

    /// The exact values of `mv` and of the best move in `position`, without valuing the other moves.
    fn prove_move_and_best(&mut self, position: &G, mv: G::Move) -> Option<ProvedMove<G>> {
        let limit = self.budget(ADVICE_NODES);
        let Ok(Some(best_move)) = self.solver.best_move(position, &limit) else { return None };
        let played_value = self.solver.move_value(position, mv, &limit).ok()?;
        let best_value = self.solver.move_value(position, best_move, &limit).ok()?;
        Some(ProvedMove {
            played: (mv, Value::Exact(played_value)),
            best: (best_move, Value::Exact(best_value)),
        })
    }

    /// The move `first`, followed by the best play after it. If the move's value is exact, the
    /// solver gives the line for as far as it can. The engine gives the rest.
    pub fn line(&mut self, game: &History<G>, first: Valued<G>) -> Vec<G::Move> {
        let start = self.start_line(game.clone(), first);
        finish_line(start, &self.endings, &self.budget(ADVICE_NODES / 4))
    }

    /// The line of best play that starts with each of `firsts`, which is a game and a move in it.
    /// This gives what [`line`](Self::line) would, but the engine's searches run in parallel.
    pub(super) fn lines(&mut self, firsts: &[(&History<G>, Valued<G>)]) -> Vec<Vec<G::Move>> {
        let mut starts = Vec::new();
        for &(game, first) in firsts {
            starts.push(self.start_line(game.clone(), first));
        }
        let limit = self.budget(ADVICE_NODES / 4);
        starts.into_par_iter().map(|start| finish_line(start, &self.endings, &limit)).collect()
    }

    /// Starts a line with the move `first`, and adds the solver's best moves for as long as it has them.
    fn start_line(&mut self, mut game: History<G>, first: Valued<G>) -> LineStart<G> {
        let (mut mv, first_value) = first;
        let mut moves = vec![mv];
        while game.push(mv).is_ok() && game.outcome().is_none() && moves.len() < LINE_PLIES {
            if first_value.is_exact()
                && let Some(replies) = self.all_moves_proved(&game, ADVICE_NODES)
            {
                let (best_reply, _) = replies[0];
                mv = best_reply;
                moves.push(mv);
            } else {
                return LineStart { moves, unsolved: Some(game) };
            }
        }
        LineStart { moves, unsolved: None }
    }

    /// Passes the best lines of `game` to `report`: once if the solver proves them quickly, and
    /// otherwise after each deeper search. Unless it `is_patient`, it takes no longer than a hint.
    pub fn best_lines(
        &mut self,
        game: &History<G>,
        is_patient: bool,
        mut report: impl FnMut(BestLines<G>),
    ) {
        if game.outcome().is_some() {
            report(BestLines { lines: Vec::new(), depth: None });
        } else if let Some(proved) = self.all_moves_proved(game, ADVICE_NODES / 4) {
            let mut lines = Vec::new();
            for (mv, value) in proved.into_iter().take(LINES) {
                lines.push((self.line(game, (mv, value)), value));
            }
            report(BestLines { lines, depth: None });
        } else {
            let nodes = if is_patient { u64::MAX } else { ADVICE_NODES };
            let limit = self.budget(nodes).with_time(LONGEST_SEARCH);
            self.engine.search_lines(game, LINES, &limit, |found| {
                report(estimated_lines(game.position(), found));
            });
        }
    }
}

/// The value that the list `moves` gives to `mv`, if it has that move.
///
/// The list is short, so it is scanned: O(m) time and O(1) space for m moves.
fn value_of<G: Playable>(mv: G::Move, moves: &[Valued<G>]) -> Option<Value> {
    let &(_, value) = moves.iter().find(|&&(other, _)| other == mv)?;
    Some(value)
}

/// Completes a line with the engine's best play, from where the solver left off.
fn finish_line<G: Playable>(start: LineStart<G>, endings: &Endings, limit: &Limit) -> Vec<G::Move> {
    let mut moves = start.moves;
    if let Some(game) = start.unsolved {
        let report = endings.engine().search(&game, limit, |_| {});
        if let Some(best) = report.lines().first() {
            moves.extend(best.moves());
        }
    }
    moves.truncate(LINE_PLIES);
    moves
}

/// The lines that the engine has `found` from `position`, each cut to the length that is shown.
fn estimated_lines<G: Playable>(position: &G, found: &Report<G::Move>) -> BestLines<G> {
    let mut lines = Vec::new();
    for line in found.lines() {
        let moves = line.moves().iter().copied().take(LINE_PLIES).collect();
        lines.push((moves, Value::estimate(line.score(), position.turn())));
    }
    BestLines { lines, depth: Some(found.depth()) }
}
