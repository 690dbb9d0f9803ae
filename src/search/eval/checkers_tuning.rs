//! What the engine and the ladder of strengths know about checkers.

use std::sync::Arc;

use crate::core::{BoardSize, Checkers, CheckersMove, Game, mix};
use crate::search::book;
use crate::search::engine::net::network::BUILT_IN;
use crate::search::tuning::{Ladder, Slips, TrainedNet, Tuning, ladder};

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
    /// docs/measurements.md. On 4x4 a rung searches only with a caller's evaluation, which needs no
    /// error.
    fn ladder(&self, position: &Checkers) -> Ladder {
        match position.rules().size() {
            BoardSize::Four => ladder([10, 17, 22, 26, 30, 42, 56, 70, 90, 200], [0; 10]),
            BoardSize::Six => ladder(
                [10, 13, 20, 27, 36, 48, 63, 80, 108, 200],
                [49, 10, 10, 10, 10, 10, 10, 4, 4, 0],
            ),
            BoardSize::Eight => {
                ladder([10, 16, 21, 10, 19, 28, 41, 59, 86, 132], [45, 22, 15, 0, 0, 0, 0, 0, 0, 0])
            }
        }
    }

    /// How often each rung slips on 4x4, which is solved at once. Matches spaced the rungs.
    fn slips(&self, position: &Checkers) -> Option<[Slips; 10]> {
        if position.rules().size() != BoardSize::Four {
            return None;
        }
        let percent_of_moves = [100, 96, 88, 77, 63, 48, 34, 21, 10, 0];
        let percent_blind = [100, 90, 70, 45, 20, 0, 0, 0, 0, 0];
        // In giveaway no count of pieces makes a move look safe, so a rung has to look ahead instead.
        let plies_seen =
            if position.rules().is_giveaway() { [2, 2, 2, 2, 4, 4, 4, 4, 4, 4] } else { [0; 10] };
        Some(std::array::from_fn(|index| Slips {
            plies_seen: plies_seen[index],
            percent_of_moves: percent_of_moves[index],
            percent_blind: percent_blind[index],
        }))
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
        let most_quiet = position.rules().no_progress_plies();
        let until_stalled = most_quiet.saturating_sub(position.quiet_plies()).min(FAR_OFF);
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
        can_jump && position.rules().forces_captures()
    }

    /// How many pieces `mv` wins in `position`. In giveaway a capture wins nothing.
    fn pieces_won(&self, position: &Checkers, mv: CheckersMove) -> i32 {
        if position.rules().is_giveaway() { 0 } else { mv.jumps() as i32 }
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

    /// How far a step can be expected to move the score: three tenths of a man. In giveaway there is no
    /// telling, as one step can force a long run of captures.
    #[inline]
    fn quiet_swing(&self, position: &Checkers) -> Option<i32> {
        if position.rules().is_giveaway() { None } else { Some(30) }
    }

    /// Whether the game is 8x8 under its usual rules, which is all that the net was trained on.
    fn suits_net(&self, position: &Checkers) -> bool {
        position.rules().size() == BoardSize::Eight && position.rules().are_usual()
    }

    /// The opening book, which is for the same rules as the net, and knows of no move limit.
    fn book(&self, position: &Checkers) -> Option<&'static [u8]> {
        if self.suits_net(position) && position.plies_left().is_none() {
            Some(book::CHECKERS)
        } else {
            None
        }
    }

    /// The net whose weights are built into the program.
    fn net(&self) -> Option<Arc<dyn TrainedNet<Checkers>>> {
        Some(BUILT_IN.clone()?)
    }
}
