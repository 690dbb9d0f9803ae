//! What the review finds out about one move, and the sentences that tell a player about a move.

use plyboard::{Exact, Verdict};

use super::analyst::Valued;
use super::endings::Endings;
use super::value::{Value, exact_label};
use crate::rules::Playable;

/// Why a move of a lost game is pointed out, though it is not a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The game seems to have turned here.
    TurningPoint,
    /// The player's position became clearly worse.
    StepDown,
}

/// How a move that was played compares with the best move.
#[derive(Clone, Debug)]
pub struct Judgement<G: Playable> {
    /// How many moves were played before this one.
    pub ply: usize,
    /// The position before the move.
    pub position: G,
    pub played: Valued<G>,
    pub best: Valued<G>,
    pub doubt: Option<Doubt>,
    /// For a mistake or a doubt: the better move, and the best play after it.
    pub better: Vec<G::Move>,
    /// For a mistake or a doubt: the move itself, and the play that shows what is wrong with it.
    pub punished: Vec<G::Move>,
}

impl<G: Playable> Judgement<G> {
    /// Whether the played move is a mistake.
    pub fn is_mistake(&self) -> bool {
        let (_, played) = self.played;
        let (_, best) = self.best;
        played.is_mistake::<G>(best)
    }

    /// Whether the review doubts the move, without calling it a mistake.
    pub fn is_doubt(&self) -> bool {
        self.doubt.is_some()
    }

    /// Whether the review points the move out, as a mistake or as a doubt.
    pub fn is_named(&self) -> bool {
        self.is_doubt() || self.is_mistake()
    }

    /// Sentences that give the played move and its value, and the better move after a mistake or a doubt.
    pub fn comment(&self) -> String {
        let mover = self.position.mover();
        let played = self.move_with_value(self.played);
        let best = self.move_with_value(self.best);
        if self.is_mistake() {
            format!("{mover}'s {played} {}. Better was {best}.", self.harm())
        } else if self.doubt == Some(Doubt::StepDown) {
            format!("{mover}'s {played} looks like a step down. Better was {best}.")
        } else if self.is_doubt() {
            format!("{mover}'s {played} may be where the game turned. Another try was {best}.")
        } else {
            format!("{mover} played {played}.")
        }
    }

    /// A move of this position with its value in brackets: `B1-A2 (loses in 3)`.
    fn move_with_value(&self, (mv, value): Valued<G>) -> String {
        format!("{} ({})", self.position.name_move(mv), value.label::<G>())
    }

    /// The harm that a mistake did, in words that follow the name of the move.
    fn harm(&self) -> &'static str {
        let (_, played) = self.played;
        let (_, best) = self.best;
        if played.is_exact()
            && let Value::Exact(best) = best
        {
            if best.verdict() == Verdict::Win { "threw away a win" } else { "threw away a draw" }
        } else {
            "looks like a mistake"
        }
    }

    /// A sentence with the play that shows what is wrong with a mistake or a doubt. There is none
    /// if the move ended the game.
    pub fn punishment(&self) -> Option<String> {
        let (&played, replies) = self.punished.split_first()?;
        if replies.is_empty() {
            return None;
        }
        let after = self.position.play(played);
        let verb = if self.is_doubt() { "may be met" } else { "is punished" };
        if G::MOVES_ARE_NUMBERS {
            // Bare numbers would not say whose moves they are, nor that they are holes.
            Some(format!("It {verb} like this: {}.", line_in_words(&after, replies)))
        } else {
            Some(format!("It {verb} by {}.", after.write_line(replies)))
        }
    }
}

/// The `moves` from `start` with the side that plays each: `North plays hole 5, South 6 then 5, North 4`.
pub fn line_in_words<G: Playable>(start: &G, moves: &[G::Move]) -> String {
    let mut text = String::new();
    let mut position = *start;
    let mut last_mover = None;
    for &mv in moves {
        if last_mover.is_none() {
            text += &format!("{} plays {}", position.mover(), position.name_move(mv));
        } else if last_mover == Some(position.turn()) {
            text += &format!(" then {}", position.write_move(mv));
        } else {
            text += &format!(", {} {}", position.mover(), position.write_move(mv));
        }
        last_mover = Some(position.turn());
        position = position.play(mv);
    }
    text
}

/// The hint that recommends `best` in `position`. If its value is only an estimate, the hint also
/// gives any command that would build the endgame tables to prove more.
pub fn hint<G: Playable>(position: &G, best: Valued<G>, endings: &Endings) -> String {
    let (mv, value) = best;
    let name = position.name_move(mv);
    if let Value::Exact(exact) = value {
        return format!("Hint: {name} {}.", proved_result(exact));
    }
    let mut hint = format!("Hint: {name} looks best (an estimate).");
    if let Some(command) = endings.helpful_command(position) {
        hint += &format!(" For surer hints, run `{command}`.");
    }
    hint
}

/// What a move of this `exact` value does, in words that follow its name: `wins in 3 moves`.
fn proved_result(exact: Exact) -> String {
    if exact.verdict() == Verdict::Draw {
        return "draws with best play".into();
    }
    let label = exact_label(exact);
    match exact.plies() {
        Some(..=2) => format!("{label} move"),
        Some(_) => format!("{label} moves"),
        None => format!("{label} with best play"),
    }
}

#[cfg(test)]
mod tests {
    use plyboard::{Game, Kalah, Notation};

    use super::*;

    #[test]
    fn a_kalah_punishment_says_who_plays_each_hole() {
        let start = Kalah::default();
        let mut position = start;
        let mut punished = Vec::new();
        for hole in ["1", "3", "1", "2", "6"] {
            let mv = position.parse_move(hole).unwrap();
            punished.push(mv);
            position = position.play(mv);
        }
        let played = (punished[0], Value::EVEN);
        let judgement = Judgement {
            ply: 0,
            position: start,
            played,
            best: played,
            doubt: None,
            better: Vec::new(),
            punished,
        };
        assert_eq!(
            judgement.punishment().unwrap(),
            "It is punished like this: North plays hole 3 then 1, South 2 then 6."
        );
    }
}
