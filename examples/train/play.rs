//! Labelled positions from the engine's games against itself.

use plyboard::{
    BoardSize, Checkers, CheckersMove, CheckersRules, Engine, Game, History, Limit, Outcome, Piece,
    Score, Side, Tables,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::sample::{Sample, chance};
use crate::shape::POINTS;

/// How much of a label comes from the label of the next position, and not from its own search.
/// This is Richard Sutton's TD(lambda): later searches see further, and vary less than the result.
const LAMBDA: f32 = 0.88;
/// How often a move is random, in the opening and after it, so that the net also meets the positions
/// that follow mistakes.
const RANDOM_MOVES: [f64; 2] = [0.8, 0.06];
/// A random move that leaves a lead of more than this is mostly taken back, as close games teach more.
const BLUNDER: i32 = 100;
/// A game soon stops at a lead of this many points, and at once after this many plies of shuffling kings.
const DECISIVE: i32 = 300;
const SHUFFLING: usize = 12;

/// A searched position of a game.
struct Step {
    position: Checkers,
    /// The first side's chance by the search.
    searched: f32,
    /// Whether the game went on by the best move.
    is_followed: bool,
}

/// The plies since the last capture or move by a man.
fn quiet_plies(game: &History<Checkers>) -> usize {
    let played = game.positions().iter().zip(game.moves()).rev();
    played
        .take_while(|(at, mv)| {
            mv.jumps() == 0 && matches!(at.piece_at(mv.from()), Some(Piece::King(_)))
        })
        .count()
}

/// The first side's chance at this `score`. A long win counts for less, which shows the net the way on.
fn share(score: Score) -> f32 {
    let sign = score.points().signum();
    let plies = score.forced_win().map(|(_, plies)| plies as i32);
    let points = plies.map_or(score.points(), |plies| sign * (420 - 3 * plies).max(180));
    chance(points as f32 / POINTS)
}

/// The score and the best move of `game`, which goes on.
fn search(engine: &mut Engine<Checkers>, game: &History<Checkers>) -> (Score, CheckersMove) {
    let found = engine.search(game, &Limit::default(), |_| {});
    (found.score(), found.best_move().expect("the game goes on"))
}

/// The positions of one game.
pub fn game(engine: &mut Engine<Checkers>, tables: &Tables, seed: u64) -> Vec<Sample> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = History::new(Checkers::new(CheckersRules::new(BoardSize::Eight)));
    let opening = dice.random_range(4..=12);
    // The length of the game before its last move, if that was random, and the best move there.
    let (mut line, mut detour): (Vec<Step>, _) = (Vec::new(), None);
    let mut samples = Vec::new();
    engine.clear();
    while game.outcome().is_none() && quiet_plies(&game) < SHUFFLING {
        let (position, moves) = (*game.position(), game.position().legal_moves());
        let mut mv = *moves.choose(&mut dice).expect("the game goes on");
        if moves.len() > 1 && game.moves().len() >= 3 {
            let (score, best) = search(engine, &game);
            let (lead, searched) = (score.points().abs(), share(score));
            if let Some((length, better)) = detour.take()
                && lead > BLUNDER
                && dice.random_bool(0.95)
            {
                samples.extend(Sample::of(&position, searched, searched));
                while game.moves().len() > length {
                    game.pop();
                }
                game.push(better).expect("a legal move");
                line.last_mut().expect("the detour began at a step").is_followed = true;
                continue;
            }
            let is_random =
                dice.random_bool(RANDOM_MOVES[usize::from(game.moves().len() >= opening)]);
            mv = if is_random { mv } else { best };
            detour = (mv != best).then_some((game.moves().len(), best));
            line.push(Step { position, searched, is_followed: mv == best });
            // A little of a settled game is a source of endings, but long endings would swamp the rest.
            let is_settled = lead > DECISIVE || tables.value(&position).is_some();
            let pieces: u32 = Side::BOTH.map(|side| position.piece_count(side)).iter().sum();
            if pieces <= 12 && dice.random_bool(0.025) || is_settled && dice.random_bool(0.2) {
                break;
            }
        }
        game.push(mv).expect("a legal move");
    }
    let mut later = match (game.outcome(), line.last()) {
        (Some(Outcome::Win(winner)), _) => Some(chance(7.0 * winner.sign() as f32)),
        // Shuffling with a small lead is a draw. With a large one it may only be a shallow search.
        (outcome, Some(last)) if outcome.is_some() || quiet_plies(&game) >= SHUFFLING => {
            Some(if (0.2..0.8).contains(&last.searched) { 0.5 } else { 0.05 + 0.9 * last.searched })
        }
        _ => None,
    };
    for Step { position, searched, is_followed } in line.into_iter().rev() {
        let next = later.filter(|_| is_followed && tables.value(&position).is_none());
        let label = next.map_or(searched, |next| LAMBDA * next + (1.0 - LAMBDA) * searched);
        later = Some(label);
        samples.extend(Sample::of(&position, searched, label));
    }
    samples
}
