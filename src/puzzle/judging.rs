//! Judging a move in a puzzle, and saying what the solution is.

use plyboard::{History, Limit};

use super::problem::{Kind, Problem};
use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::rules::Playable;

/// The verdict on a move in a puzzle.
pub enum Finding {
    /// The move is proved to keep the puzzle's goal within reach.
    Proved,
    /// Nothing was found against the move.
    Accepted,
    /// The move falls short. The words say how, and follow the move's name in a sentence.
    Wrong(String),
}

/// Has the analyst judge the legal move `mv` at the end of `game`, which is a try at `problem`.
pub fn judge<G: Playable>(
    problem: &Problem<G>,
    game: &History<G>,
    mv: G::Move,
    endings: &Endings,
) -> Finding {
    let mut analyst = Analyst::new(endings, game, &Limit::default());
    let proof = problem.goal.and_then(|goal| analyst.meets(game, mv, goal));
    let is_first_move_of_shot = problem.kind == Some(Kind::Shots) && game.moves().is_empty();
    let repeats_mistake = problem.mistake == Some(mv) && game.moves().is_empty();
    let is_authors_move = problem.is_authors_line(&[game.moves(), &[mv]].concat());
    let fault = match proof {
        Some(Ok(())) => return Finding::Proved,
        // The move may be the file's own solution, so the player is told that this is certain.
        Some(Err(result)) if problem.is_from_file() => format!("is proved wrong: it {result}"),
        Some(Err(result)) => format!("is wrong: it {result}"),
        // An author may have seen further than the search, so only a proof can fault their move.
        None if is_authors_move => return Finding::Accepted,
        None if is_first_move_of_shot => "wins no material".into(),
        None => match analyst.refute(game, mv) {
            Some(fault) => fault,
            // Near the margin, this search may pass a move that the review faulted.
            None if repeats_mistake => {
                return Finding::Wrong("is the move that you played in the game".into());
            }
            None => return Finding::Accepted,
        },
    };
    let replies = game.position().write_moves(&analyst.replies(game, mv));
    if replies.is_empty() {
        Finding::Wrong(fault)
    } else {
        Finding::Wrong(format!("{fault}, after {replies}"))
    }
}

/// The moves to show as the solution of `problem`.
pub fn solution_moves<G: Playable>(problem: &Problem<G>, endings: &Endings) -> Vec<G::Move> {
    // The solution that comes with a mistake is one move, which says too little.
    if problem.solution.moves().is_empty() || problem.kind == Some(Kind::Mistakes) {
        best_line(&History::new(*problem.start()), endings)
    } else {
        problem.solution.moves().to_vec()
    }
}

/// The best play that the analyst can find at the end of `game`.
pub fn best_line<G: Playable>(game: &History<G>, endings: &Endings) -> Vec<G::Move> {
    let mut analyst = Analyst::new(endings, game, &Limit::default());
    match analyst.advise(game).first() {
        Some(&best) => analyst.line(game, best),
        None => Vec::new(),
    }
}
