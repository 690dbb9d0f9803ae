//! The one judge of moves. It is always given the whole game so far, so it knows of the draws by
//! repetition, and it counts nodes rather than time, so it says the same on every machine.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::time::Duration;

use plyboard::{
    Engine, Exact, History, Limit, Line, Report, Score, Side, Solvability, Solver, Unsolved,
    Verdict,
};
use rayon::prelude::*;

use super::endings::Endings;
use super::value::{Value, cost, exact_label};
use crate::rules::Playable;

/// The engine's nodes that a player waits for.
const EFFORT: u64 = 1_500_000;
/// The solver's nodes for an answer to a puzzle.
const PUZZLE_EFFORT: u64 = 2_000_000;
/// The solver's nodes for a game that a search has seen the end of.
const CHECK_EFFORT: u64 = 50_000;
/// How long the best lines go on deepening, so that forgotten ones do not run all night.
const PATIENCE: Duration = Duration::from_secs(120);
/// The plies of a line that are worth reading.
pub(super) const PLIES: usize = 8;
/// How many best lines are given.
pub const LINES: usize = 3;

/// A move and its value.
pub type Valued<G> = (<G as plyboard::Game>::Move, Value);

/// The best few lines from a position, the best first.
#[derive(Clone, Debug)]
pub struct BestLines<G: Playable> {
    /// Each line, and its value for the side to move.
    pub lines: Vec<(Vec<G::Move>, Value)>,
    /// The plies searched; `None` if the values are exact.
    pub depth: Option<u8>,
}

/// A solver and an engine at work on one game, until a limit is stopped.
pub struct Analyst<G: Playable> {
    solver: Solver<G>,
    engine: Engine<G>,
    endings: Endings,
    limit: Limit,
}

/// The exact value of the game's position, if a search's `score` is that value and not an
/// estimate: its best `line` runs to the end of the game, and the solver at once agrees.
pub fn certainty<G: Playable>(
    game: &History<G>,
    score: Score,
    line: impl IntoIterator<Item = G::Move>,
) -> Option<Exact> {
    let (position, mut solver) = (game.position(), Solver::default());
    line.into_iter().fold(*position, |position, mv| position.play(mv)).outcome()?;
    if solver.solvability(position) == Solvability::TooLarge {
        return None;
    }
    solver.follow(game);
    let exact = solver.value(position, &Limit::default().with_nodes(CHECK_EFFORT)).ok()?;
    let points = position.turn().sign() * score.points();
    (exact.margin() == Some(points) || (points == 0 && exact.verdict() == Verdict::Draw))
        .then_some(exact)
}

impl<G: Playable> Analyst<G> {
    /// An analyst for `game`, once the tables for its board are ready.
    pub fn new(endings: &Endings, game: &History<G>, limit: &Limit) -> Self {
        let (solver, engine) = (endings.solver(game.position()), endings.engine());
        Analyst { solver, engine, endings: endings.clone(), limit: limit.clone() }
    }

    /// The limit of a search of this many `nodes`.
    fn within(&self, nodes: u64) -> Limit {
        self.limit.clone().with_nodes(nodes)
    }

    /// The moves whose values the solver finds with its part of `effort`, the best first.
    ///
    /// The few moves get a stable sort, O(m log m) time and O(m) space, which puts first those that
    /// `expert` would play.
    fn proved(&mut self, game: &History<G>, effort: u64) -> Vec<Valued<G>> {
        // A solver's node costs several times a searcher's.
        let (position, limit) = (game.position(), &self.within(effort / 4));
        self.solver.follow(game);
        let mut moves = Vec::new();
        for mv in position.legal_moves() {
            match self.solver.move_value(position, mv, limit) {
                Ok(value) => moves.push((mv, value)),
                // Beans counted to the end and beans estimated cannot be ranked together.
                Err(Unsolved::Stopped { .. }) => return Vec::new(),
                Err(_) => {}
            }
        }
        let tricky = moves.first().and_then(|_| self.solver.trickiest_moves(position, limit).ok());
        let is_tricky = |mv| tricky.as_ref().is_some_and(|tricky| tricky.contains(&mv));
        moves.sort_by_key(|&(mv, value)| Reverse((value.verdict(), is_tricky(mv), value)));
        moves.into_iter().map(|(mv, value)| (mv, Value::Exact(value))).collect()
    }

