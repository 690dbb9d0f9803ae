//! A position whose tree can be shown, and the searches that it takes.

use std::sync::Arc;

use plyboard::{Basis, History, Limit, MonteCarlo, Tree, TreeSearch, Weights};

use super::monte_carlo::MonteCarloScreen;
use super::surround::Pictured;
use crate::analysis::thought::Thought;
use crate::classroom::labels::Labelled;
use crate::classroom::tree_position::TreePosition;
use crate::classroom::variants::Variant;
use crate::tui::board::Board;
use crate::tui::screen::Screen;

/// The seed of a new Monte Carlo search. It is always the same, so that a lecture can be rehearsed.
const MONTE_CARLO_SEED: u64 = 1;

/// A game that the explorer can show.
pub trait Explored: Pictured {
    /// The root of a copy of this leaf's tree in which the leaf has this `score`. It is `None` for
    /// a game whose leaves cannot be edited.
    fn root_with_score(&self, _score: i32) -> Option<Self> {
        None
    }

    /// The screen of a new Monte Carlo search of `game`, if random games can be played from there.
    fn monte_carlo_screen(_game: &History<Self>, _flipped: bool) -> Option<Box<dyn Screen>> {
        None
    }
}

impl Explored for TreePosition {
    /// The root of a copy of the typed tree in which this leaf has this `score`.
    fn root_with_score(&self, score: i32) -> Option<Self> {
        Some(self.rescored(score))
    }
}

impl<G: Board> Explored for G {
    /// The screen of a Monte Carlo search of `game` that has no playouts yet, unless the game is over.
    fn monte_carlo_screen(game: &History<G>, flipped: bool) -> Option<Box<dyn Screen>> {
        if game.outcome().is_some() {
            return None;
        }
        let search = MonteCarlo::new(game.clone(), MONTE_CARLO_SEED);
        Some(Box::new(MonteCarloScreen::new(*game.position(), search, flipped)))
    }
}

/// Something that [`Subject::search`] has found.
pub enum SearchNews<G: Labelled> {
    Tree(Arc<Tree<G>>),
    /// The nodes of the next [`Variant`], or `None` if they are too many to count.
    Count(Option<u64>),
}

/// A position to explore, and how to search it.
#[derive(Clone)]
pub struct Subject<G: Labelled> {
    /// The game up to that position.
    pub game: History<G>,
    pub title: String,
    pub settings: TreeSearch,
    /// The very tree that the computer chose its move from, if it used one.
    pub original: Option<Arc<Tree<G>>>,
}

impl<G: Board> Subject<G> {
    /// The position, earlier in `game`, in which the computer had this `thought`. If the thought came
    /// with no tree, the position is to be searched to `depth`.
    pub fn behind(thought: &Thought<G>, mut game: History<G>, depth: u8) -> Self {
        let position = &thought.position;
        // Take moves back until the game is in that position.
        while game.pop().is_some() {
            if game.position() == position {
                break;
            }
        }
        let mover = position.side_name(position.turn());
        let mv = position.name_move(thought.mv);
        if let Basis::Tree(tree) = &thought.basis {
            let title = format!("Tree behind {mover}'s {mv}");
            Subject { game, title, settings: tree.settings(), original: Some(Arc::clone(tree)) }
        } else {
            let title = format!("New tree (none was kept for {mover}'s {mv})");
            Subject::new(game, &title, TreeSearch::new(depth))
        }
    }
}

impl<G: Labelled> Subject<G> {
    /// The current position of `game`, which has not been searched yet.
    pub fn new(game: History<G>, title: &str, settings: TreeSearch) -> Self {
        Subject { game, title: title.into(), settings, original: None }
    }

    /// The variants of the search whose node counts are compared. A typed tree's moves are never
    /// put in another order.
    pub fn variants() -> &'static [Variant] {
        if G::IS_BARE { &[Variant::Minimax, Variant::AlphaBeta] } else { &Variant::ALL }
    }

    /// The computer's own tree, if there is one and the settings are still those that built it.
    pub fn reusable_tree(&self) -> Option<Arc<Tree<G>>> {
        let tree = self.original.as_ref()?;
        if tree.settings() == self.settings { Some(Arc::clone(tree)) } else { None }
    }

    /// Searches the position. Sends its tree, unless the computer's own can be reused, and then the
    /// node count of each variant.
    ///
    /// The only way to count a variant's nodes is to run it, and plain minimax is the slowest. With b
    /// moves a position and depth d that is O(b^d) time and space, cut short at
    /// [`Variant::MOST_COUNTED`] nodes.
    pub fn search(&self, weights: &Weights<G>, limit: &Limit, send: &dyn Fn(SearchNews<G>)) {
        let tree = match self.reusable_tree() {
            Some(tree) => tree,
            None => {
                let Some(tree) = self.settings.run_with(weights, &self.game, limit) else { return };
                let tree = Arc::new(tree);
                send(SearchNews::Tree(Arc::clone(&tree)));
                tree
            }
        };
        for &variant in Self::variants() {
            let count = if variant == Variant::of(self.settings) {
                Some(tree.nodes_searched())
            } else {
                variant.count(self.settings, weights, &self.game, limit)
            };
            send(SearchNews::Count(count));
        }
    }
}
