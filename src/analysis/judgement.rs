//! The analyst's findings about a move, and the sentences that tell of them.

use plyboard::Verdict;

use super::analyst::Valued;
use super::endings::Endings;
use super::value::Value;
use crate::rules::Playable;

/// How one move compares with the best.
#[derive(Clone, Debug)]
pub struct Judgement<G: Playable> {
    /// The moves played before this one.
    pub ply: usize,
    pub position: G,
    pub played: Valued<G>,
    pub best: Valued<G>,
    /// Whether a lost game turned here, though the move cannot be called a mistake.
    pub is_doubt: bool,
    /// For a move that is named: the better move, and what would follow it.
    pub better: Vec<G::Move>,
    /// For a move that is named: the move itself, and the best play after it.
    pub punished: Vec<G::Move>,
}

impl<G: Playable> Judgement<G> {
    /// Whether the move gave something up.
    pub fn is_mistake(&self) -> bool {
        self.played.1.fault::<G>(self.best.1).is_some()
    }

    /// Whether the review names the move, as a mistake or a doubt.
    pub fn is_named(&self) -> bool {
        self.is_doubt || self.is_mistake()
    }

    /// The move and its value, and for one that is named the better move, as sentences.
    pub fn comment(&self) -> String {
        let told = |(mv, value): Valued<G>| {
            format!("{} ({})", self.position.name_move(mv), value.label::<G>())
        };
        let (mover, played) = (self.position.mover(), told(self.played));
        match self.played.1.fault::<G>(self.best.1) {
            Some(fault) => format!("{mover}'s {played} {fault}. Better was {}.", told(self.best)),
            None if self.is_doubt => format!(
                "{mover}'s {played} may be where the game turned. Another try was {}.",
                told(self.best)
            ),
            None => format!("{mover} played {played}."),
        }
    }

    /// The line that punishes a mistake, as a sentence, unless the mistake ended the game.
    pub fn punishment(&self) -> Option<String> {
        let line = self.punished.get(1..).filter(|line| !line.is_empty())?;
        let verb = if self.is_doubt { "may be met" } else { "is punished" };
        Some(format!("It {verb} by {}.", self.position.play(self.played.0).write_line(line)))
    }
}

/// The best move of `position` as a sentence, with a tip if more tables would prove its value.
pub fn hint<G: Playable>(position: &G, (mv, value): Valued<G>, endings: &Endings) -> String {
    let label = value.label::<G>();
    let worth = match value {
        Value::Exact(exact) => match (exact.verdict(), exact.plies()) {
            (Verdict::Draw, _) => "draws with best play.".into(),
            (_, Some(plies)) => format!("{label} {}.", if plies <= 2 { "move" } else { "moves" }),
            (_, None) => format!("{label} with best play."),
        },
        Value::Estimate { .. } => match endings.helpful_command(position) {
            Some(command) => format!("looks best (an estimate). `{command}` would prove more."),
            None => "looks best (an estimate).".into(),
        },
    };
    format!("Hint: {} {worth}", position.name_move(mv))
}
