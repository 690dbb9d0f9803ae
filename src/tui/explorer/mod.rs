//! The tree explorer: a search, drawn and open to inspection.
//!
//! It shows two kinds of tree. That of a game has a board and can be searched to any depth. A typed
//! tree is an exercise, with nothing but its shape and the scores of its leaves.
//!
//! Start with `state`, which holds what is on show. `screen` changes that as the keys in `actions`
//! say, and `view` draws it. `quiz` and `monte_carlo` are screens of their own.

mod actions;
mod commentary;
mod counts;
mod drawing;
mod focus;
mod folds;
mod marks;
mod monte_carlo;
mod motion;
mod outline;
mod quiz;
mod screen;
mod state;
mod subject;
mod surround;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use plyboard::{Basis, History, Level, MonteCarlo, TreeSearch, Weights};

use super::board::Board;
use super::screen::Screen;
use crate::analysis::thought::Thought;
use crate::classroom::quiz::Quiz;
use crate::classroom::tree_position::TreePosition;
use crate::classroom::walk::Step;
use focus::Bookmark;
use monte_carlo::MonteCarloScreen;
use quiz::QuizScreen;
use state::Explorer;
use subject::{Explored, Subject};

/// The explorer of a `game`. It opens on the search behind the computer's last `thought`, or if
/// there is none, on a search of the current position such as `level` would make.
pub fn game_screen<G: Board>(
    game: History<G>,
    (level, weights): (Level, Weights<G>),
    thought: Option<&Thought<G>>,
    flipped: bool,
) -> Box<dyn Screen> {
    if let Some(thought) = thought
        && let Basis::MonteCarlo(search) = &thought.basis
    {
        let search = MonteCarlo::clone(search);
        return Box::new(MonteCarloScreen::new(thought.position, search, flipped));
    }
    if matches!(level, Level::MonteCarlo(_))
        && let Some(screen) = G::monte_carlo_screen(&game, flipped)
    {
        return screen;
    }

    let [_, medium_depth, _] = game.position().level_depths();
    let depth = level.depth(game.position()).unwrap_or(medium_depth);
    let current = Subject::new(game.clone(), "Tree of this position", TreeSearch::new(depth));
    let explorer = match thought {
        Some(thought) => {
            let behind = Subject::behind(thought, game, depth);
            Explorer::new(behind, Some(current), weights, flipped)
        }
        None => Explorer::new(current, None, weights, flipped),
    };
    Box::new(explorer)
}

/// The screen of the typed tree at `root`: the quiz, or else the explorer at the search's first step.
pub fn typed_screen(
    root: TreePosition,
    title: &str,
    pruning: bool,
    is_quiz: bool,
) -> Box<dyn Screen> {
    if is_quiz {
        return Box::new(QuizScreen::new(Quiz::new(root, pruning), title));
    }
    let subject = Subject::new(History::new(root), title, root.settings(pruning));
    let mut explorer = Explorer::new(subject, None, Weights::default(), false);
    let tree = Arc::new(root.searched(pruning));
    explorer.bookmark = Some(Bookmark { tree, step: Step::default() });
    Box::new(explorer)
}
