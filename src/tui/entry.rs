//! A move being entered, by cursor, mouse or typing.

use plyboard::MoveError;

use crate::tui::board::Board;
use crate::tui::field::Field;
use crate::tui::input::Spot;

/// Whether `letter` belongs to typed moves. Commands take the other letters, until the move box
/// holds text.
pub fn is_move_letter(letter: char) -> bool {
    matches!(letter, 'a'..='h' | 'x' | '0'..='9' | '-' | ':') || !letter.is_ascii()
}

/// What the player has entered so far.
pub struct Entry {
    pub cursor: Spot,
    /// A piece, and the squares of its jump so far.
    pub picked: Vec<Spot>,
    pub typed: Field,
}

impl Entry {
    /// Nothing entered, with the cursor on something that can move.
    pub fn new<G: Board>(position: &G) -> Entry {
        let mut entry = Entry {
            cursor: Spot { column: 0, row: 0 },
            picked: Vec::new(),
            typed: Field::default(),
        };
        entry.begin_turn(position);
        entry
    }

    /// Drops any picks, and takes the cursor to the nearest piece or hole that can move.
    ///
    /// One scan of the m legal moves: O(m) time and space.
    pub fn begin_turn<G: Board>(&mut self, position: &G) {
        self.picked.clear();
        let starts = position.continuations(&[]).into_iter().map(|(_, spots)| spots[0]);
        let distance =
            |at: &Spot| at.column.abs_diff(self.cursor.column) + at.row.abs_diff(self.cursor.row);
        self.cursor = starts.min_by_key(distance).unwrap_or(self.cursor);
    }

    /// Drops any picks for the typed move, and puts the cursor on that once it is a legal one.
    pub fn follow_text<G: Board>(&mut self, position: &G) {
        self.picked.clear();
        if let Ok(mv) = position.parse_move(self.typed.text()) {
            self.cursor = position.spots(mv)[0];
        }
    }

    /// Picks the spot under the cursor, and returns the move if that completes one.
    pub fn pick<G: Board>(&mut self, position: &G) -> Result<Option<G::Move>, MoveError> {
        let at = self.cursor;
        if self.picked == [at] {
            self.picked.clear();
            return Ok(None);
        }
        let extended = [&self.picked[..], &[at]].concat();
        // Another piece may be taken up instead, but not in the middle of a jump.
        let afresh = (self.picked.len() == 1).then(|| vec![at]);
        for spots in [extended.clone()].into_iter().chain(afresh) {
            let ways = position.continuations(&spots);
            if let Some(&(mv, _)) = ways.iter().find(|(_, whole)| *whole == spots) {
                self.picked.clear();
                return Ok(Some(mv));
            } else if !ways.is_empty() {
                self.picked = spots;
                return Ok(None);
            }
        }
        if self.picked.len() > 1 {
            return Err(MoveError::Illegal(
                "finish the jump on a marked square, or press Esc to cancel it".into(),
            ));
        }
        let mv = position.read_spots(&extended)?;
        self.picked.clear();
        Ok(Some(mv))
    }
}
