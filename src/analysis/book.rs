//! The moves of the built-in opening books, as values.

use plyboard::{Book, Exact};

use super::analyst::Valued;
use super::value::Value;
use crate::rules::Playable;

/// The moves that the opening book has in `position`, the best first. Most games have no book.
pub fn book_moves<G: Playable>(position: &G) -> Vec<Valued<G>> {
    with_values::<G>(Book::of(position).map(|book| book.moves(position)).unwrap_or_default())
}

/// Those of the book's moves in `position` that `expert` chooses among.
pub fn best_book_moves<G: Playable>(position: &G) -> Vec<Valued<G>> {
    with_values::<G>(Book::of(position).map(|book| book.best_moves(position)).unwrap_or_default())
}

/// Whether the opening book has the exact value of `mv` in `position`.
pub fn is_proved_by_book<G: Playable>(position: &G, mv: G::Move) -> bool {
    book_moves(position).iter().any(|&(other, value)| other == mv && value.is_exact())
}

/// These `moves` of a book, with their points turned into values.
fn with_values<G: Playable>(moves: Vec<(G::Move, i32)>) -> Vec<Valued<G>> {
    let value_of = |points| {
        if Book::is_exact::<G>() {
            Value::Exact(Exact::by_margin(points))
        } else {
            Value::Estimate { points, forced: false }
        }
    };
    moves.into_iter().map(|(mv, points)| (mv, value_of(points))).collect()
}
