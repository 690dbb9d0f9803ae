//! What the analyst says of a puzzle: whether a move keeps its goal, and what is wrong with it if not.

use std::ops::RangeInclusive;

use plyboard::{History, Side, Unsolved, Verdict};

use super::{Analyst, value_of};
use crate::analysis::value::{Value, cost, exact_label, unsigned_lead};
use crate::rules::Playable;

/// The most nodes that the solver may take to mark a move.
const MARKING_NODES: u64 = 2_000_000;
/// The most nodes that the solver may take to value a move whose replies are to be shown.
const REPLY_NODES: u64 = 50_000;
/// How many plies of the replies to a wrong move are shown.
const REPLY_PLIES: usize = 4;

impl<G: Playable> Analyst<G> {
    /// The worst and the best result that `game` can have for `side`, as far as the solver can prove.
    pub fn bounds(&mut self, game: &History<G>, side: Side) -> RangeInclusive<Verdict> {
        let position = game.position();
        self.solver.follow(game);
        let for_mover = match self.solver.value(position, &self.budget(MARKING_NODES)) {
            Ok(exact) => exact.verdict()..=exact.verdict(),
            Err(Unsolved::Open { at_least, at_most }) => at_least..=at_most,
            Err(_) => Verdict::Loss..=Verdict::Win,
        };
        if side == position.turn() {
            return for_mover;
        }
        // The mover's best result is the other side's worst.
        opposite(*for_mover.end())..=opposite(*for_mover.start())
    }

    /// Whether `mv` is proved to keep a result as good as `goal`. If it is proved not to, the error
    /// says what it does instead, such as `only draws`. The answer is `None` if neither can be
    /// proved, or if no move could reach the goal.
    pub fn meets(
        &mut self,
        game: &History<G>,
        mv: G::Move,
        goal: Verdict,
    ) -> Option<Result<(), String>> {
        let position = game.position();
        let best_possible = *self.bounds(game, position.turn()).end();
        if best_possible < goal {
            return None;
        }
        self.solve_moves_before(position, mv);
        match self.solver.move_value(position, mv, &self.budget(MARKING_NODES)) {
            Ok(exact) if exact.verdict() >= goal => Some(Ok(())),
            Ok(exact) if exact.verdict() == Verdict::Draw => Some(Err("only draws".into())),
            Ok(exact) => Some(Err(exact_label(exact))),
            Err(Unsolved::Open { at_least, .. }) if at_least >= goal => Some(Ok(())),
            Err(Unsolved::Open { at_most, .. }) if at_most < goal => Some(Err("cannot win".into())),
            Err(_) => None,
        }
    }

    /// Has the solver try the legal moves that are listed before `mv`, and remember what it proves.
    ///
    /// One proof helps the next, so asking in the order that `plyboard solve` does proves as much
    /// about `mv` as that command would. It takes O(m) proofs for m moves, in the solver's own space.
    fn solve_moves_before(&mut self, position: &G, mv: G::Move) {
        for earlier in position.legal_moves() {
            if earlier == mv {
                break;
            }
            let _ = self.solver.move_value(position, earlier, &self.budget(MARKING_NODES / 8));
        }
    }

    /// Why `mv` is a mistake, in words that follow the name of the move. It is `None` if `mv` is not one.
    pub fn refute(&mut self, game: &History<G>, mv: G::Move) -> Option<String> {
        let advice = self.advise(game);
        let &(_, best) = advice.first()?;
        let played = value_of::<G>(mv, &advice)?;
        if !played.is_mistake::<G>(best) {
            return None;
        }
        if let Value::Exact(exact) = played
            && best.is_exact()
        {
            let result = if exact.verdict() == Verdict::Draw { "only draws" } else { "loses" };
            return Some(format!("is proved wrong: it {result}"));
        }
        let gap = unsigned_lead::<G>(cost::<G>(played, best));
        let unit = G::UNIT;
        Some(format!(
            "looks wrong, though that is not proved: another move seems at least {gap} {unit} better"
        ))
    }

    /// The first few plies of the best play after `mv`, without `mv` itself.
    pub fn replies(&mut self, game: &History<G>, mv: G::Move) -> Vec<G::Move> {
        // The value only decides whether the solver or the engine gives the line.
        let value = match self.solver.move_value(game.position(), mv, &self.budget(REPLY_NODES)) {
            Ok(exact) => Value::Exact(exact),
            Err(_) => Value::EVEN,
        };
        let line = self.line(game, (mv, value));
        line.into_iter().skip(1).take(REPLY_PLIES).collect()
    }
}

/// The result for the other side, when one side's result is `verdict`.
fn opposite(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::Win => Verdict::Loss,
        Verdict::Draw => Verdict::Draw,
        Verdict::Loss => Verdict::Win,
    }
}
