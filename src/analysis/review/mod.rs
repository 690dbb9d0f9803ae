//! The review of a whole game, which finds its mistakes. It has four steps:
//!
//! 1. The solver proves what it can, from the last move backward.
//! 2. The engine estimates the other moves (`estimate.rs`).
//! 3. If the game was lost, its turning point is found (`turning_point.rs`), and each other step down.
//! 4. Each mistake gets two lines of play: the better one, and the one that punishes it.

mod estimate;
mod reviewed_move;
mod turning_point;

use plyboard::{History, Limit, Outcome};

use super::analyst::{Analyst, LINE_PLIES, Valued};
use super::book::is_proved_by_book;
use super::endings::{self, Endings};
use super::judgement::{Doubt, Judgement};
use crate::rules::Playable;
use estimate::estimate_unproved;
use reviewed_move::ReviewedMove;
use turning_point::doubtful_move;

/// Judges the moves of `game` in order, from the ply `first` on. There are no judgements if `limit`
/// is stopped. If the `result` on record is a win, some of the loser's moves may be marked as doubts.
pub fn review<G: Playable>(
    endings: &Endings,
    game: &History<G>,
    first: usize,
    result: Option<Outcome>,
    limit: &Limit,
) -> Vec<Judgement<G>> {
    let mut analyst = Analyst::new(endings, game, limit);
    let mut moves = prove_backward(&mut analyst, game.clone(), first);
    let loser = match result {
        Some(Outcome::Win(winner)) if first == 0 => Some(winner.other()),
        _ => None,
    };
    estimate_unproved(&mut moves, loser, endings, limit);

    let turning_point = loser.and_then(|loser| doubtful_move(&moves, loser));
    let mut judgements = Vec::new();
    for (index, reviewed) in moves.iter().enumerate() {
        let is_losers = loser == Some(reviewed.mover());
        let doubt = if turning_point == Some(index) {
            Some(Doubt::TurningPoint)
        } else if is_losers && reviewed.is_step_down() && !reviewed.is_mistake() {
            Some(Doubt::StepDown)
        } else {
            None
        };
        judgements.push(judge(reviewed, first + index, doubt));
    }
    add_lines(&mut judgements, &moves, &mut analyst);
    if limit.is_over() { Vec::new() } else { judgements }
}

/// The moves of `game` from the ply `first` on, with exact values wherever the solver can give them.
///
/// It works from the last move backward, so that the solver can reuse the endings that it has
/// proved. For p plies it takes O(p) proofs, and O(p^2) space for the game before each move.
fn prove_backward<G: Playable>(
    analyst: &mut Analyst<G>,
    mut game: History<G>,
    first: usize,
) -> Vec<ReviewedMove<G>> {
    // Earlier positions are harder as a rule, so the solver is not asked again once it has failed.
    // But with endgame tables, a hard position can follow an easy one, so there it gets more tries.
    let has_tables = endings::board(game.position()).is_some();
    let most_failures = if has_tables { 6 } else { 1 };

    let mut moves = Vec::new();
    let mut failures_in_a_row = 0;
    while game.moves().len() > first
        && let Some(mv) = game.pop()
    {
        let before = still_in_play(&game);
        let is_worth_trying =
            failures_in_a_row < most_failures || is_proved_by_book(before.position(), mv);
        if is_worth_trying && let Some(proof) = analyst.prove_move(&before, mv) {
            failures_in_a_row = 0;
            moves.push(ReviewedMove::proved(before, proof));
        } else {
            failures_in_a_row += 1;
            moves.push(ReviewedMove::unsearched(before, mv));
        }
    }
    moves.reverse();
    moves
}

/// A copy of `game` in which a move can be judged. A record may play on past a draw that nobody
/// claimed, and then the copy starts afresh from the position.
fn still_in_play<G: Playable>(game: &History<G>) -> History<G> {
    if game.outcome().is_some() { History::new(game.position().restarted()) } else { game.clone() }
}

/// The judgement of the `reviewed` move at `ply`, as yet without its lines of play.
fn judge<G: Playable>(
    reviewed: &ReviewedMove<G>,
    ply: usize,
    doubt: Option<Doubt>,
) -> Judgement<G> {
    let best = match reviewed.alternative {
        // A doubt always offers another move to try, even one that is estimated no higher.
        Some(alternative) if doubt.is_some() => alternative,
        _ => reviewed.best(),
    };
    Judgement {
        ply,
        position: *reviewed.game.position(),
        played: reviewed.played,
        best,
        doubt,
        better: Vec::new(),
        punished: Vec::new(),
    }
}

/// Gives each mistake and doubt among `judgements` its better line, and the line that punishes it.
fn add_lines<G: Playable>(
    judgements: &mut [Judgement<G>],
    moves: &[ReviewedMove<G>],
    analyst: &mut Analyst<G>,
) {
    let named: Vec<usize> =
        (0..moves.len()).filter(|&index| judgements[index].is_named()).collect();

    // Ask for all the lines at once, two for each move, so that they are searched in parallel.
    let mut firsts = Vec::new();
    for &index in &named {
        let (source_index, source_move) = source_of_value(moves, index);
        firsts.push((&moves[index].game, judgements[index].best));
        firsts.push((&moves[source_index].game, source_move));
    }
    let lines = analyst.lines(&firsts);

    for (&index, pair) in named.iter().zip(lines.chunks(2)) {
        // The game's own moves start the punishment, since a search might not find them.
        let (source_index, _) = source_of_value(moves, index);
        let mut punished: Vec<G::Move> =
            moves[index..source_index].iter().map(ReviewedMove::played_move).collect();
        punished.extend(&pair[1]);
        punished.truncate(LINE_PLIES);
        judgements[index].better = pair[0].clone();
        judgements[index].punished = punished;
    }
}

/// Where the value of the move at `index` was backed up from: an index into `moves`, and the move
/// there that has the value. That is the first move that is proved, or that is better than the one played.
///
/// It scans along the game, but no further than a line is shown: O(1) time and space.
fn source_of_value<G: Playable>(moves: &[ReviewedMove<G>], index: usize) -> (usize, Valued<G>) {
    let end = moves.len().min(index + LINE_PLIES);
    let mut source_index = index;
    let mut source_move = moves[index].played;
    while source_index + 1 < end {
        let (mv, value) = source_move;
        if value.is_exact() || mv != moves[source_index].played_move() {
            break;
        }
        source_index += 1;
        source_move = moves[source_index].best();
    }
    (source_index, source_move)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_man_that_is_dropped_in_a_slide_is_a_step_down() {
        let is_step_down = |points| ReviewedMove::example(points).is_step_down();
        assert!(is_step_down((-75, -35)));
        // The cap on leads keeps these two from being mistakes.
        assert!(is_step_down((-180, -80)) && is_step_down((-250, -150)));
        assert!(!ReviewedMove::example((-180, -80)).is_mistake());
        for no_step in [(-60, -35), (-200, -150), (-400, -250), (10, 60)] {
            assert!(!is_step_down(no_step), "{no_step:?}");
        }
    }

    #[test]
    fn a_punishment_follows_the_game_until_another_move_was_better() {
        let moves = [(-150, 0), (150, 40), (-200, -150), (200, 0)].map(ReviewedMove::example);
        assert_eq!(source_of_value(&moves, 0), (2, moves[2].alternative.unwrap()));
        assert_eq!(source_of_value(&moves, 2), (3, moves[3].played));
    }
}
