//! The openings that a contest's games start from.
//!
//! A *ballot* is a short opening that is fair to both sides. Playing from ballots makes the games differ.

use plyboard::History;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::app::Usage;
use crate::rules::Playable;
use crate::rules::ballots::Ballots;

/// The ballots of the game, shuffled by `seed` so that a short contest plays a fair sample of them.
/// If flags have changed the `start`, it is the only opening.
pub fn shuffled_ballots<G: Playable>(
    start: &History<G>,
    seed: u64,
) -> Result<Vec<History<G>>, Usage> {
    let is_usual_start = *start == History::new(start.position().fresh());
    if !is_usual_start {
        return Ok(vec![start.clone()]);
    }
    let mut ballots = Ballots::of(start.position())
        .and_then(Ballots::all)
        .map_err(|why| Usage(format!("there are no ballots to play from: {why}")))?;
    ballots.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    Ok(ballots)
}
