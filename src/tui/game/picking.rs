//! A move being picked on the board, a spot at a time. A spot is a square or a hole.

use plyboard::MoveError;

use crate::tui::board::Board;
use crate::tui::input::Spot;

/// The cursor, and what has been picked with it.
#[derive(Default)]
pub struct Picking {
    pub cursor: Spot,
    /// The square of the piece that has been picked up, and the squares of its jump so far.
    pub picked: Vec<Spot>,
}

impl Picking {
    /// Drops any picks, and takes the cursor to the nearest piece or hole that can move in `position`.
    ///
    /// There are few legal moves, so all are scanned: O(m) time and space for m of them.
    pub fn begin_turn<G: Board>(&mut self, position: &G) {
        self.picked.clear();
        let starts = position.continuations(&[]).into_iter().map(|(_, spots)| spots[0]);
        if let Some(nearest) = starts.min_by_key(|&start| distance(self.cursor, start)) {
            self.cursor = nearest;
        }
    }

    /// Drops any picks, and takes the cursor back to the piece that was picked up.
    pub fn cancel(&mut self) {
        if let Some(&piece) = self.picked.first() {
            self.cursor = piece;
        }
        self.picked.clear();
    }

    /// Takes the cursor to the first of the `spots` of a hinted move. A hint that `is_partial` names only
    /// the piece, so the piece is picked up as well.
    pub fn point_at(&mut self, spots: &[Spot], is_partial: bool) {
        // A hole is a whole move, so pointing at it would give away more than a part.
        if is_partial && spots.len() == 1 {
            return;
        }
        self.cursor = spots[0];
        self.picked = if is_partial { vec![self.cursor] } else { Vec::new() };
    }

    /// Takes the cursor to the piece or hole that the half-typed move `text` starts with, and picks up a
    /// piece. If the text names none that can move, any picks are dropped.
    pub fn follow_text<G: Board>(&mut self, position: &G, text: &str) {
        self.picked.clear();
        let Some(spots) = move_begun_by(position, text) else { return };
        self.cursor = spots[0];
        // A hole is a whole move, and so is never held.
        if spots.len() > 1 {
            self.picked.push(self.cursor);
        }
    }

    /// Picks the spot under the cursor, and returns the move if that completes one. Fails if no legal
    /// move of `position` goes that way.
    pub fn pick<G: Board>(&mut self, position: &G) -> Result<Option<G::Move>, MoveError> {
        // Picking a piece a second time puts it down.
        if self.picked == [self.cursor] {
            self.picked.clear();
            return Ok(None);
        }
        let mut spots = self.picked.clone();
        spots.push(self.cursor);
        if starts_a_move(position, &spots) {
            return Ok(self.accept(position, spots));
        }
        if self.picked.len() > 1 {
            let advice = "finish the jump on a marked square, or press Esc to cancel it";
            return Err(MoveError::Illegal(advice.into()));
        }
        // Before a jump has begun, another piece may be picked up instead.
        if starts_a_move(position, &[self.cursor]) {
            return Ok(self.accept(position, vec![self.cursor]));
        }
        // The rules have the last word. They may know a short way to give a move, or else say what is wrong.
        let mv = position.read_spots(&spots)?;
        self.picked.clear();
        Ok(Some(mv))
    }

    /// Takes `spots`, which start a legal move of `position`, as what has been picked. If they are a whole
    /// move, returns that and drops the picks.
    fn accept<G: Board>(&mut self, position: &G, spots: Vec<Spot>) -> Option<G::Move> {
        for (mv, all_spots) in position.continuations(&spots) {
            if all_spots == spots {
                self.picked.clear();
                return Some(mv);
            }
        }
        self.picked = spots;
        None
    }
}

/// How many steps along columns and rows lie between two spots.
fn distance(from: Spot, to: Spot) -> u8 {
    from.column.abs_diff(to.column) + from.row.abs_diff(to.row)
}

/// Whether some legal move of `position` starts with these `spots`.
fn starts_a_move<G: Board>(position: &G, spots: &[Spot]) -> bool {
    !position.continuations(spots).is_empty()
}

/// The spots of a legal move whose first spot is named at the start of `text`. The longest name counts,
/// so that `11` is not taken for `1`.
///
/// There are few legal moves, so all are scanned: O(m) time and space for m of them.
fn move_begun_by<G: Board>(position: &G, text: &str) -> Option<Vec<Spot>> {
    let text = text.trim().to_uppercase();
    let mut found = None;
    let mut longest = 0;
    for (mv, spots) in position.continuations(&[]) {
        // A spot may be named as the game writes it, or by its column and row, such as `B1`.
        let written = position.write_move(mv);
        let usual_name = written.split(['-', 'x', ':']).next().unwrap_or_default();
        let coordinates = format!("{}{}", char::from(b'A' + spots[0].column), spots[0].row + 1);
        for name in [usual_name, &coordinates] {
            if text.starts_with(name) && name.len() > longest {
                longest = name.len();
                found = Some(spots.clone());
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use plyboard::{BoardSize, Checkers, CheckersRules, Notation, Variant};

    use super::*;

    #[test]
    fn a_flying_king_may_be_picked_through_any_of_its_landings() {
        let rules = CheckersRules::new(BoardSize::Eight).with_variant(Variant::Russian);
        let position = Checkers::from_fen(rules, "W:WKa1:Bb2,f6,a7").unwrap();
        for landing in [2, 3, 4] {
            let mut picking = Picking::default();
            let mut picked = None;
            for place in [0, landing, 6] {
                picking.cursor = Spot { column: place, row: place };
                picked = picking.pick(&position).unwrap();
            }
            assert_eq!(picked, position.parse_move("a1:g7").ok());
        }
    }
}
