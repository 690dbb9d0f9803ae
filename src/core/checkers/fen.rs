//! Checkers positions as PDN FEN text, such as `B:Wa4,c4:Bb1,d1`.

use std::fmt;

use super::board::{Bitboard, Square, squares};
use super::notation::read_square;
use super::position::Checkers;
use super::rules::{BoardSize, CheckersRules};
use crate::core::game::{Game, Side};
use crate::core::notation::{SetupError, excerpt, number};

impl Checkers {
    /// Reads a PDN FEN, in which `B` is the first mover and `W` the second. Spaces, ranges, a
    /// final dot and either order of the lists are accepted. The move counts start at zero, even
    /// after counters such as `:H0:F1`.
    pub fn from_fen(rules: CheckersRules, fen: &str) -> Result<Self, SetupError> {
        let (position, crowned) = Checkers::from_fen_crowning(rules, fen)?;
        match crowned.first().map(|&square| position.write_square(square)) {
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
        let size = rules.size();
        let (turn, pieces, kings) = read_fields(size, fen)?;
        let arrived = |side: Side| pieces[side as usize] & size.crowning_row(side) & !kings;
        let crowned = arrived(Side::First) | arrived(Side::Second);
        Ok((Checkers::set_up(rules, turn, pieces, kings | crowned), squares(crowned).collect()))
    }
}

/// Reads the side to move, each side's pieces, and the kings among them.
fn read_fields(size: BoardSize, fen: &str) -> Result<(Side, [Bitboard; 2], Bitboard), SetupError> {
    let text = fen.trim().trim_end_matches('.').to_ascii_uppercase();
    let mut fields: Vec<_> = text.split(':').map(str::trim).collect();
    let is_counter = |field: &&str| field.strip_prefix(['H', 'F']).and_then(number).is_some();
    while fields.len() > 3 && fields.last().is_some_and(is_counter) {
        fields.pop();
    }
    let shape = || {
        let example = Checkers::new(CheckersRules::new(BoardSize::Four));
        let example =
            if size == BoardSize::Eight { "W:W27:BK31".into() } else { example.to_string() };
        SetupError(format!(
            "{} should be the side to move, a W list and a B list, as in {example}",
            excerpt(fen)
        ))
    };
    let [turn, one, other] = fields[..] else {
        return Err(shape());
    };
    let turn = match turn {
        "B" => Side::First,
        "W" => Side::Second,
        _ => {
            return Err(SetupError(format!(
                "the side to move must be B or W, not {}",
                excerpt(turn)
            )));
        }
    };
    let in_order =
        |b: &str, w: &str| Some([b.strip_prefix('B')?.to_owned(), w.strip_prefix('W')?.to_owned()]);
    let lists = in_order(one, other).or_else(|| in_order(other, one)).ok_or_else(shape)?;

    let (mut pieces, mut kings) = ([0; 2], 0);
    for (side, list) in lists.iter().enumerate() {
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let king = item.strip_prefix('K');
            for square in read_item(size, king.unwrap_or(item).trim())? {
                if (pieces[0] | pieces[1]) & square.bit() != 0 {
                    let name = Checkers::new(CheckersRules::new(size)).write_square(square);
                    return Err(SetupError(format!("square {name} is given twice")));
                }
                pieces[side] |= square.bit();
                kings |= king.map_or(0, |_| square.bit());
            }
        }
    }
    if pieces == [0; 2] {
        return Err(SetupError("the position has no pieces".into()));
    }
    Ok((turn, pieces, kings))
}

/// Reads one playable square, or a range of square numbers such as `1-12`.
fn read_item(size: BoardSize, item: &str) -> Result<Vec<Square>, SetupError> {
    let Some((low, high)) = item.split_once(Checkers::is_dash) else {
        let square = read_square(size, item)?;
        if !size.is_playable(square) {
            return Err(SetupError(format!(
                "{square} is a light square, and pieces stand on the dark ones"
            )));
        }
        return Ok(vec![square]);
    };
    match (number(low.trim()), number(high.trim())) {
        (Some(low @ 1..), Some(high @ ..=32)) if low <= high && size == BoardSize::Eight => {
            Ok((low..=high).filter_map(Square::from_number).collect())
        }
        _ => Err(SetupError(format!(
            "{} is not a rising range of 8x8 square numbers",
            excerpt(item)
        ))),
    }
}

impl fmt::Display for Checkers {
    /// Writes the FEN, with the W list first. Each list is sorted into reading order with the
    /// standard sort, since it is short: O(p log p) time and O(p) space for p pieces.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["B", "W"][self.turn() as usize])?;
        for (side, label) in [(Side::Second, ":W"), (Side::First, ":B")] {
            let mut list: Vec<_> = squares(self.pieces(side)).collect();
            list.sort_unstable_by_key(|&square| self.reading_order(square));
            f.write_str(label)?;
            for (index, square) in list.into_iter().enumerate() {
                f.write_str(if index > 0 { "," } else { "" })?;
                f.write_str(if self.kings & square.bit() != 0 { "K" } else { "" })?;
                if self.is_numbered() {
                    write!(f, "{}", square.number())?;
                } else {
                    f.write_str(&square.to_string().to_lowercase())?;
                }
            }
        }
        Ok(())
    }
}
