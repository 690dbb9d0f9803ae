//! Values in words. Exact values and estimates never read alike: an estimate starts with `~`.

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

    /// The value on a scale from -1 for lost to 1 for won.
    pub fn height<G: Playable>(self) -> f32 {
        let scaled = |points: i32| (points as f32 / (4 * G::MISTAKE) as f32).clamp(-1.0, 1.0);
        match self {
            Value::Exact(exact) => {
                exact.margin().map_or(exact.verdict() as i32 as f32 - 1.0, scaled)
            }
            Value::Estimate { points, .. } => scaled(points),
        }
    }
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
    if 4 * score.points().abs() < G::MISTAKE {
        return "about even".into();
    }
    let leader = if score.points() > 0 { Side::First } else { Side::Second };
    format!(
        "{} leads by ~{}",
        position.side_name(leader),
        G::lead(score.points().abs()).trim_start_matches('+')
    )
}
