//! How the computer chooses a move at each level.

use std::sync::Arc;
use std::thread;

use plyboard::{
    Analysis, Exact, History, Limit, Solvability, Solver, TimedSearch, Tree, TreeSearch,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::games::Playable;
use super::level::Level;
use super::value::{exact_outlook, outlook};
use crate::text::counted;

/// The generator behind every seeded choice. It gives the same numbers on every platform.
pub type Dice = Xoshiro256PlusPlus;

/// The dice of the `index`th of many things, such as games or plies, that share one seed.
pub fn dice(seed: u64, index: usize) -> Dice {
    Dice::seed_from_u64(Dice::seed_from_u64(seed).random::<u64>() ^ index as u64)
}

/// A move that the computer chose, and why.
#[derive(Clone, Debug)]
pub struct Thought<G: Playable> {
    pub position: G,
    pub mv: G::Move,
    pub basis: Basis<G>,
}

/// What a move was chosen by.
#[derive(Clone, Debug)]
pub enum Basis<G: Playable> {
    Chance,
    Tree(Arc<Tree<G>>),
    Timed(Analysis<G::Move>),
    Solved(Exact),
}

impl<G: Playable> Thought<G> {
    /// What the computer thinks of the game, and how hard it looked.
    pub fn summary(&self) -> [String; 2] {
        let searched = |score, depth: u8, nodes: u64| {
            [
                outlook(&self.position, score),
                format!("{}, {}", counted(depth, "ply"), counted(nodes, "node")),
            ]
        };
        match &self.basis {
            Basis::Chance => ["picked at random".into(), "no search".into()],
            Basis::Tree(tree) => {
                searched(tree.score(), tree.settings().depth(), tree.nodes_searched())
            }
            Basis::Timed(found) => searched(found.score, found.depth, found.nodes),
            Basis::Solved(exact) => {
                [exact_outlook(&self.position, *exact), "solved exactly".into()]
            }
        }
    }
}

/// Chooses a move, or `None` if the game is over. Stopping `limit` makes it answer at once.
///
/// The dice depend only on `seed` and the ply, so undoing or resuming changes nothing.
pub fn think<G: Playable>(
    game: &History<G>,
    level: Level,
    seed: u64,
    solver: &mut Solver<G>,
    limit: &Limit,
) -> Option<Thought<G>> {
    if game.outcome().is_some() {
        return None;
    }
    let position = *game.position();
    let mut dice = dice(seed, game.moves().len());
    let [easy, medium, hard] = position.depths();
    let mut by_tree = |depth| {
        let tree = TreeSearch::new(depth).with_seed(dice.random()).deepen(game, limit);
        Some((tree.best_move()?, Basis::Tree(Arc::new(tree))))
    };
    let (mv, basis) = match level {
        Level::Easy => by_tree(easy)?,
        Level::Medium => by_tree(medium)?,
        Level::Hard => by_tree(hard)?,
        Level::Depth(depth) => by_tree(depth)?,
        Level::Random => (*position.legal_moves().choose(&mut dice)?, Basis::Chance),
        Level::Expert(time) => expert(game, &mut dice, solver, &limit.clone().with_time(time))?,
    };
    Some(Thought { position, mv, basis })
}

/// Plays perfectly if the solver finishes within `limit`, and otherwise by the timed search.
fn expert<G: Playable>(
    game: &History<G>,
    dice: &mut Dice,
    solver: &mut Solver<G>,
    limit: &Limit,
) -> Option<(G::Move, Basis<G>)> {
    /// Enough to put a score on a move that has to be played anyway.
    const ONLY_MOVE_DEPTH: u8 = 8;
    let position = game.position();
    let mut search = TimedSearch::default().with_seed(dice.random());
    if position.legal_moves().len() == 1 {
        search = search.with_max_depth(ONLY_MOVE_DEPTH);
    }
    let timed = |found: Analysis<_>| Some((found.best?, Basis::Timed(found)));
    let mut perfect = |solver: &mut Solver<G>| {
        let value = solver.value(position, limit).ok()?;
        let best = solver.best_move(position, limit).ok()??;
        let tricky = solver.trickiest_moves(position, limit).unwrap_or_default();
        Some((*tricky.choose(dice).unwrap_or(&best), Basis::Solved(value)))
    };
    match solver.solvability(position) {
        Solvability::Instant => perfect(solver).or_else(|| timed(search.run(game, limit))),
        Solvability::TooLarge => timed(search.run(game, limit)),
        _ => thread::scope(|scope| {
            let fallback = scope.spawn(|| search.run(game, limit));
            perfect(solver).inspect(|_| limit.stop()).or_else(|| timed(fallback.join().ok()?))
        }),
    }
}
