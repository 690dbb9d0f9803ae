//! Finding shots in the middle of a game. A shot gives up a piece, and so wins more by force.
//!
//! These positions have too many pieces to be solved. A short search spots a likely shot, and two
//! deep searches then have to confirm it.

use plyboard::{BoardSize, Computer, Engine, Evaluator, History, Level, Limit, Player, Weights};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::hardness::{self, is_sacrifice};
use super::problem::{Kind, Problem};
use crate::analysis::endings;
use crate::rules::Playable;

/// The points of a piece, when nothing else counts.
const PIECE: i32 = 100;
/// The plies within which a shot has to win its piece.
const MOST_PLIES: u8 = 7;
/// The most nodes of one search.
const SEARCH_NODES: u64 = 600_000;
/// How many games are looked through before giving up, and how many plies of each.
const MOST_GAMES: usize = 300;
const LONGEST_GAME: usize = 100;

/// Whether `position` is of a game that has shots, and has enough pieces for one.
pub fn has_room<G: Playable>(position: &G) -> bool {
    let Some((kind, pieces)) = endings::board(position) else { return false };
    let fewest_pieces = if kind.size() == BoardSize::Six { 8 } else { 10 };
    pieces >= fewest_pieces
}

/// The likely shots in games from `origin`, at most one from each game, until `limit` is stopped. A
/// game is played only when another shot is asked for.
///
/// The games are between two weak players, who leave shots where people do: O(g p) short searches
/// and O(p) space for g games of p plies.
pub fn candidates<G: Playable>(
    origin: G,
    rng: &mut Xoshiro256PlusPlus,
    limit: &Limit,
) -> impl Iterator<Item = Problem<G>> {
    let games = (0..MOST_GAMES).take_while(|_| !limit.is_over());
    games.filter_map(move |_| first_shot_of_game(origin, rng.random()))
}

/// Plays a weak game from `origin` with this `seed`, until a likely shot comes up.
fn first_shot_of_game<G: Playable>(origin: G, seed: u64) -> Option<Problem<G>> {
    let mut game = History::new(origin);
    let mut player = Computer::new(Level::Strength(2));
    player.new_game(seed);
    while has_room(game.position()) && game.moves().len() < LONGEST_GAME {
        if let Some(shot) = likely_shot(&game.position().restarted()) {
            return Some(shot);
        }
        let mv = player.choose(&game, &Limit::default()).ok()?;
        game.push(mv).ok()?;
    }
    None
}

/// The shot in `position`, if the sides have as many pieces and a short search finds just one move
/// that wins a piece. The solution ends once that piece is safely won.
fn likely_shot<G: Playable>(position: &G) -> Option<Problem<G>> {
    let material = material_only();
    let side = position.turn();
    let lead = |position: &G| side.sign() * material.score(position).points();
    let has_sacrifice = position.legal_moves().into_iter().any(|mv| is_sacrifice(position, mv));
    if lead(position) != 0 || !has_sacrifice {
        return None;
    }
    let engine = Engine::default().with_evaluator(material.clone()).with_max_depth(MOST_PLIES - 1);
    let line = only_good_line(engine, position, PIECE, 0)?;
    if !is_sacrifice(position, line[0]) {
        return None;
    }
    let mut after = *position;
    for (index, &mv) in line.iter().take(MOST_PLIES.into()).enumerate() {
        after = after.play(mv);
        let is_safely_ahead = after.turn() != side && lead(&after) >= PIECE && !after.can_capture();
        if is_safely_ahead {
            return Some(shot_problem(position, &line[..=index]));
        }
    }
    None
}

/// The puzzle of the shot in `position` whose solution is `moves`.
fn shot_problem<G: Playable>(position: &G, moves: &[G::Move]) -> Problem<G> {
    let mover = position.mover();
    let task = format!("{mover} to play and win material. The computer finds only one way.");
    let mut problem = Problem::new(Kind::Shots, task, *position, moves);
    problem.rating = hardness::rating(&problem);
    problem
}

/// Whether two deep searches agree that only the first move of `shot` wins anything. One uses the
/// engine's usual evaluation, and the other only counts pieces.
pub fn is_confirmed<G: Playable>(shot: &Problem<G>) -> bool {
    let first_move = shot.solution.moves()[0];
    let agrees = |engine, least_lead, most_for_others| {
        let line = only_good_line(engine, shot.start(), least_lead, most_for_others);
        line.is_some_and(|line| line[0] == first_move)
    };
    agrees(Engine::default(), G::CLEAR_LEAD, G::CLEAR_LEAD / 4)
        && agrees(Engine::default().with_evaluator(material_only()), PIECE, 0)
}

/// The best line that `engine` finds in `position`, if it puts the mover at least `least_lead` points
/// ahead, and no other move puts them more than `most_for_others` ahead.
///
/// It asks one search for the two best lines, since only lines of equal depth can be compared: O(n)
/// time and space for the n nodes of [`SEARCH_NODES`].
fn only_good_line<G: Playable>(
    mut engine: Engine<G>,
    position: &G,
    least_lead: i32,
    most_for_others: i32,
) -> Option<Vec<G::Move>> {
    let limit = Limit::default().with_nodes(SEARCH_NODES);
    let report = engine.search_lines(&History::new(*position), 2, &limit, |_| {});
    let [best, second] = report.lines() else { return None };
    let sign = position.turn().sign();
    let best_lead = sign * best.score().points();
    let second_lead = sign * second.score().points();
    if best_lead >= least_lead && second_lead <= most_for_others {
        Some(best.moves().into())
    } else {
        None
    }
}

/// The evaluation that only counts pieces, with a king worth as much as a man.
fn material_only<G: Playable>() -> Weights<G> {
    let mut weights = Weights::<G>::default();
    for (name, _) in Weights::<G>::default().iter() {
        let value = if matches!(name, "man" | "king") { PIECE } else { 0 };
        if let Ok(changed) = weights.clone().with(name, value) {
            weights = changed;
        }
    }
    weights
}
