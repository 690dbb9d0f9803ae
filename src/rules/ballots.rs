//! The three-move openings of 8x8 checkers, which keep strong players from repeating one game.

use plyboard::{BoardSize, History};

use super::Playable;
use super::options::GameKind;

/// The 156 openings that the American Checker Federation allows, one to a line.
const BALLOTS: &str = include_str!("ballots.txt");

/// The plies of a ballot.
pub const PLIES: usize = 3;

/// Each opening played from `start`, or `None` unless that is the usual start of 8x8 checkers.
pub fn ballots<G: Playable>(start: &G) -> Option<Vec<History<G>>> {
    if start.kind() != GameKind::Checkers(BoardSize::Eight) || *start != start.fresh() {
        return None;
    }
    let played = |line: &str| {
        line.split_whitespace().try_fold(History::new(*start), |mut game, text| {
            game.push(game.position().parse_move(text).ok()?).ok()?;
            Some(game)
        })
    };
    BALLOTS.lines().map(played).collect()
}
