//! Opening books: positions whose values were worked out in advance. `examples/book` makes them.
//!
//! A book holds only positions. Its moves in a position are those that lead to another of its positions.
//!
//! A book's file is [`HEADER`], and then a little-endian word of 64 bits for each position, in ascending
//! order. From its highest bit down, a word has the top 48 bits of the position's key, 15 bits for its
//! value, and one bit that says whether the book has moves there.

use std::cmp::Reverse;

use crate::core::Game;
use crate::search::evaluate::Evaluate;
use crate::search::tuning::Tuning;

/// The book of Kalah with six holes of four beans, whose values are exact margins.
pub(super) const KALAH: &[u8] = include_bytes!("kalah.bin");
/// The book of 8x8 checkers, whose values are the engine's estimates.
pub(super) const CHECKERS: &[u8] = include_bytes!("checkers.bin");

/// What a book's file starts with. The last byte is its version.
const HEADER: &[u8; 8] = b"plybook\x01";
/// How many of a word's low bits are not of the key.
const KEY_SHIFT: u32 = 16;
/// Two estimates that differ by no more than this count as equal.
const EQUAL_POINTS: i32 = 2;

/// What a book says about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookEntry {
    /// The position's value for the side to move, from -16,384 to 16,383.
    pub value: i32,
    /// Whether the book has the best moves there. If not, its line ends at this position.
    pub has_moves: bool,
}

/// A book. It is searched just as it lies in the program, so it takes no time to load.
#[derive(Clone, Copy, Debug)]
pub struct Book {
    words: &'static [[u8; 8]],
}

impl Book {
    /// The built-in book for the rules of `position`, if they have one.
    pub fn of<G: Evaluate>(position: &G) -> Option<Book> {
        let (words, _) = G::tuning().book(position)?.strip_prefix(HEADER)?.as_chunks();
        Some(Book { words })
    }

    /// What the book says about `position`, if it has that.
    ///
    /// The words are in order, so a binary search finds it: O(log n) time and O(1) space.
    pub fn entry<G: Game>(self, position: &G) -> Option<BookEntry> {
        let key_of = |word: &[u8; 8]| u64::from_le_bytes(*word) >> KEY_SHIFT;
        let index = self.words.binary_search_by_key(&(position.key() >> KEY_SHIFT), key_of).ok()?;
        let low_bits = u64::from_le_bytes(self.words[index]) as i16;
        Some(BookEntry { value: i32::from(low_bits >> 1), has_moves: low_bits & 1 == 1 })
    }

    /// The value of `mv` in `position` for the side that plays it, if the book has the position after it.
    pub fn value_of_move<G: Game>(self, position: &G, mv: G::Move) -> Option<i32> {
        let next = position.play(mv);
        Some(sign_across(position, &next) * self.entry(&next)?.value)
    }

    /// The book's moves in `position`, each with its value for the mover, the best first.
    ///
    /// The sort is stable, so equal moves keep their usual order: O(m log n) time and O(m) space for m moves.
    pub fn moves<G: Game>(self, position: &G) -> Vec<(G::Move, i32)> {
        let mut moves = Vec::new();
        if self.entry(position).is_some_and(|entry| entry.has_moves) {
            for mv in position.legal_moves() {
                moves.extend(self.value_of_move(position, mv).map(|value| (mv, value)));
            }
        }
        moves.sort_by_key(|&(_, value)| Reverse(value));
        moves
    }

    /// Whether the values in the books of the game `G` are proved margins, and not estimates.
    pub fn is_exact<G: Evaluate>() -> bool {
        G::ENDS_BY_MARGIN
    }

    /// Those of the book's moves in `position` that are as good as its best, each with its value.
    pub fn best_moves<G: Evaluate>(self, position: &G) -> Vec<(G::Move, i32)> {
        let mut moves = self.moves(position);
        let tolerance = if Book::is_exact::<G>() { 0 } else { EQUAL_POINTS };
        if let Some(&(_, best)) = moves.first() {
            moves.retain(|&(_, value)| value >= best - tolerance);
        }
        moves
    }

    /// The file of a book that has these `entries`.
    ///
    /// They are sorted so that they can be searched: O(n log n) time and O(n) space.
    pub fn file<G: Game>(entries: impl IntoIterator<Item = (G, BookEntry)>) -> Vec<u8> {
        let mut words = Vec::new();
        for (position, entry) in entries {
            let low_bits = (entry.value << 1) as u16 | u16::from(entry.has_moves);
            words.push(position.key() >> KEY_SHIFT << KEY_SHIFT | u64::from(low_bits));
        }
        words.sort_unstable();
        HEADER.iter().copied().chain(words.into_iter().flat_map(u64::to_le_bytes)).collect()
    }
}

/// What a value is multiplied by between the movers of `position` and of the `next` one. It is not always
/// -1, since in Kalah the same side may move twice.
pub(super) fn sign_across<G: Game>(position: &G, next: &G) -> i32 {
    position.turn().sign() * next.turn().sign()
}
