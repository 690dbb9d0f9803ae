//! How hard a puzzle is for a person.

use plyboard::{Engine, History, Limit};

use super::only_win::PROOF_NODES;
use super::problem::Problem;
use crate::game::rating::Rating;
use crate::rules::Playable;

/// The most plies that a person is taken to look ahead.
const DEEPEST: u8 = 12;

/// The rating that every puzzle starts from.
const BASE_POINTS: i32 = 450;
/// The points for each ply that a search needs to find the first move.
const POINTS_PER_PLY: i32 = 90;
/// The points for each doubling of the legal moves beyond two.
const POINTS_PER_DOUBLING: f64 = 120.0;
/// The points for a first move that looks like a blunder.
const SURPRISE_POINTS: i32 = 100;
/// The points for each later move that the player has to find, and how many of those count.
const POINTS_PER_LATER_MOVE: i32 = 50;
const MOST_LATER_MOVES: i32 = 5;

/// Whether `mv` captures nothing in `position`, and lets the opponent capture something.
pub fn is_sacrifice<G: Playable>(position: &G, mv: G::Move) -> bool {
    let next = position.play(mv);
    position.effects(mv).captured == 0 && next.turn() != position.turn() && next.can_capture()
}

/// Rates how hard `problem` is, if it has a solution. The formula is a guess at what people find
/// hard, and has not been fitted to their results.
pub fn rating<G: Playable>(problem: &Problem<G>) -> Option<Rating> {
    let start = problem.start();
    let best = *problem.solution.moves().first()?;
    let mut points = BASE_POINTS + POINTS_PER_PLY * i32::from(depth_needed(start, best));

    let doublings = (start.legal_moves().len() as f64 / 2.0).log2();
    points += (POINTS_PER_DOUBLING * doublings) as i32;

    let declines_capture = start.can_capture() && start.effects(best).captured == 0;
    if declines_capture || is_sacrifice(start, best) {
        points += SURPRISE_POINTS;
    }

    let later_moves = problem.moves_made(&problem.solution) as i32 - 1;
    points += POINTS_PER_LATER_MOVE * later_moves.min(MOST_LATER_MOVES);
    Some(Rating(points))
}

/// The depth from which on a search of `position` clearly prefers `best` to every other move.
///
/// The engine deepens a ply at a time and reports each round, so one search tries every depth:
/// O(b^(d/2)) time at best for b moves and depth d, in the space of the engine's table.
fn depth_needed<G: Playable>(position: &G, best: G::Move) -> u8 {
    let game = History::new(*position);
    let limit = Limit::default().with_nodes(PROOF_NODES / 4);
    let mut deepest_miss = 0;
    Engine::default().with_max_depth(DEEPEST).search_lines(&game, 2, &limit, |round| {
        let [first, second] = round.lines() else { return };
        let gap = (first.score().points() - second.score().points()).abs();
        let is_clear = 4 * gap >= G::CLEAR_LEAD;
        if first.moves()[0] != best || !is_clear {
            deepest_miss = round.depth();
        }
    });
    deepest_miss + 1
}
