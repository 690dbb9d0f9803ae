//! Finding where a lost game turned, when that was not at a clear mistake.
//!
//! A game can be lost by a slow slide of small errors, or *slips*. The review calls the worst one
//! the game's turning point, and marks it as a doubt even if it is too small to be a step down.

use plyboard::Side;

use super::reviewed_move::ReviewedMove;
use crate::analysis::value::{Value, winner};
use crate::rules::Playable;

/// The index of the `loser`'s move to mark as a doubt, if there is one.
///
/// It is the worst slip of the final slide. If the loser made neither such a slip nor any mistake,
/// it is the move that gave up most. Only one move is wanted, so a scan finds it without a sort:
/// O(p^2) time, since each move looks back for a proof, and O(p) space for p plies.
pub fn doubtful_move<G: Playable>(moves: &[ReviewedMove<G>], loser: Side) -> Option<usize> {
    let blamable: Vec<usize> =
        (0..moves.len()).filter(|&index| can_be_blamed(moves, index, loser)).collect();
    let slips = slips_of_final_slide(moves, &blamable);
    let has_mistake = blamable.iter().any(|&index| moves[index].is_mistake());
    let candidates = if slips.is_empty() && !has_mistake { blamable } else { slips };
    candidates
        .into_iter()
        .max_by_key(|&index| (moves[index].chance_lost(), moves[index].points_lost()))
}

/// Whether the game could have turned at the move at `index`. It has to be the `loser`'s, have had
/// an alternative, not be proved sound, and come before the game was lost.
fn can_be_blamed<G: Playable>(moves: &[ReviewedMove<G>], index: usize, loser: Side) -> bool {
    let reviewed = &moves[index];
    let is_proved_sound = reviewed.played_value().is_exact() && !reviewed.is_mistake();
    reviewed.mover() == loser
        && reviewed.alternative.is_some()
        && !is_proved_sound
        && !was_already_lost(reviewed)
        && !is_still_lost(moves, index, loser)
}

/// Whether the `loser` was proved lost before their move at `index`, and has been behind ever since.
///
/// Only the latest proof counts, so it scans backward: O(p) time and O(1) space for p plies.
fn is_still_lost<G: Playable>(moves: &[ReviewedMove<G>], index: usize, loser: Side) -> bool {
    for (earlier, reviewed) in moves[..=index].iter().enumerate().rev() {
        if earlier < index
            && let Value::Exact(exact) = reviewed.played_value()
        {
            return winner(exact, reviewed.mover()) == Some(loser.other());
        }
        if reviewed.mover() == loser && !reviewed.best_value().is_behind::<G>() {
            return false;
        }
    }
    false
}

/// Whether even the best move would have left the player of the `reviewed` move far behind.
fn was_already_lost<G: Playable>(reviewed: &ReviewedMove<G>) -> bool {
    let best = reviewed.best_value();
    best.points::<G>() < 0 && best.is_one_sided::<G>()
}

/// The indices of the slips in the loser's final slide, among its `blamable` moves. The slide
/// starts where the loser last had a move that was not behind, or else at the start of the game.
/// It ends before the next mistake.
///
/// One scan backward finds its start, and one forward its slips: O(p) time and space for p plies.
fn slips_of_final_slide<G: Playable>(moves: &[ReviewedMove<G>], blamable: &[usize]) -> Vec<usize> {
    let last_level =
        blamable.iter().rposition(|&index| !moves[index].best_value().is_behind::<G>());
    let mut slips = Vec::new();
    for &index in &blamable[last_level.unwrap_or(0)..] {
        if moves[index].is_mistake() {
            break;
        }
        if is_slip(&moves[index]) {
            slips.push(index);
        }
    }
    slips
}

/// Whether the `reviewed` move cost a quarter of the game's `CLEAR_LEAD` and left its player behind. The first
/// search is too short to be trusted with that, so the move must have had a second.
fn is_slip<G: Playable>(reviewed: &ReviewedMove<G>) -> bool {
    reviewed.searches > 1
        && reviewed.played_value().is_behind::<G>()
        && reviewed.points_lost() >= G::CLEAR_LEAD / 4
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The doubt in a game that the first side lost, given the points of each move and its alternative.
    fn doubted<const N: usize>(points: [(i32, i32); N]) -> Option<usize> {
        doubtful_move(&points.map(ReviewedMove::example), Side::First)
    }

    #[test]
    fn a_move_that_cost_next_to_nothing_is_not_doubted_beside_a_mistake() {
        assert_eq!(doubted([(-30, -26), (-150, -30)]), None);
        assert_eq!(doubted([(-30, 10), (-150, -30)]), Some(0));
    }

    #[test]
    fn a_slow_slide_turns_at_its_worst_step_and_not_in_the_level_opening() {
        assert_eq!(doubted([(-13, 2), (-29, -25), (-39, -29), (-118, -63), (-198, -118)]), Some(3));
    }

    #[test]
    fn a_game_that_was_lost_from_the_start_does_not_turn() {
        assert_eq!(doubted([(-170, -137), (-900, -187)]), None);
        assert_eq!(doubted([(-167, -313)]), None);
    }

    #[test]
    fn a_lost_game_can_turn_once_the_winner_has_let_it_slip() {
        assert_eq!(doubted([(-900, -120), (-40, -10), (-900, -150)]), Some(1));
    }

    #[test]
    fn a_game_that_is_proved_lost_turns_only_if_the_loser_recovers() {
        let doubted_after = |margin, points| {
            let mut moves = [(0, 0), points].map(ReviewedMove::example);
            moves[0].set_played_value(Value::Exact(plyboard::Exact::by_margin(margin)));
            moves[0].alternative = Some(moves[0].played);
            doubtful_move(&moves, Side::First)
        };
        assert_eq!(doubted_after(0, (-70, -40)), Some(1));
        assert_eq!(doubted_after(-2, (-70, -40)), None);
        assert_eq!(doubted_after(-2, (-60, 0)), Some(1));
    }

    #[test]
    fn a_game_that_started_only_a_little_behind_can_turn() {
        assert_eq!(doubted([(-55, -50), (-110, -55)]), Some(1));
    }

    #[test]
    fn a_slip_that_was_made_good_is_no_turning_point() {
        assert_eq!(doubted([(-60, 0), (0, 0), (-40, -10)]), Some(2));
        assert_eq!(doubted([(-35, 35), (0, 0), (-140, -20)]), None);
    }

    #[test]
    fn a_first_search_is_no_ground_for_a_doubt_beside_a_mistake() {
        let mut moves = [(-45, -27), (-150, -45)].map(ReviewedMove::example);
        assert_eq!(doubtful_move(&moves, Side::First), Some(0));
        moves[0].searches = 1;
        assert_eq!(doubtful_move(&moves, Side::First), None);
    }
}
