//! Checkers and Kalah, with a game-tree search that shows its work.
//!
//! This is the library behind the `plyboard` terminal game: the rules, an alpha-beta search that
//! keeps its tree, a stronger engine, exact solvers, and matches between players.
//!
//! ```
//! use plyboard::{Checkers, History, Limit, Notation, Solver, TreeSearch, Verdict};
//!
//! // Play a move in 4x4 checkers.
//! let mut game = History::new(Checkers::default());
//! game.push(game.position().parse_move("B1-A2")?)?;
//! let position = game.position();
//!
//! // Search five plies, and look at the top of the tree.
//! let tree = TreeSearch::new(5).run(&game, &Limit::default()).expect("nothing stops it");
//! for child in tree.root().children() {
//!     let reply = position.write_move(child.last_move().expect("only the root has none"));
//!     println!("{reply}: {:?}", child.value());
//! }
//! assert_eq!(position.write_move(tree.best_move().expect("the game goes on")), "A4-B3");
//!
//! // The solver agrees: Red, who is to move, wins in five plies.
//! let value = Solver::default().value(position, &Limit::default())?;
//! assert_eq!((value.verdict(), value.plies()), (Verdict::Win, Some(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Play | [`Checkers`] or [`Kalah`], through [`Game`] and [`Notation`]; [`History`] for a whole game |
//! | Search, and see the tree | [`TreeSearch`], [`Tree`], [`Node`] |
//! | Search with no evaluation | [`MonteCarlo`] |
//! | Search for strength | [`Engine`] with a [`Limit`] |
//! | Solve | [`Solver`], with endgame [`Tables`] on 6x6 and 8x8 |
//! | Bring your own evaluation | [`Weights`], or any [`Evaluator`] |
//! | Play a match | [`Match`] between two [`Player`]s, such as a [`Computer`] at some [`Level`] |
//! | Bring your own game | Implement [`Game`] and [`Evaluate`] |

#![deny(missing_docs)]

mod core;
mod search;

pub use crate::core::{
    BoardSize, Captures, Checkers, CheckersMove, CheckersRules, DrawRule, Game, History, Hole,
    Kalah, MoveError, Notation, Outcome, Piece, Pit, SetupError, Side, Sowing, Square, Variant,
    perft,
};
#[doc(hidden)]
pub use crate::search::book::{Book, BookEntry};
pub use crate::search::computer::{Basis, Computer};
pub use crate::search::engine::Engine;
pub use crate::search::engine::report::{Line, Report};
pub use crate::search::eval::weights::Weights;
pub use crate::search::evaluate::{Evaluate, Evaluator};
pub use crate::search::level::Level;
pub use crate::search::limit::Limit;
#[doc(hidden)]
pub use crate::search::limit::StopGuard;
pub use crate::search::matches::{Forfeit, Match, MatchGame, Player, Tally};
pub use crate::search::score::{Bound, Score};
pub use crate::search::solver::Solver;
pub use crate::search::solver::endings::Tables;
pub use crate::search::solver::endings::kind::TableKind;
pub use crate::search::solver::endings::table::TableError;
pub use crate::search::solver::exact::{Exact, Solvability, Unsolved, Verdict};
#[doc(hidden)]
pub use crate::search::solver::kalah::book_maker::make_kalah_book;
pub use crate::search::tree::builder::MAX_TREE_NODES;
pub use crate::search::tree::monte_carlo::{MonteCarlo, MonteCarloNode, Playout};
pub use crate::search::tree::nodes::{Node, Tree};
pub use crate::search::tree::settings::{Ties, TreeSearch};
pub use crate::search::tree::window::Window;
