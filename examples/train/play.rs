//! Labelled positions from the engine's games against itself.
//!
//! A *result* here is for the first side, from 0 for a sure loss to 1 for a sure win.

use plyboard::{
    BoardSize, Checkers, CheckersMove, CheckersRules, Engine, Game, History, Limit, Outcome, Piece,
    Score, Side, Tables,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::sample::{Sample, expected_result};
use crate::shape::POINTS_PER_OUTPUT;

/// How much of a position's result comes from that of the next position, and not from its own
/// search. This is Richard Sutton's TD(lambda): later searches see further, and vary less than the
/// game's outcome.
const LAMBDA: f32 = 0.88;

/// The first plies of a game are always random, and are not searched.
const UNSEARCHED_PLIES: usize = 3;
/// The shortest and the longest opening, in plies.
const SHORTEST_OPENING: usize = 4;
const LONGEST_OPENING: usize = 12;
/// The chance that a move in the opening is random, so that the games differ.
const RANDOM_IN_OPENING: f64 = 0.8;
/// The chance that a later move is random, so that the net also meets the positions that follow
/// mistakes.
const RANDOM_LATER: f64 = 0.06;
/// A random move that leaves either side more than this many points ahead is a blunder.
const BLUNDER_POINTS: i32 = 100;
/// The chance that a blunder is taken back, since close games teach more.
const TAKE_BACK_CHANCE: f64 = 0.95;

/// A game is settled once either side is more than this many points ahead, or it is in the endgame
/// tables.
const DECISIVE_POINTS: i32 = 300;
/// The chance that a settled game stops at each move.
const STOP_WHEN_SETTLED: f64 = 0.2;
/// A game is in its ending with at most this many pieces.
const ENDING_PIECES: u32 = 12;
/// The chance that any ending stops at each move.
const STOP_IN_ENDING: f64 = 0.025;
/// A game stops once the kings have only shuffled about for this many plies.
const SHUFFLING_PLIES: usize = 12;

/// A forced win counts as a lead of this many points, less some for each ply, down to a least
/// number.
const WIN_POINTS: i32 = 420;
const POINTS_PER_PLY: i32 = 3;
const SLOW_WIN_POINTS: i32 = 180;

/// A position of the game that the engine searched.
struct SearchedPosition {
    position: Checkers,
    /// The result that the search expects.
    result: f32,
    /// Whether the game went on by the engine's best move.
    is_best_played: bool,
}

/// A random move that has just been played in place of the best.
struct Detour {
    /// The length of the game before that move.
    plies_before: usize,
    best_move: CheckersMove,
}

/// One game of the engine against itself, in progress.
struct SelfPlay<'a> {
    engine: &'a mut Engine<Checkers>,
    tables: &'a Tables,
    rng: Xoshiro256PlusPlus,
    game: History<Checkers>,
    opening_plies: usize,
    searched: Vec<SearchedPosition>,
    detour: Option<Detour>,
    samples: Vec<Sample>,
}

/// Plays the game that has this `seed`, and returns its labelled positions.
pub fn game(engine: &mut Engine<Checkers>, tables: &Tables, seed: u64) -> Vec<Sample> {
    engine.clear();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let opening_plies = rng.random_range(SHORTEST_OPENING..=LONGEST_OPENING);
    let mut self_play = SelfPlay {
        engine,
        tables,
        rng,
        game: History::new(Checkers::new(CheckersRules::new(BoardSize::Eight))),
        opening_plies,
        searched: Vec::new(),
        detour: None,
        samples: Vec::new(),
    };
    self_play.play();
    self_play.into_samples()
}

