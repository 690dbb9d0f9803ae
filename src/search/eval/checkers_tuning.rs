//! What the engine and the ladder of strengths know about checkers.

use std::sync::Arc;

use crate::core::{BoardSize, Captures, Checkers, CheckersMove, Game, NO_PROGRESS_PLIES, mix};
use crate::search::engine::net::network::BUILT_IN;
use crate::search::tuning::{Ladder, TrainedNet, Tuning, ladder};

/// The tuning of the searches for checkers.
pub struct CheckersTuning;

impl Tuning<Checkers> for CheckersTuning {
    /// The most noise on a leaf: four points, so that two leaves differ by far less than a king is
    /// worth over a man.
    #[inline]
    fn most_noise(&self) -> i32 {
        4
    }

    /// The ladder for the position's size of board. Matches spaced the rungs; see
    /// docs/measurements.md.
    fn ladder(&self, position: &Checkers) -> Ladder {
        match position.rules().size() {
            BoardSize::Four => ladder(
                [10, 17, 22, 26, 30, 42, 56, 70, 90, 200],
                [45, 10, 10, 10, 10, 10, 10, 10, 4, 0],
            ),
            BoardSize::Six => ladder(
                [10, 13, 20, 27, 36, 48, 63, 80, 108, 200],
                [49, 10, 10, 10, 10, 10, 10, 4, 4, 0],
            ),
            BoardSize::Eight => {
                ladder([10, 16, 21, 10, 19, 28, 41, 59, 86, 132], [45, 22, 15, 0, 0, 0, 0, 0, 0, 0])
            }
        }
    }

    /// Whether the top rung plays by the solver. It does on 4x4, which is solved at once.
    fn has_perfect_top_rung(&self, position: &Checkers) -> bool {
        position.rules().size() == BoardSize::Four
    }

    /// The number that stands for `mv` in the engine's tables, made of its two ends. Every other
    /// square is played on, so each end is one of 32.
    #[inline]
    fn slot(&self, _position: &Checkers, mv: CheckersMove) -> usize {
        let from = usize::from(mv.from().0 / 2);
        let to = usize::from(mv.to().0 / 2);
        32 * from + to
    }

    /// The position's key, mixed with the plies left before a draw by count wherever a search could
    /// reach that draw.
    #[inline]
    fn table_key(&self, position: &Checkers) -> u64 {
        const FAR_OFF: usize = 30;
        let until_stalled = NO_PROGRESS_PLIES.saturating_sub(position.quiet_plies()).min(FAR_OFF);
        let until_limit = position.plies_left();
        if until_limit.is_none() && until_stalled == FAR_OFF {
            return position.key();
        }
        let counts = (u64::from(until_limit.unwrap_or(0)) << 8) | until_stalled as u64;
        mix(position.key(), counts)
    }

    /// Appends the mover's jumps, and says whether the rules make it choose one.
    #[inline]
    fn add_captures(&self, position: &Checkers, moves: &mut Vec<CheckersMove>) -> bool {
        let can_jump = position.add_jumps(moves);
        can_jump && position.rules().captures() == Captures::Forced
    }

    /// Whether the side to move has a jump.
    #[inline]
    fn can_capture(&self, position: &Checkers) -> bool {
        position.can_jump()
    }

    /// Whether the other side would have a jump if it were to move.
    #[inline]
    fn is_threatened(&self, position: &Checkers) -> bool {
        position.is_threatened()
    }

    /// How far a step can be expected to move the score: three tenths of a man.
    #[inline]
    fn quiet_swing(&self) -> Option<i32> {
        Some(30)
    }

    /// Whether the game is 8x8 with forced captures, which is all that the net was trained on.
    fn suits_net(&self, position: &Checkers) -> bool {
        position.rules().size() == BoardSize::Eight && position.rules().are_usual()
    }

    /// The net whose weights are built into the program.
    fn net(&self) -> Option<Arc<dyn TrainedNet<Checkers>>> {
        Some(BUILT_IN.clone()?)
    }
}
