//! What a move is worth: one scale for proofs and estimates, and the labels that show a value.
//!
//! Each game has a `CLEAR_LEAD`, which is the gap between two estimates that matters: 0.7 of a man in
//! checkers, and 5 beans in Kalah. Most thresholds here are shares of it.
//!
//! The label of an estimate starts with `~`, so that it is never taken for an exact value.

use plyboard::{Exact, Score, Side, Verdict};

use crate::rules::Playable;
use crate::text::counted;

/// The points of a proved win, unless it is a win by some number of beans. It is more than any search can score.
const PROVED_WIN: i32 = i16::MAX as i32;

/// What a move is worth to the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Proved by the solver.
    Exact(Exact),
    /// Judged by a search. It is `forced` if the search saw a win or a loss that cannot be avoided.
    Estimate { points: i32, forced: bool },
}

impl Value {
    /// The estimate that neither side is ahead.
    pub const EVEN: Value = Value::Estimate { points: 0, forced: false };

    /// The estimate for `mover`, made from a search's `score`, which is for the first side.
    pub fn estimate(score: Score, mover: Side) -> Value {
        Value::Estimate {
            points: mover.sign() * score.points(),
            forced: score.forced_win().is_some(),
        }
    }

    /// Whether the solver proved this value.
    pub fn is_exact(self) -> bool {
        matches!(self, Value::Exact(_))
    }

    /// This value as a short label: `wins in 3`, `loses by 4`, `draw` or `~+0.35`.
    pub fn label<G: Playable>(self) -> String {
        match self {
            Value::Exact(exact) => exact_label(exact),
            Value::Estimate { points, forced: false } => format!("~{}", G::lead(points)),
            Value::Estimate { points, forced: true } if points > 0 => "~winning".into(),
            Value::Estimate { forced: true, .. } => "~losing".into(),
        }
    }

    /// What the number in this value's label counts, such as `estimates, in men`.
    pub fn legend<G: Playable>(self) -> String {
        match self {
            Value::Exact(exact) if exact.margin().is_some() => "exact, in beans".into(),
            Value::Exact(_) => "exact, in moves to the end".into(),
            Value::Estimate { .. } => format!("estimates, in {}", G::UNIT),
        }
    }

    /// This value in points for the mover, capped at the lead that is as good as a win.
    pub fn points<G: Playable>(self) -> i32 {
        self.uncapped_points().clamp(-G::DECISIVE, G::DECISIVE)
    }

    /// This value in points for the mover, however many those are.
    pub fn uncapped_points(self) -> i32 {
        let exact = match self {
            Value::Estimate { points, .. } => return points,
            Value::Exact(exact) => exact,
        };
        if let Some(margin) = exact.margin() {
            return margin;
        }
        match exact.verdict() {
            Verdict::Win => PROVED_WIN,
            Verdict::Draw => 0,
            Verdict::Loss => -PROVED_WIN,
        }
    }

    /// Whether this value is a forced win or loss, as opposed to a draw or a lead of some size.
    pub fn is_forced(self) -> bool {
        match self {
            Value::Exact(exact) => exact.margin().is_none() && exact.verdict() != Verdict::Draw,
            Value::Estimate { forced, .. } => forced,
        }
    }

    /// Whether this value puts one side so far ahead that the game is no longer in the balance. That
    /// takes one and a half times the game's `CLEAR_LEAD`, which in checkers is just over a man.
    pub fn is_one_sided<G: Playable>(self) -> bool {
        2 * self.points::<G>().abs() > 3 * G::CLEAR_LEAD
    }

    /// Whether a player with this value is behind by more than three eighths of the game's `CLEAR_LEAD`.
    pub fn is_behind<G: Playable>(self) -> bool {
        8 * self.points::<G>() < -3 * G::CLEAR_LEAD
    }

    /// The key that sorts proved and estimated moves together. A higher rank is a better move.
    pub fn rank<G: Playable>(self) -> i32 {
        let points = self.points::<G>();
        if self.is_exact() {
            // Doubling puts a proved win above every estimate, and a proved loss below them all.
            2 * points
        } else {
            // An estimate may be too high, so only a lead of a whole `CLEAR_LEAD` beats a proved draw.
            points - G::CLEAR_LEAD + 1
        }
    }

    /// Whether a move of this value is a mistake, when the best move has the value `best`.
    ///
    /// If both are proved, a mistake gives up a win or a draw. Otherwise it has to cost a great
    /// deal. Where estimates are rough, it also has to put behind a player who was not.
    pub fn is_mistake<G: Playable>(self, best: Value) -> bool {
        if let Value::Exact(played) = self
            && let Value::Exact(best) = best
        {
            return played.verdict() < best.verdict();
        }
        let falls_behind = self.points::<G>() < 0 && best.points::<G>() >= 0;
        if G::ESTIMATES_ARE_ROUGH && !falls_behind {
            return false;
        }
        cost::<G>(self, best) >= G::MISTAKE
    }
}

