//! A move being picked on the board.

use plyboard::MoveError;

use crate::tui::board::Board;
use crate::tui::input::Spot;

/// The cursor, and what has been picked with it.
#[derive(Default)]
pub struct Picking {
    pub cursor: Spot,
    /// A piece, and the squares of its jump so far.
    pub picked: Vec<Spot>,
}

impl Picking {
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

    /// Drops any picks, and takes the cursor back to the piece that was picked up.
    pub fn cancel(&mut self) {
        if let Some(&piece) = self.picked.first() {
            self.cursor = piece;
        }
        self.picked.clear();
    }

    /// Takes the cursor to the start of a hinted move, whose way is `spots`. A hint that `is_partial`
    /// picks the piece up as well. A hole is a whole move, so a partial hint does not point at one.
    pub fn point_at(&mut self, spots: &[Spot], is_partial: bool) {
        if is_partial && spots.len() == 1 {
            return;
        }
        self.cursor = spots[0];
        self.picked = if is_partial { vec![self.cursor] } else { Vec::new() };
    }

    /// Picks up the piece that the half-typed move `text` names, or else drops any picks. The
    /// longest start of the text that names a square counts, so `11` is not taken for `1`.
    pub fn follow_text<G: Board>(&mut self, position: &G, text: &str) {
        let (text, mut named) = (text.trim().to_uppercase(), (0, Vec::new()));
        for (mv, spots) in position.continuations(&[]) {
            let (written, at) = (position.write_move(mv), spots[0]);
            let algebraic = format!("{}{}", char::from(b'A' + at.column), at.row + 1);
            let names = [written.split(['-', 'x']).next().unwrap_or_default(), &algebraic];
            let length =
                names.iter().filter(|name| text.starts_with(**name)).map(|name| name.len()).max();
            if length > Some(named.0) {
                named = (length.unwrap_or(0), spots);
            }
        }
        self.cursor = named.1.first().copied().unwrap_or(self.cursor);
        self.picked = if named.1.len() > 1 { vec![self.cursor] } else { Vec::new() };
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