    /// Every move with its exact value, the best first, if `effort` proves them all.
    fn all_proved(&mut self, game: &History<G>, effort: u64) -> Option<Vec<Valued<G>>> {
        let moves = self.proved(game, effort);
        (moves.len() == game.position().legal_moves().len()).then_some(moves)
    }

    /// Every legal move, the best first: with its exact value if that comes quickly, and else with
    /// the engine's estimate. Only 6x6 and 8x8 mix the two.
    ///
    /// A stable sort merges the two lists: O(m log m) time and O(m) space for m moves.
    pub fn advise(&mut self, game: &History<G>) -> Vec<Valued<G>> {
        let (mut advice, position) = (self.proved(game, EFFORT), game.position());
        let count = position.legal_moves().len();
        if advice.len() < count {
            for line in self.engine.search_lines(game, count, &self.within(EFFORT), |_| {}).lines()
            {
                if advice.iter().all(|&(mv, _)| mv != line.moves()[0]) {
                    advice.push((line.moves()[0], Value::estimate(line.score(), position.turn())));
                }
            }
            advice.sort_by_key(|&(_, value)| Reverse(value.rank::<G>()));
        }
        advice
    }

    /// A legal move and the best play after it: the solver's for as long as it has exact values,
    /// if the move's value is one, and then the engine's.
    pub fn line(&mut self, game: &History<G>, first: Valued<G>) -> Vec<G::Move> {
        self.lines([(game, first)]).concat()
    }

    /// The [`line`](Self::line) of each of these moves in its game. The engine's parts are searched side by side.
    pub fn lines<'a>(
        &mut self,
        starts: impl IntoIterator<Item = (&'a History<G>, Valued<G>)>,
    ) -> Vec<Vec<G::Move>> {
        let begun = starts.into_iter().map(|(game, first)| self.proved_line(game.clone(), first));
        let (begun, limit) = (Vec::from_iter(begun), self.within(EFFORT / 4));
        let finished = |(mut line, open): (Vec<_>, Option<History<G>>)| {
            let found = open.map(|game| self.endings.engine().search(&game, &limit, |_| {}));
            line.extend(found.iter().flat_map(Report::lines).flat_map(Line::moves));
            line.truncate(PLIES);
            line
        };
        begun.into_par_iter().map(finished).collect()
    }

    /// The solver's part of a [`line`](Self::line), and the game after it if the engine has to go on from there.
    fn proved_line(
        &mut self,
        mut game: History<G>,
        (first, value): Valued<G>,
    ) -> (Vec<G::Move>, Option<History<G>>) {
        let mut line = vec![first];
        while game.push(line[line.len() - 1]).is_ok()
            && game.outcome().is_none()
            && line.len() < PLIES
        {
            match value.is_exact().then(|| self.all_proved(&game, EFFORT)).flatten() {
                Some(solved) => line.push(solved[0].0),
                None => return (line, Some(game)),
            }
        }
        (line, None)
    }

    /// Reports the best lines of `game`: once if they can be solved quickly, and else after each
    /// deeper search. Unless it `is_patient`, it stops as soon as a hint would.
    pub fn best_lines(
        &mut self,
        game: &History<G>,
        is_patient: bool,
        mut report: impl FnMut(BestLines<G>),
    ) {
        if game.outcome().is_some() {
            return report(BestLines { lines: Vec::new(), depth: None });
        }
        if let Some(moves) = self.all_proved(game, EFFORT / 4) {
            let lines = moves.into_iter().take(LINES).map(|best| (self.line(game, best), best.1));
            return report(BestLines { lines: lines.collect(), depth: None });
        }
        let limit = self.within(if is_patient { u64::MAX } else { EFFORT }).with_time(PATIENCE);
        self.engine.search_lines(game, LINES, &limit, |round| {
            let lines = round.lines().iter().map(|line| {
                let moves = line.moves().iter().copied().take(PLIES).collect();
                (moves, Value::estimate(line.score(), game.position().turn()))
            });
            report(BestLines { lines: lines.collect(), depth: Some(round.depth()) });
        });
    }

