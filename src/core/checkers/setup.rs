//! Setting up a checkers position: from its pieces, or from PDN FEN text such as `B:Wa4,c4:Bb1,d1`.

use std::fmt;

use super::board::{Square, squares};
use super::notation::{is_dash, read_square};
use super::position::{Checkers, Piece};
use super::rules::{BoardSize, CheckersRules};
use crate::core::game::{Game, Side};
use crate::core::notation::{SetupError, excerpt, number, read_turn};

impl Checkers {
    /// The position with these `pieces` and `turn` to move, and its move counts at zero.
    ///
    /// It refuses a square that is light, off the board or given twice, a man on its crowning row,
    /// and an empty board.
    pub fn from_pieces(
        rules: CheckersRules,
        turn: Side,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Checkers, SetupError> {
        let (size, mut sides, mut kings) = (rules.size(), [0; 2], 0);
        for (square, piece) in pieces {
            let name = size.square_name(square);
            let fault = if square.file().max(square.row()) >= size.width() {
                format!("{name} is off the {0}x{0} board", size.width())
            } else if !size.is_playable(square) {
                format!("{name} is a light square, and pieces stand on the dark ones")
            } else if (sides[0] | sides[1]) & square.bit() != 0 {
                format!("square {name} is given twice")
            } else if !piece.is_king() && size.crowns(piece.side(), square) {
                format!("a man cannot stand on {name}, in its crowning row: make it a king")
            } else {
                sides[piece.side() as usize] |= square.bit();
                kings |= if piece.is_king() { square.bit() } else { 0 };
                continue;
            };
            return Err(SetupError(fault));
        }
        if sides == [0; 2] {
            return Err(SetupError("the position has no pieces".into()));
        }
        Ok(Checkers::set_up(rules, turn, sides, kings))
    }

    /// Reads a PDN FEN, in which `B` is the first mover and `W` the second. Spaces, ranges, a
    /// final dot and either order of the lists are accepted. The move counts start at zero, even
    /// after counters such as `:H0:F1`.
    pub fn from_fen(rules: CheckersRules, fen: &str) -> Result<Self, SetupError> {
        let (position, crowned) = Checkers::from_fen_crowning(rules, fen)?;
        match crowned.first().map(|&square| rules.size().square_name(square)) {
            None => Ok(position),
            Some(name) => Err(SetupError(format!(
                "a man cannot stand on {name}, in its crowning row: write K{name} for a king"
            ))),
        }
    }

    /// Like [`from_fen`](Self::from_fen), but reads a man on its crowning row as a king, as
    /// published set-ups need. Also returns the squares of the men that it crowned.
    pub fn from_fen_crowning(
        rules: CheckersRules,
        fen: &str,
    ) -> Result<(Self, Vec<Square>), SetupError> {
        let (turn, lists) = read_fields(rules.size(), fen)?;
        let (mut pieces, mut crowned) = (Vec::new(), 0);
        for (side, list) in Side::BOTH.into_iter().zip(lists) {
            for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
                let king = item.strip_prefix('K');
                for square in read_item(rules.size(), king.unwrap_or(item).trim())? {
                    let is_crowned = king.is_none() && rules.size().crowns(side, square);
                    crowned |= if is_crowned { square.bit() } else { 0 };
                    let kind = if is_crowned || king.is_some() { Piece::King } else { Piece::Man };
                    pieces.push((square, kind(side)));
                }
            }
        }
        Ok((Checkers::from_pieces(rules, turn, pieces)?, squares(crowned).collect()))
    }
}

/// Reads the side to move, and finds each side's list of pieces.
fn read_fields(size: BoardSize, fen: &str) -> Result<(Side, [String; 2]), SetupError> {
    let text = fen.trim().trim_end_matches('.').to_ascii_uppercase();
    let mut fields: Vec<_> = text.split(':').map(str::trim).collect();
    let is_counter = |field: &&str| field.strip_prefix(['H', 'F']).and_then(number).is_some();
    while fields.len() > 3 && fields.last().is_some_and(is_counter) {
        fields.pop();
    }
    let shape = || {
        let example = if size.is_numbered() { "W:W27:BK31" } else { "B:Wa4,c4:Bb1,d1" };
        let fen = excerpt(fen);
        SetupError(format!(
            "{fen} should be the side to move, a W list and a B list, as in {example}"
        ))
    };
    let [turn, one, other] = fields[..] else { return Err(shape()) };
    let turn = read_turn(turn, ["B", "W"])?;
    let in_order =
        |b: &str, w: &str| Some([b.strip_prefix('B')?.to_owned(), w.strip_prefix('W')?.to_owned()]);
    Ok((turn, in_order(one, other).or_else(|| in_order(other, one)).ok_or_else(shape)?))
}

/// Reads one square, or a range of square numbers such as `1-12`.
fn read_item(size: BoardSize, item: &str) -> Result<Vec<Square>, SetupError> {
    let Some((low, high)) = item.split_once(is_dash) else {
        return Ok(vec![read_square(size, item)?]);
    };
    if let (Some(low @ 1..), Some(high @ ..=32)) = (number(low.trim()), number(high.trim()))
        && low <= high
        && size.is_numbered()
    {
        return Ok((low..=high).filter_map(Square::from_number).collect());
    }
    Err(SetupError(format!("{} is not a rising range of 8x8 square numbers", excerpt(item))))
}

impl fmt::Display for Checkers {
    /// Writes the FEN, with the W list first. Each list is sorted into reading order with the
    /// standard sort, since it is short: O(p log p) time and O(p) space for p pieces.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.rules().size();
        f.write_str(["B", "W"][self.turn() as usize])?;
        for (side, label) in [(Side::Second, ":W"), (Side::First, ":B")] {
            let mut pieces: Vec<_> = self.pieces_of(side).collect();
            pieces.sort_unstable_by_key(|&(square, _)| size.reading_order(square));
            let name = |(square, piece): (Square, Piece)| {
                let crown = if piece.is_king() { "K" } else { "" };
                format!("{crown}{}", size.square_name(square).to_lowercase())
            };
            write!(f, "{label}{}", pieces.into_iter().map(name).collect::<Vec<_>>().join(","))?;
        }
        Ok(())
    }
}
