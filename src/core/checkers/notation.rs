//! Writing checkers moves, and reading them generously.

use super::board::Square;
use super::moves::CheckersMove;
use super::position::Checkers;
use super::rules::BoardSize;
use crate::core::game::{Game, Side};
use crate::core::notation::{MoveError, Notation, SetupError, excerpt, number};

/// The squares on the longest possible path: a start and nine landings.
const LONGEST_PATH: usize = 10;

impl Notation for Checkers {
    /// Black and White on 8x8, Green and Red on the small boards.
    fn side_name(&self, side: Side) -> &'static str {
        let is_eight = self.rules().size() == BoardSize::Eight;
        (if is_eight { ["Black", "White"] } else { ["Green", "Red"] })[side as usize]
    }

    /// Writes the whole path, joined by `x` for a capture and `-` for a step.
    fn write_move(&self, mv: CheckersMove) -> String {
        self.rules().size().write_path(mv.path(), mv.jumps() > 0)
    }

    /// Finds the moves with the given ends that pass the other given squares in order. The
    /// squares decide, not the signs between them. One scan of the m legal moves: O(m) time and space.
    fn matching_moves(&self, text: &str) -> Result<Vec<CheckersMove>, MoveError> {
        let readings = self.readings(text.trim())?;
        let mut moves = Vec::with_capacity(16);
        self.add_moves(&mut moves);
        moves.retain(|&mv| readings.iter().any(|path| fits(mv, path)));
        let whole = |mv: &CheckersMove| readings.iter().any(|p| mv.path().eq(p.iter().copied()));
        if moves.len() > 1 && readings.len() == 1 && moves.iter().any(whole) {
            moves.retain(whole);
        }
        match moves.len() {
            0 => Err(self.refusal(&readings[0])),
            1 => Ok(moves),
            _ => Ok(self.legal_moves().into_iter().filter(|mv| moves.contains(mv)).collect()),
        }
    }
}

impl BoardSize {
    /// Whether squares are written as numbers.
    pub(super) fn is_numbered(self) -> bool {
        self == BoardSize::Eight
    }

    /// Where `square` comes when squares are listed: by number, or by row and then file.
    pub(super) fn reading_order(self, square: Square) -> u8 {
        if self.is_numbered() { square.number() } else { square.0 }
    }

    /// The square as this board writes it. Light squares have no number.
    pub(super) fn square_name(self, square: Square) -> String {
        let has_number = self.is_numbered() && self.is_playable(square);
        if has_number { square.number().to_string() } else { square.to_string() }
    }

    /// The squares of `path`, joined as a step or as a `capture`.
    pub(super) fn write_path(self, path: impl Iterator<Item = Square>, capture: bool) -> String {
        let names: Vec<_> = path.map(|square| self.square_name(square)).collect();
        names.join(if capture { "x" } else { "-" })
    }
}

impl Checkers {
    /// The paths that `text` may spell, the likeliest first. Only digits that run together, as
    /// in `1115`, can spell more than one.
    fn readings(&self, text: &str) -> Result<Vec<Vec<Square>>, MoveError> {
        let run_together =
            text.len() <= 2 * LONGEST_PATH && text.bytes().all(|b| b.is_ascii_digit());
        if self.rules().size().is_numbered() && run_together && !text.is_empty() {
            let paths = split_digits(text);
            if !paths.is_empty() {
                return Ok(paths);
            }
        }
        Ok(vec![self.read_path(text)?])
    }

    /// Reads squares with any separator, or none, between them.
    fn read_path(&self, text: &str) -> Result<Vec<Square>, MoveError> {
        let size = self.rules().size();
        let not_a_move = || {
            let example = if size.is_numbered() { "11-15" } else { "B1-A2" };
            let text = excerpt(text);
            MoveError::Malformed(format!("{text} is not a move: give two squares, as in {example}"))
        };
        let mut path = Vec::with_capacity(2);
        let mut rest = text;
        while !rest.is_empty() || path.is_empty() {
            let letter = usize::from(rest.starts_with(|c: char| c.is_ascii_alphabetic()));
            let digits = rest[letter..].bytes().take_while(u8::is_ascii_digit).count();
            if digits == 0 || path.len() == 2 * LONGEST_PATH || (letter == 0 && !size.is_numbered())
            {
                return Err(not_a_move());
            }
            let (name, after) = rest.split_at(letter + digits);
            path.push(read_square(size, name).map_err(|why| MoveError::Malformed(why.0))?);
            rest = after.trim_start_matches(|c: char| c.is_whitespace() || is_sign(c));
        }
        // A jump written leg by leg names each landing twice. A king's round trip is no such thing.
        if path.len() > 2 {
            path.dedup();
        }
        Ok(path)
    }
}

/// Whether `c` is a dash of any kind.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{ff0d}')
}

/// Whether `c` may join two squares.
fn is_sign(c: char) -> bool {
    is_dash(c) || matches!(c, 'x' | 'X' | '×' | ':')
}

/// Reads one square of the board, playable or not: `b1`, or on 8x8 also `11`.
pub(super) fn read_square(size: BoardSize, name: &str) -> Result<Square, SetupError> {
    let width = size.width();
    let algebraic = || {
        let file = name.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
        let row = u8::try_from(number(name.get(1..)?)?).ok()?.checked_sub(1)?;
        if file < width && row < width { Square::new(file, row) } else { None }
    };
    let by_number =
        if size.is_numbered() { number(name).and_then(Square::from_number) } else { None };
    by_number.or_else(algebraic).ok_or_else(|| {
        let numbers = if size.is_numbered() { "1 to 32, or " } else { "" };
        let (name, last) = (excerpt(name), Square(9 * (width - 1)));
        SetupError(format!("there is no square {name}: the board runs from {numbers}A1 to {last}"))
    })
}

/// Every way to cut `digits` into square numbers, with two-digit numbers tried first.
///
/// Plain backtracking, as the input is at most 20 digits: O(1.62^n) time and space for n digits.
fn split_digits(digits: &str) -> Vec<Vec<Square>> {
    if digits.is_empty() {
        return vec![Vec::new()];
    }
    let mut paths = Vec::new();
    for (head, tail) in [2, 1].into_iter().filter_map(|length| digits.split_at_checked(length)) {
        if let Some(square) = number(head).and_then(Square::from_number) {
            paths.extend(split_digits(tail).into_iter().map(|rest| [vec![square], rest].concat()));
        }
    }
    paths
}

/// Whether `mv` has the ends of `path` and passes its other squares in order.
fn fits(mv: CheckersMove, path: &[Square]) -> bool {
    let [from, between @ .., to] = path else {
        return false;
    };
    let mut passed = mv.path().skip(1).take(mv.jumps().saturating_sub(1));
    (mv.from(), mv.to()) == (*from, *to) && between.iter().all(|&via| passed.any(|at| at == via))
}
