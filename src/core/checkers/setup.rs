//! Setting up a checkers position, from its pieces or from text.
//!
//! The text is a *FEN*, as PDN game files have it. `B:Wa4,Kc4:Bb1,d1` has three fields: the side to
//! move, White's pieces and Black's. `K` marks a king. Black is the first mover, except in Russian
//! and Brazilian draughts.

use std::fmt;

use super::board::{Bitboard, Square, squares};
use super::moves::MOST_JUMPS;
use super::notation::{is_dash, read_square};
use super::position::{Checkers, Piece};
use super::rules::CheckersRules;
use crate::core::game::{Game, Side};
use crate::core::notation::{SetupError, excerpt, read_number, read_turn};

impl Checkers {
    /// The position with these `pieces` and `turn` to move, and its move counts at zero.
    ///
    /// It refuses a square that is light, off the board or given twice, a man on its crowning row,
    /// and an empty board. With flying kings it refuses more than 12 pieces a side.
    pub fn from_pieces(
        rules: CheckersRules,
        turn: Side,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Checkers, SetupError> {
        let mut sides = [0; 2];
        let mut kings = 0;
        for (square, piece) in pieces {
            let occupied = sides[0] | sides[1];
            check_placement(rules, square, piece, occupied)?;
            sides[piece.side() as usize] |= square.bit();
            if piece.is_king() {
                kings |= square.bit();
            }
        }
        if sides == [0, 0] {
            return Err(SetupError("the position has no pieces".into()));
        }
        let is_crowded = sides.iter().any(|side| side.count_ones() as usize > MOST_JUMPS);
        if is_crowded && rules.has_flying_kings() {
            return Err(SetupError(format!(
                "with flying kings, a side has at most {MOST_JUMPS} pieces"
            )));
        }
        Ok(Checkers::set_up(rules, turn, sides, kings))
    }

    /// Reads a PDN FEN, in which `B` is the first mover unless White starts. Spaces, ranges, a
    /// final dot and either order of the lists are accepted. The move counts start at zero, even
    /// after counters such as `:H0:F1`.
    pub fn from_fen(rules: CheckersRules, fen: &str) -> Result<Self, SetupError> {
        let (position, crowned) = Checkers::from_fen_crowning(rules, fen)?;
        if let Some(&square) = crowned.first() {
            let name = rules.square_name(square);
            return Err(SetupError(format!(
                "a man cannot stand on {name}, in its crowning row: write K{name} for a king"
            )));
        }
        Ok(position)
    }

    /// Reads a PDN FEN as [`from_fen`](Self::from_fen) does, but takes a man on its crowning row to
    /// be a king, as published set-ups need. It also returns the squares of the men that it
    /// crowned.
    pub fn from_fen_crowning(
        rules: CheckersRules,
        fen: &str,
    ) -> Result<(Self, Vec<Square>), SetupError> {
        let (turn, lists) = read_fields(rules, fen)?;
        let mut pieces = Vec::new();
        for (side, list) in Side::BOTH.into_iter().zip(lists) {
            pieces.extend(read_pieces(rules, side, &list)?);
        }
        let mut crowned = 0;
        for (square, piece) in &mut pieces {
            if !piece.is_king() && rules.size().crowns(piece.side(), *square) {
                *piece = Piece::King(piece.side());
                crowned |= square.bit();
            }
        }
        let position = Checkers::from_pieces(rules, turn, pieces)?;
        Ok((position, squares(crowned).collect()))
    }
}

/// Checks that `piece` may be put on `square`, on a board of these `rules` whose `occupied` squares are
/// taken.
fn check_placement(
    rules: CheckersRules,
    square: Square,
    piece: Piece,
    occupied: Bitboard,
) -> Result<(), SetupError> {
    // Ballots and puzzles check thousands of set-ups, so the name is made only for a message.
    let name = || rules.square_name(square);
    let size = rules.size();
    let width = size.width();
    let fault = if square.file() >= width || square.row() >= width {
        format!("{} is off the {width}x{width} board", name())
    } else if !size.is_playable(square) {
        format!("{} is a light square, and pieces stand on the dark ones", name())
    } else if occupied & square.bit() != 0 {
        format!("square {} is given twice", name())
    } else if !piece.is_king() && size.crowns(piece.side(), square) {
        format!("a man cannot stand on {}, in its crowning row: make it a king", name())
    } else {
        return Ok(());
    };
    Err(SetupError(fault))
}

/// Splits a FEN into the side to move and two lists of pieces, the first mover's first. The lists
/// come in upper case, and without their leading `B` and `W`.
fn read_fields(rules: CheckersRules, fen: &str) -> Result<(Side, [String; 2]), SetupError> {
    let text = fen.trim().trim_end_matches('.').to_ascii_uppercase();
    let mut fields: Vec<&str> = text.split(':').map(str::trim).collect();
    while fields.len() > 3 && fields.last().is_some_and(|field| is_move_counter(field)) {
        fields.pop();
    }
    let [turn, one_list, other_list] = fields[..] else {
        return Err(not_a_fen(rules, fen));
    };
    let [first_letter, second_letter] = side_letters(rules);
    let turn = read_turn(turn, [first_letter, second_letter])?;
    let list_of = |letter| one_list.strip_prefix(letter).or(other_list.strip_prefix(letter));
    let first = list_of(first_letter).ok_or_else(|| not_a_fen(rules, fen))?;
    let second = list_of(second_letter).ok_or_else(|| not_a_fen(rules, fen))?;
    Ok((turn, [first.to_owned(), second.to_owned()]))
}

/// The letters of the first and the second side in a FEN under these `rules`.
fn side_letters(rules: CheckersRules) -> [&'static str; 2] {
    if rules.variant().white_starts() { ["W", "B"] } else { ["B", "W"] }
}

/// Whether a FEN's `field` is a count of moves, such as `H0` or `F1`, which some programs add at
/// the end.
fn is_move_counter(field: &str) -> bool {
    field.strip_prefix(['H', 'F']).and_then(read_number).is_some()
}

/// The error for `text` that does not have the three fields of a FEN.
fn not_a_fen(rules: CheckersRules, text: &str) -> SetupError {
    let example = if rules.is_numbered() { "W:W27:BK31" } else { "B:Wa4,c4:Bb1,d1" };
    let text = excerpt(text);
    SetupError(format!(
        "{text} should be the side to move, a W list and a B list of pieces, as in {example}"
    ))
}

/// Reads the `list` of one side's pieces in a FEN, such as `1-4,K9`.
fn read_pieces(
    rules: CheckersRules,
    side: Side,
    list: &str,
) -> Result<Vec<(Square, Piece)>, SetupError> {
    let mut pieces = Vec::new();
    for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let piece = if item.starts_with('K') { Piece::King(side) } else { Piece::Man(side) };
        let place = item.strip_prefix('K').unwrap_or(item).trim();
        for square in read_square_or_range(rules, place)? {
            pieces.push((square, piece));
        }
    }
    Ok(pieces)
}