/// The points that a move of the value `played` gives up against one of the value `best`.
///
/// A lead counts only up to twice the game's `CLEAR_LEAD`. So it costs nothing to win a won game by less, or to lose a
/// lost game by more.
pub fn cost<G: Playable>(played: Value, best: Value) -> i32 {
    let most = 2 * G::CLEAR_LEAD;
    best.points::<G>().clamp(-most, most) - played.points::<G>().clamp(-most, most)
}

/// Whether a move of this exact `value` is a best move: it keeps the position's `verdict`, and none
/// of the values of `all` the moves is known to be better.
pub fn is_best(value: Exact, verdict: Verdict, mut all: impl Iterator<Item = Exact>) -> bool {
    let is_known_better = |other: Exact| {
        // A win of unknown length may be quicker or slower than a win whose length is known.
        let is_comparable = other.plies().is_some() == value.plies().is_some();
        is_comparable && other > value
    };
    value.verdict() == verdict && !all.any(is_known_better)
}

/// The side that a search's `score` puts ahead by at least a quarter of the game's `CLEAR_LEAD`, if either is.
pub fn leader<G: Playable>(score: Score) -> Option<Side> {
    let points = score.points();
    if 4 * points.abs() < G::CLEAR_LEAD {
        None
    } else if points > 0 {
        Some(Side::First)
    } else {
        Some(Side::Second)
    }
}

/// The side that wins, if `exact` is the value for `mover`. A draw has no winner.
pub fn winner(exact: Exact, mover: Side) -> Option<Side> {
    match exact.verdict() {
        Verdict::Win => Some(mover),
        Verdict::Draw => None,
        Verdict::Loss => Some(mover.other()),
    }
}

/// The size of a lead of `points` in the game's unit, with no sign: `0.35`.
pub fn unsigned_lead<G: Playable>(points: i32) -> String {
    G::lead(points.abs()).trim_start_matches('+').to_string()
}

/// An exact value as a short label. `wins in 3` counts the moves of the side that moves last, and `wins by 3` counts beans.
pub fn exact_label(exact: Exact) -> String {
    let verb = match exact.verdict() {
        Verdict::Win => "wins",
        Verdict::Draw => return "draw".into(),
        Verdict::Loss => "loses",
    };
    if let Some(plies) = exact.plies() {
        format!("{verb} in {}", plies.div_ceil(2))
    } else if let Some(margin) = exact.margin() {
        format!("{verb} by {}", margin.abs())
    } else {
        verb.into()
    }
}

/// The exact value of `position` in words that name the winner: `Red wins in 5 plies`.
pub fn exact_outlook<G: Playable>(position: &G, exact: Exact) -> String {
    let Some(side) = winner(exact, position.turn()) else {
        return "a draw with best play".into();
    };
    let name = position.side_name(side);
    if let Some(plies) = exact.plies() {
        format!("{name} wins in {}", counted(plies, "ply"))
    } else if let Some(margin) = exact.margin() {
        format!("{name} wins by {}", counted(margin.abs(), "bean"))
    } else {
        format!("{name} wins with best play")
    }
}

/// A search's `score` of `position` in words that name the leader: `Red leads by ~0.35`. A score
/// near zero is `about even`, since only the solver can call it a draw.
pub fn outlook<G: Playable>(position: &G, score: Score) -> String {
    if let Some((side, plies)) = score.forced_win() {
        format!("{} wins in {}", position.side_name(side), counted(plies, "ply"))
    } else if let Some(side) = leader::<G>(score) {
        format!("{} leads by ~{}", position.side_name(side), unsigned_lead::<G>(score.points()))
    } else {
        "about even".into()
    }
}

#[cfg(test)]
mod tests {
    use plyboard::{Checkers, Kalah};

    use super::*;

    /// Whether a move estimated at `played` points is a mistake beside one estimated at `best`.
    fn is_mistake<G: Playable>(played: i32, best: i32) -> bool {
        let estimate = |points| Value::Estimate { points, forced: false };
        estimate(played).is_mistake::<G>(estimate(best))
    }

    #[test]
    fn a_game_that_is_as_good_as_decided_has_no_mistakes_for_either_side() {
        assert!(!is_mistake::<Checkers>(-300, -135));
        assert!(!is_mistake::<Checkers>(135, 300));
        assert!(is_mistake::<Checkers>(-200, -60));
    }

    #[test]
    fn a_gap_that_a_deeper_search_may_close_is_no_mistake() {
        assert!(is_mistake::<Checkers>(-80, 0));
        assert!(!is_mistake::<Checkers>(-59, 4));
        assert!(!is_mistake::<Checkers>(-124, -50));
    }

    #[test]
    fn a_kalah_estimate_faults_only_a_wide_swing_from_level_to_behind() {
        assert!(!is_mistake::<Kalah>(-4, 1));
        assert!(!is_mistake::<Kalah>(-14, -2));
        assert!(!is_mistake::<Kalah>(0, 10));
        assert!(is_mistake::<Kalah>(-8, 2));
    }
}
