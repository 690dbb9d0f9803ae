//! Shots from real play: with many pieces on the board, one move wins material by force.

use plyboard::{BoardSize, Computer, Engine, Evaluator, History, Level, Limit, Player, Weights};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::hardness::{self, is_sacrifice};
use super::problem::{Kind, Problem};
use crate::analysis::endings;
use crate::rules::Playable;

/// The points of a piece, when nothing else counts.
const PIECE: i32 = 100;
/// The plies within which a shot has to pay.
const PLIES: u8 = 7;
/// The nodes of each search that confirms one.
const EFFORT: u64 = 600_000;
/// The games that are looked through before giving up.
const GAMES: usize = 300;

/// The evaluation that only counts pieces.
fn material<G: Playable>() -> Weights<G> {
    let usual = Weights::<G>::default();
    usual.iter().fold(usual.clone(), |weights, (name, _)| {
        let value = if matches!(name, "man" | "king") { PIECE } else { 0 };
        weights.clone().with(name, value).unwrap_or(weights)
    })
}

/// Whether `position` is of a game that has shots, and has the pieces for one.
pub fn has_room<G: Playable>(position: &G) -> bool {
    endings::board(position)
        .is_some_and(|(size, pieces)| pieces >= if size == BoardSize::Six { 8 } else { 10 })
}

/// The best line of `position`, if `engine` puts the mover at least `lead` ahead after it, and at
/// most `others` ahead after any other move. Two lines of one search are equally deep, and so can be
/// compared: O(e) time and space for the effort e.
fn only_line<G: Playable>(
    mut engine: Engine<G>,
    position: &G,
    lead: i32,
    others: i32,
) -> Option<Vec<G::Move>> {
    let found = engine.search_lines(
        &History::new(*position),
        2,
        &Limit::default().with_nodes(EFFORT),
        |_| {},
    );
    let [best, second] = found.lines() else { return None };
    let [first_lead, second_lead] =
        [best, second].map(|it| position.turn().sign() * it.score().points());
    (first_lead >= lead && second_lead <= others).then(|| best.moves().into())
}

/// The shot in `position`, if the sides are level and a short search finds exactly one. Its
/// solution ends once the gain is safe.
fn spotted<G: Playable>(position: &G) -> Option<Problem<G>> {
    let (material, side) = (material(), position.turn());
    let lead = |position: &G| side.sign() * material.score(position).points();
    let has_sacrifice = position.legal_moves().into_iter().any(|mv| is_sacrifice(position, mv));
    (lead(position) == 0 && has_sacrifice).then_some(())?;
    let engine = Engine::default().with_evaluator(material.clone()).with_max_depth(PLIES - 1);
    let (line, mut after) = (only_line(engine, position, PIECE, 0)?, *position);
    let is_safe = |&mv: &G::Move| {
        after = after.play(mv);
        after.turn() != side && lead(&after) >= PIECE && !after.can_capture()
    };
    let last = line
        .iter()
        .take(PLIES.into())
        .position(is_safe)
        .filter(|_| is_sacrifice(position, line[0]))?;
    let task = format!(
        "{} to play and win material. Only one move does, by the engine's word and not by proof.",
        position.mover()
    );
    let problem = Problem::new(Kind::Shots, task, *position, &line[..=last]);
    Some(Problem { rating: hardness::rating(&problem), ..problem })
}

/// The likely shots in games between two low rungs from `origin`, at most one a game.
///
/// Weak players leave shots where people do. O(g p) short searches for g games of p plies.
pub fn candidates<G: Playable>(
    origin: G,
    dice: &mut Xoshiro256PlusPlus,
    limit: &Limit,
) -> impl Iterator<Item = Problem<G>> {
    (0..GAMES).take_while(|_| !limit.is_over()).filter_map(move |_| {
        let (mut game, mut player) = (History::new(origin), Computer::new(Level::Strength(2)));
        player.new_game(dice.random());
        while has_room(game.position()) && game.moves().len() < 100 {
            if let Some(shot) = spotted(&game.position().restarted()) {
                return Some(shot);
            }
            game.push(player.choose(&game, &Limit::default()).ok()?).ok()?;
        }
        None
    })
}

/// Whether two deep searches agree that only the first move of `shot` wins anything: one that counts
/// pieces, and one by the engine's own judgement.
pub fn is_confirmed<G: Playable>(shot: &Problem<G>) -> bool {
    let agrees = |engine, lead, others| {
        only_line(engine, shot.start(), lead, others)
            .is_some_and(|line| line[0] == shot.solution.moves()[0])
    };
    agrees(Engine::default(), G::MARGIN, G::MARGIN / 4)
        && agrees(Engine::default().with_evaluator(material()), PIECE, 0)
}