/// Reads one square, or a range of square numbers such as `1-12`.
fn read_square_or_range(rules: CheckersRules, text: &str) -> Result<Vec<Square>, SetupError> {
    let Some((low, high)) = text.split_once(is_dash) else {
        return Ok(vec![read_square(rules, text)?]);
    };
    if let Some(low) = read_number(low.trim())
        && let Some(high) = read_number(high.trim())
        && low <= high
        && let Some(range) = (low..=high).map(|number| rules.numbered_square(number)).collect()
    {
        return Ok(range);
    }
    let text = excerpt(text);
    Err(SetupError(format!(
        "{text} is not a range of squares: on 8x8, give a lower number and a higher, as in 1-12"
    )))
}

/// Writes the list of `side`'s pieces for a FEN, such as `a4,Kc4`.
///
/// The list is short, so the standard sort puts it in reading order: O(p log p) time and O(p) space
/// for p pieces.
fn write_pieces(position: &Checkers, side: Side) -> String {
    let rules = position.rules();
    let mut pieces: Vec<(Square, Piece)> = position.pieces_of(side).collect();
    pieces.sort_unstable_by_key(|&(square, _)| rules.reading_order(square));
    let mut names = Vec::new();
    for (square, piece) in pieces {
        let crown = if piece.is_king() { "K" } else { "" };
        let square = rules.square_name(square).to_lowercase();
        names.push(format!("{crown}{square}"));
    }
    names.join(",")
}

impl fmt::Display for Checkers {
    /// Writes the position as a PDN FEN, with the W list first.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = side_letters(self.rules())[self.turn() as usize];
        let white_starts = self.rules().variant().white_starts();
        let white_side = if white_starts { Side::First } else { Side::Second };
        let white = write_pieces(self, white_side);
        let black = write_pieces(self, white_side.other());
        write!(f, "{turn}:W{white}:B{black}")
    }
}
