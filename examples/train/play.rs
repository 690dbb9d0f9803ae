//! Labelled positions from the engine's games against itself.

use plyboard::{
    BoardSize, Checkers, CheckersRules, Engine, Game, History, Limit, Outcome, Piece, Tables,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::model::{Sample, chance};
use crate::shape::POINTS;

/// How much of a label comes from the label of the next position, and not from its own search.
/// This is Richard Sutton's TD(lambda): later searches see further, and vary less than the result.
const LAMBDA: f32 = 0.75;
/// How often a move is random, so that the net also meets the positions that follow mistakes.
const RANDOM_MOVES: f64 = 0.02;
/// A game stops at a lead of this many points, or after this many plies of shuffling kings.
const DECISIVE: i32 = 420;
const SHUFFLING: usize = 16;

/// The plies since the last capture or move by a man.
fn quiet_plies(game: &History<Checkers>) -> usize {
    let played = game.positions().iter().zip(game.moves()).rev();
    played
        .take_while(|(at, mv)| {
            mv.jumps() == 0 && matches!(at.piece_at(mv.from()), Some(Piece::King(_)))
        })
        .count()
}

/// The positions of one game.
pub fn game(engine: &mut Engine<Checkers>, tables: &Tables, seed: u64) -> Vec<Sample> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = History::new(Checkers::new(CheckersRules::new(BoardSize::Eight)));
    let opening = dice.random_range(3..=9);
    // Each position, the first side's chance there, and whether the move from it was the best.
    let mut line = Vec::new();
    engine.clear();
    while game.outcome().is_none() && quiet_plies(&game) < SHUFFLING {
        let (position, moves) = (*game.position(), game.position().legal_moves());
        let mut mv = *moves.choose(&mut dice).expect("the game goes on");
        if game.moves().len() >= opening && moves.len() > 1 {
            let found = engine.search(&game, &Limit::default(), |_| {});
            let (points, is_best) = (found.score().points(), !dice.random_bool(RANDOM_MOVES));
            line.push((position, chance(points as f32 / POINTS), is_best));
            // Once a result is known, the rest of the game is a source of endings.
            let is_known = points.abs() > DECISIVE || tables.value(&position).is_some();
            if is_known && dice.random_bool(0.3) {
                break;
            }
            if is_best {
                mv = found.best_move().expect("the game goes on");
            }
        }
        game.push(mv).expect("a legal move");
    }
    let mut later = match game.outcome() {
        Some(Outcome::Win(winner)) => Some(chance(99.0 * winner.sign() as f32)),
        // Shuffling with a small lead is a draw. With a large one it may only be a shallow search.
        _ if quiet_plies(&game) >= SHUFFLING => line
            .last()
            .map(|&(_, last, _)| if (0.2..0.8).contains(&last) { 0.5 } else { 0.05 + 0.9 * last }),
        _ => None,
    };
    let label = |(position, searched, is_best): (Checkers, f32, bool)| {
        let blended = match later {
            Some(later) if is_best => LAMBDA * later + (1.0 - LAMBDA) * searched,
            _ => searched,
        };
        later = Some(blended);
        // The search plays out a capture before it asks the net.
        (!position.must_capture())
            .then(|| Sample::new(&position, 0.5 + position.turn().sign() as f32 * (blended - 0.5)))
    };
    line.into_iter().rev().filter_map(label).collect()
}
