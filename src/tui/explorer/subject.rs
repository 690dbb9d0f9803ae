//! A position whose tree can be shown, and the searches that it takes.

use std::sync::Arc;

use plyboard::{Basis, History, Limit, MonteCarlo, Tree, TreeSearch, Weights};

use super::playouts::Playouts;
use super::surround::Pictured;
use crate::analysis::thought::Thought;
use crate::lesson::{labels::Labelled, typed::Typed, variants::Variant};
use crate::tui::board::Board;
use crate::tui::screen::Screen;

/// A game that the explorer can show.
pub trait Explored: Pictured {
    /// The root of a tree like this leaf's in which it has this `score`, if leaves can be edited.
    fn with_score(&self, _score: i32) -> Option<Self> {
        None
    }

    /// The view of a Monte Carlo search of `game`, if that can be played out.
    fn playouts(_game: &History<Self>, _flipped: bool) -> Option<Box<dyn Screen>> {
        None
    }
}

impl Explored for Typed {
    /// The edited tree.
    fn with_score(&self, score: i32) -> Option<Self> {
        Some(self.rescored(score))
    }
}

impl<G: Board> Explored for G {
    /// A search that has not begun. Its seed is always the same, so a lecture can be rehearsed.
    fn playouts(game: &History<G>, flipped: bool) -> Option<Box<dyn Screen>> {
        if game.outcome().is_some() {
            return None;
        }
        let search = MonteCarlo::new(game.clone(), 1);
        Some(Box::new(Playouts::new(*game.position(), search, flipped)))
    }
}

/// An answer of the explorer's task.
pub enum SearchNews<G: Labelled> {
    Tree(Arc<Tree<G>>),
    /// The nodes of the next [`Variant`]; `None` if they are too many to count.
    Count(Option<u64>),
}

/// A position, and how to search it.
#[derive(Clone)]
pub struct Subject<G: Labelled> {
    pub game: History<G>,
    pub title: String,
    pub settings: TreeSearch,
    /// The very tree that the computer chose its move from, if it used one.
    pub original: Option<Arc<Tree<G>>>,
}

impl<G: Board> Subject<G> {
    /// The position of `thought`, earlier in `game`. If no tree was used, one of `depth` is built.
    pub fn behind(thought: &Thought<G>, mut game: History<G>, depth: u8) -> Self {
        while game.pop().is_some() && *game.position() != thought.position {}
        let position = &thought.position;
        let mv =
            format!("{}'s {}", position.side_name(position.turn()), position.name_move(thought.mv));
        match &thought.basis {
            Basis::Tree(tree) => Subject {
                original: Some(Arc::clone(tree)),
                ..Subject::new(game, format!("Tree behind {mv}"), tree.settings())
            },
            _ => Subject::new(game, format!("New tree ({mv} used none)"), TreeSearch::new(depth)),
        }
    }
}

impl<G: Labelled> Subject<G> {
    /// A position that has not been searched yet.
    pub fn new(game: History<G>, title: impl Into<String>, settings: TreeSearch) -> Self {
        Subject { game, title: title.into(), settings, original: None }
    }

    /// The searches to compare. A typed tree keeps its order.
    pub fn variants() -> &'static [Variant] {
        &Variant::ALL[..if G::IS_BARE { 2 } else { 3 }]
    }

    /// The computer's own tree, if the settings are still those that built it.
    pub fn unchanged(&self) -> Option<Arc<Tree<G>>> {
        self.original.clone().filter(|tree| tree.settings() == self.settings)
    }

    /// Sends the tree unless it is at hand, and then the count of each variant. Plain minimax
    /// dominates: O(b^d) time, cut short at [`Variant::MOST_COUNTED`], and a tree's space.
    pub fn search(&self, weights: &Weights<G>, limit: &Limit, send: &dyn Fn(SearchNews<G>)) {
        let built = || {
            let tree = Arc::new(self.settings.run_with(weights, &self.game, limit)?);
            send(SearchNews::Tree(Arc::clone(&tree)));
            Some(tree)
        };
        let Some(shown) = self.unchanged().or_else(built) else { return };
        for &variant in Self::variants() {
            let count = if variant == Variant::of(self.settings) {
                Some(shown.nodes_searched())
            } else {
                variant.count(self.settings, weights, &self.game, limit)
            };
            send(SearchNews::Count(count));
        }
    }
}
