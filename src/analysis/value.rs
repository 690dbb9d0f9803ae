//! What a move is worth, on one scale and in words. Exact values and estimates never read alike: an estimate starts with `~`.

use plyboard::{Exact, Score, Side, Verdict};

use crate::rules::Playable;
use crate::text::counted;

/// What a move is worth to the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Proved by the solver.
    Exact(Exact),
    /// Judged by a search, in points for the mover.
    Estimate { points: i32, forced: bool },
}

impl Value {
    /// A search's score, turned to `mover`'s view.
    pub fn estimate(score: Score, mover: Side) -> Value {
        Value::Estimate {
            points: mover.sign() * score.points(),
            forced: score.forced_win().is_some(),
        }
    }

    /// Whether the solver proved it.
    pub fn is_exact(self) -> bool {
        matches!(self, Value::Exact(_))
    }

    /// A short label: `wins in 3`, `loses by 4`, `draw`, or `~+0.35`.
    pub fn label<G: Playable>(self) -> String {
        match self {
            Value::Exact(exact) => exact_label(exact),
            Value::Estimate { points, forced: true } => {
                if points > 0 { "~winning" } else { "~losing" }.into()
            }
            Value::Estimate { points, .. } => format!("~{}", G::lead(points)),
        }
    }

    /// What labels of this kind count.
    pub fn legend<G: Playable>(self) -> String {
        match self {
            Value::Exact(exact) if exact.margin().is_some() => "exact, in beans".into(),
            Value::Exact(_) => "exact, in the winner's moves".into(),
            Value::Estimate { .. } => format!("estimates, in {}", G::UNIT),
        }
    }

    /// Its place on the one scale of proofs and estimates: points for the mover, up to those of a
    /// game that is as good as won.
    pub fn points<G: Playable>(self) -> i32 {
        self.unclamped().clamp(-G::DECISIVE, G::DECISIVE)
    }

    /// Points for the mover, however many. A proved win with no margin is above any estimate.
    pub fn unclamped(self) -> i32 {
        match self {
            Value::Exact(exact) => {
                exact.margin().unwrap_or((exact.verdict() as i32 - 1) * i32::from(i16::MAX))
            }
            Value::Estimate { points, .. } => points,
        }
    }

    /// Whether it is a win or a loss by force, with no margin to tell.
    pub fn is_forced(self) -> bool {
        match self {
            Value::Exact(exact) => exact.margin().is_none() && exact.verdict() != Verdict::Draw,
            Value::Estimate { forced, .. } => forced,
        }
    }

    /// How welcome it is among proved and unproved moves. An estimate may be out by a margin, so
    /// only a clear lead goes before a proved draw; a proved loss still comes last.
    pub fn rank<G: Playable>(self) -> i32 {
        let points = self.points::<G>();
        if self.is_exact() { 2 * points } else { points - G::MARGIN + 1 }
    }

    /// What a move of this value gives up beside the `best`, if it is a mistake. Short of proof it
    /// has to cost a great deal, and by a rough estimate to put the player behind as well.
    pub fn fault<G: Playable>(self, best: Value) -> Option<&'static str> {
        if let (Value::Exact(played), Value::Exact(best)) = (self, best) {
            let is_win = best.verdict() == Verdict::Win;
            let fault = if is_win { "threw away a win" } else { "threw away a draw" };
            return (played.verdict() < best.verdict()).then_some(fault);
        }
        let (played, best) = (self.points::<G>(), best.points::<G>());
        let counts = !G::ESTIMATES_ARE_ROUGH || played < 0 && best >= 0;
        (counts && cost::<G>(played, best) >= G::MISTAKE).then_some("looks like a mistake")
    }
}

/// What a move of `played` points gives up against one of `best`. Once a game is won, winning it by
/// less costs nothing, and nor does losing a lost one by more.
pub fn cost<G: Playable>(played: i32, best: i32) -> i32 {
    let capped = |points: i32| points.clamp(-2 * G::MARGIN, 2 * G::MARGIN);
    capped(best) - capped(played)
}

/// Whether a move of this exact `value` keeps the position's `verdict`, and none of `all` the moves
/// is known to be better. A result with no count cannot be compared with one that has a count.
pub fn is_best(value: Exact, verdict: Verdict, mut all: impl Iterator<Item = Exact>) -> bool {
    let is_comparable = |other: Exact| other.plies().is_some() == value.plies().is_some();
    value.verdict() == verdict && !all.any(|other| is_comparable(other) && other > value)
}

/// The side that a search's `score` puts ahead, unless the game is about even.
pub fn leader<G: Playable>(score: Score) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| 4 * side.sign() * score.points() >= G::MARGIN)
}

/// `wins in 3` counts the winner's moves, and `wins by 3` beans.
pub fn exact_label(exact: Exact) -> String {
    let verb = match exact.verdict() {
        Verdict::Win => "wins",
        Verdict::Draw => return "draw".into(),
        Verdict::Loss => "loses",
    };
    match (exact.plies(), exact.margin()) {
        (Some(plies), _) => format!("{verb} in {}", plies.div_ceil(2)),
        (_, Some(margin)) => format!("{verb} by {}", margin.abs()),
        _ => verb.into(),
    }
}

/// An exact value of `position`, with the winner named.
pub fn exact_outlook<G: Playable>(position: &G, exact: Exact) -> String {
    let winner = position.side_name(match exact.verdict() {
        Verdict::Win => position.turn(),
        Verdict::Draw => return "a draw with best play".into(),
        Verdict::Loss => position.turn().other(),
    });
    match (exact.plies(), exact.margin()) {
        (Some(plies), _) => format!("{winner} wins in {}", counted(plies, "ply")),
        (_, Some(margin)) => format!("{winner} wins by {}", counted(margin.abs(), "bean")),
        _ => format!("{winner} wins with best play"),
    }
}

/// A search's score of `position`, with the leader named. A score near zero is not called a draw.
pub fn outlook<G: Playable>(position: &G, score: Score) -> String {
    if let Some((winner, plies)) = score.forced_win() {
        return format!("{} wins in {}", position.side_name(winner), counted(plies, "ply"));
    }
    leader::<G>(score).map_or("about even".into(), |side| {
        let lead = G::lead(score.points().abs());
        format!("{} leads by ~{}", position.side_name(side), lead.trim_start_matches('+'))
    })
}

#[cfg(test)]
mod tests {
    use plyboard::{Checkers, Kalah};

    use super::*;

    #[test]
    fn a_game_that_is_as_good_as_decided_has_no_mistakes_for_either_side() {
        let men = |points| Value::Estimate { points, forced: false };
        let faults = |(played, best)| men(played).fault::<Checkers>(men(best)).is_some();
        assert_eq!([(-300, -135), (135, 300), (-200, -60)].map(faults), [false, false, true]);
    }

    #[test]
    fn a_gap_that_a_deeper_search_may_close_is_no_mistake() {
        let men = |points| Value::Estimate { points, forced: false };
        let faults = |(played, best)| men(played).fault::<Checkers>(men(best)).is_some();
        assert_eq!([(-80, 0), (-59, 4), (-124, -50)].map(faults), [true, false, false]);
    }

    #[test]
    fn a_kalah_estimate_faults_only_a_wide_swing_from_level_to_behind() {
        let beans = |points| Value::Estimate { points, forced: false };
        let faults = |(played, best)| beans(played).fault::<Kalah>(beans(best)).is_some();
        assert_eq!([(-4, 1), (-14, -2), (0, 10), (-8, 2)].map(faults), [false, false, false, true]);
    }
}