impl SelfPlay<'_> {
    /// Plays until the game is over, or has little more to teach.
    fn play(&mut self) {
        while self.game.outcome().is_none() && !self.is_shuffling() {
            let position = *self.game.position();
            let plies = self.game.moves().len();
            let moves = position.legal_moves();
            let random_move = *moves.choose(&mut self.rng).expect("the game goes on");
            if moves.len() == 1 || plies < UNSEARCHED_PLIES {
                self.game.push(random_move).expect("a legal move");
                continue;
            }

            let report = self.engine.search(&self.game, &Limit::default(), |_| {});
            let best_move = report.best_move().expect("the game goes on");
            let lead = report.score().points().abs();
            let result = result_of(report.score());
            if let Some(detour) = self.detour.take()
                && lead > BLUNDER_POINTS
                && self.rng.random_bool(TAKE_BACK_CHANCE)
            {
                self.samples.extend(Sample::new(&position, result, result));
                self.take_back(detour);
                continue;
            }

            let chance = if plies < self.opening_plies { RANDOM_IN_OPENING } else { RANDOM_LATER };
            let mv = if self.rng.random_bool(chance) { random_move } else { best_move };
            let is_best_played = mv == best_move;
            if !is_best_played {
                self.detour = Some(Detour { plies_before: plies, best_move });
            }
            self.searched.push(SearchedPosition { position, result, is_best_played });
            if self.stops_early(&position, lead) {
                return;
            }
            self.game.push(mv).expect("a legal move");
        }
    }

    /// Goes back to before the random move of `detour`, and plays the best move there instead.
    fn take_back(&mut self, detour: Detour) {
        while self.game.moves().len() > detour.plies_before {
            self.game.pop();
        }
        self.game.push(detour.best_move).expect("a legal move");
        let start = self.searched.last_mut().expect("a detour starts at a searched position");
        start.is_best_played = true;
    }

    /// Decides at random whether to stop the game in `position`, where one side is `lead` points
    /// ahead. Going on a little gives the net some endings, but playing them all out would swamp
    /// the other positions.
    fn stops_early(&mut self, position: &Checkers, lead: i32) -> bool {
        let pieces = position.piece_count(Side::First) + position.piece_count(Side::Second);
        if pieces <= ENDING_PIECES && self.rng.random_bool(STOP_IN_ENDING) {
            return true;
        }
        let is_settled = lead > DECISIVE_POINTS || self.tables.value(position).is_some();
        is_settled && self.rng.random_bool(STOP_WHEN_SETTLED)
    }

    /// Whether the game has gone on for long with no capture and no move by a man.
    fn is_shuffling(&self) -> bool {
        let mut quiet_plies = 0;
        for (position, mv) in self.game.positions().iter().zip(self.game.moves()).rev() {
            let is_by_king = matches!(position.piece_at(mv.from()), Some(Piece::King(_)));
            if !is_by_king || mv.jumps() > 0 {
                break;
            }
            quiet_plies += 1;
        }
        quiet_plies >= SHUFFLING_PLIES
    }

    /// The result that the game ended with, or `None` if it was stopped early.
    fn final_result(&self) -> Option<f32> {
        let outcome = self.game.outcome();
        if let Some(Outcome::Win(winner)) = outcome {
            return Some(result_of_points(winner.sign() * WIN_POINTS));
        }
        if outcome.is_none() && !self.is_shuffling() {
            return None;
        }
        // Shuffling with a small lead is a draw. With a large one the search may only have been too
        // shallow to find the way on, so its result is just moved a tenth of the way toward a draw.
        let last_result = self.searched.last()?.result;
        let is_small_lead = (0.2..0.8).contains(&last_result);
        Some(if is_small_lead { 0.5 } else { 0.05 + 0.9 * last_result })
    }

    /// Labels the searched positions, working back from the end of the game, and returns all the
    /// game's samples.
    fn into_samples(mut self) -> Vec<Sample> {
        let mut next_result = self.final_result();
        for searched in self.searched.iter().rev() {
            // What followed a random move says little about a position, and the tables need no
            // help.
            let learns_from_next =
                searched.is_best_played && self.tables.value(&searched.position).is_none();
            let by_game = match next_result {
                Some(next) if learns_from_next => LAMBDA * next + (1.0 - LAMBDA) * searched.result,
                _ => searched.result,
            };
            self.samples.extend(Sample::new(&searched.position, searched.result, by_game));
            next_result = Some(by_game);
        }
        self.samples
    }
}

/// The result that can be expected from `score`. A slow forced win counts for less than a quick
/// one, which shows the net the way on.
fn result_of(score: Score) -> f32 {
    let Some((winner, plies)) = score.forced_win() else {
        return result_of_points(score.points());
    };
    let points = (WIN_POINTS - POINTS_PER_PLY * i32::from(plies)).max(SLOW_WIN_POINTS);
    result_of_points(winner.sign() * points)
}

/// The result that can be expected when the first side is this many `points` ahead.
fn result_of_points(points: i32) -> f32 {
    expected_result(points as f32 / POINTS_PER_OUTPUT)
}