    /// The worst and the best that the result of `game` can be for `side`, as far as that is proved.
    pub fn bounds(&mut self, game: &History<G>, side: Side) -> RangeInclusive<Verdict> {
        self.solver.follow(game);
        let (least, most) = match self.solver.value(game.position(), &self.within(PUZZLE_EFFORT)) {
            Ok(value) => (value.verdict(), value.verdict()),
            Err(Unsolved::Open { at_least, at_most }) => (at_least, at_most),
            Err(_) => (Verdict::Loss, Verdict::Win),
        };
        let turned = |verdict: Verdict| Verdict::of_margin(1 - verdict as i32);
        if side == game.position().turn() { least..=most } else { turned(most)..=turned(least) }
    }

    /// Whether `mv` is proved to keep a result as good as `goal`, and if not what it does instead, such
    /// as `only draws`. `None` if that is open, or if no move could.
    ///
    /// One proof helps the next, so it asks in the order that `solve` does, and proves as much: O(m)
    /// proofs for m moves, in the space of one solver.
    pub fn meets(
        &mut self,
        game: &History<G>,
        mv: G::Move,
        goal: Verdict,
    ) -> Option<Result<(), String>> {
        let (position, limit) = (game.position(), self.within(PUZZLE_EFFORT));
        (*self.bounds(game, position.turn()).end() >= goal).then_some(())?;
        for earlier in position.legal_moves().into_iter().take_while(|&other| other != mv) {
            let _ = self.solver.move_value(position, earlier, &self.within(PUZZLE_EFFORT / 8));
        }
        Some(match self.solver.move_value(position, mv, &limit) {
            Ok(value) if value.verdict() >= goal => Ok(()),
            Ok(value) if value.verdict() == Verdict::Draw => Err("only draws".into()),
            Ok(value) => Err(exact_label(value)),
            Err(Unsolved::Open { at_least, .. }) if at_least >= goal => Ok(()),
            Err(Unsolved::Open { at_most, .. }) if at_most < goal => Err("cannot win".into()),
            Err(_) => return None,
        })
    }

    /// What is wrong with `mv` beside the best move, if that is proved or clear.
    pub fn refute(&mut self, game: &History<G>, mv: G::Move) -> Option<String> {
        let advice = self.advise(game);
        let (best, played) = (advice.first()?.1, advice.iter().find(|(other, _)| *other == mv)?.1);
        played.fault::<G>(best)?;
        if let (Value::Exact(_), Value::Exact(played)) = (best, played) {
            let result = if played.verdict() == Verdict::Draw { "only draws" } else { "loses" };
            return Some(format!("is wrong, by proof: it {result}"));
        }
        let margin = G::lead(cost::<G>(played.points::<G>(), best.points::<G>()));
        let (margin, unit) = (margin.trim_start_matches('+'), G::UNIT);
        Some(format!(
            "looks wrong, by a clear margin but without proof: another move is at least {margin} {unit} better"
        ))
    }

    /// The first few plies of the best play after `mv`: the solver's where it has them.
    pub fn replies(&mut self, game: &History<G>, mv: G::Move) -> Vec<G::Move> {
        const SHOWN: usize = 4;
        let exact = self.solver.move_value(game.position(), mv, &self.within(CHECK_EFFORT));
        let value = exact.map_or(Value::Estimate { points: 0, forced: false }, Value::Exact);
        self.line(game, (mv, value)).into_iter().skip(1).take(SHOWN).collect()
    }

    /// `mv` and the best move with their exact values, if those settle whether it was a mistake.
    pub(super) fn by_proof(&mut self, game: &History<G>, mv: G::Move) -> Option<[Valued<G>; 2]> {
        let moves = self.proved(game, EFFORT / 3);
        if moves.is_empty() && G::ESTIMATES_ARE_ROUGH {
            // Only a proof will do, and one of these two moves reaches further than one of them all.
            let (position, limit) = (game.position(), &self.within(EFFORT));
            let best = self.solver.best_move(position, limit).ok()??;
            let mut valued =
                |mv| Some((mv, Value::Exact(self.solver.move_value(position, mv, limit).ok()?)));
            return Some([valued(mv)?, valued(best)?]);
        }
        let (played, best) = (*moves.iter().find(|(other, _)| *other == mv)?, moves[0]);
        let is_whole = moves.len() == game.position().legal_moves().len();
        let is_settled = played.1.points::<G>() > 0 || played.1.fault::<G>(best.1).is_some();
        (is_whole || is_settled).then_some([played, best])
    }
}
