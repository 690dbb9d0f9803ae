//! Writing checkers moves, and reading the many ways in which people write them.
//!
//! A *path* is a list of squares: where a piece starts, and each square that it then stands on.

use super::board::Square;
use super::moves::CheckersMove;
use super::position::Checkers;
use super::rules::BoardSize;
use crate::core::game::{Game, Side};
use crate::core::notation::{MoveError, Notation, SetupError, excerpt, read_number};

/// The squares on the longest possible path: a start and nine landings.
const LONGEST_PATH: usize = 10;

impl Notation for Checkers {
    /// The side's name: Black or White on 8x8, and Green or Red on the small boards.
    fn side_name(&self, side: Side) -> &'static str {
        let is_eight = self.rules().size() == BoardSize::Eight;
        let names = if is_eight { ["Black", "White"] } else { ["Green", "Red"] };
        names[side as usize]
    }

    /// Writes the move's whole path, joined by `x` for a capture and `-` for a step.
    fn write_move(&self, mv: CheckersMove) -> String {
        let is_capture = mv.jumps() > 0;
        self.rules().size().write_path(mv.path(), is_capture)
    }

    /// Finds the legal moves that start and end where `text` says, and pass its other squares in
    /// order. Only the squares count, so `-` and `x` mean the same.
    ///
    /// The m legal moves are few, so they are scanned: O(m) time and space, and O(m^2) time to list
    /// several in order.
    fn matching_moves(&self, text: &str) -> Result<Vec<CheckersMove>, MoveError> {
        let paths = possible_paths(self.rules().size(), text.trim())?;
        let mut matches = Vec::with_capacity(16);
        self.add_moves(&mut matches);
        matches.retain(|&mv| paths.iter().any(|path| fits(mv, path)));

        // A move that is written out in full wins over longer ones that share its squares.
        if let [path] = &paths[..]
            && matches.len() > 1
        {
            let is_spelled_out = |mv: &CheckersMove| mv.path().eq(path.iter().copied());
            if matches.iter().any(is_spelled_out) {
                matches.retain(is_spelled_out);
            }
        }
        if matches.is_empty() {
            let is_written_as_capture = text.contains(is_capture_sign);
            return Err(self.refusal(&paths[0], is_written_as_capture));
        }
        if matches.len() == 1 {
            return Ok(matches);
        }
        let mut in_order = self.legal_moves();
        in_order.retain(|mv| matches.contains(mv));
        Ok(in_order)
    }
}

impl BoardSize {
    /// Whether this board's squares are written as numbers, such as `11`, and not as in `B1`.
    pub(super) fn is_numbered(self) -> bool {
        self == BoardSize::Eight
    }

    /// The place of `square` in a list of this board's squares: by number, or by row and then file.
    pub(super) fn reading_order(self, square: Square) -> u8 {
        if self.is_numbered() { square.number() } else { square.0 }
    }

    /// The name of `square` on this board. A light square has no number, and is always written as
    /// in `B1`.
    pub(super) fn square_name(self, square: Square) -> String {
        let has_number = self.is_numbered() && self.is_playable(square);
        if has_number { square.number().to_string() } else { square.to_string() }
    }

    /// Writes the squares of `path`, joined by `x` for a capture and by `-` for a step.
    pub(super) fn write_path(self, path: impl Iterator<Item = Square>, is_capture: bool) -> String {
        let names: Vec<String> = path.map(|square| self.square_name(square)).collect();
        names.join(if is_capture { "x" } else { "-" })
    }
}

/// The paths that `text` may stand for on a board of `size`, the likeliest first. Only digits that
/// run together, as in `1115`, can stand for more than one.
fn possible_paths(size: BoardSize, text: &str) -> Result<Vec<Vec<Square>>, MoveError> {
    let is_all_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if size.is_numbered() && is_all_digits && text.len() <= 2 * LONGEST_PATH {
        let paths = split_digits(text);
        if !paths.is_empty() {
            return Ok(paths);
        }
    }
    Ok(vec![read_path(size, text)?])
}

/// Reads `text` as a path of one square or more, with any separator, or none, between them.
fn read_path(size: BoardSize, text: &str) -> Result<Vec<Square>, MoveError> {
    let not_a_move = || {
        let example = if size.is_numbered() { "11-15" } else { "B1-A2" };
        let text = excerpt(text);
        MoveError::Malformed(format!("{text} is not a move: give two squares, as in {example}"))
    };
    let mut path = Vec::with_capacity(2);
    let mut rest = text;
    while !rest.is_empty() || path.is_empty() {
        let (name, after) = split_off_square(size, rest).ok_or_else(not_a_move)?;
        if path.len() == 2 * LONGEST_PATH {
            return Err(not_a_move());
        }
        let square = read_square(size, name).map_err(|error| MoveError::Malformed(error.0))?;
        path.push(square);
        rest = after.trim_start_matches(is_separator);
    }
    // A jump that is written leg by leg, as in `9x18 18x27`, names each landing twice. With only
    // two squares that are the same, a king has jumped all the way round, and both are kept.
    if path.len() > 2 {
        path.dedup();
    }
    Ok(path)
}

/// Splits `text` after the name of a square at its start: a letter and digits, or on a numbered
/// board digits alone. It gives `None` if `text` does not start with such a name.
fn split_off_square(size: BoardSize, text: &str) -> Option<(&str, &str)> {
    let has_letter = text.starts_with(|character: char| character.is_ascii_alphabetic());
    if !has_letter && !size.is_numbered() {
        return None;
    }
    let letters = if has_letter { 1 } else { 0 };
    let digits = text[letters..].bytes().take_while(u8::is_ascii_digit).count();
    if digits == 0 { None } else { Some(text.split_at(letters + digits)) }
}

/// Whether `character` is a dash of any kind, including those that word processors put in.
pub fn is_dash(character: char) -> bool {
    matches!(
        character,
        '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{ff0d}'
    )
}

/// Whether `character` may stand between two squares of a move.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_dash(character) || is_capture_sign(character)
}

/// Whether `character` is one of those that people put between the squares of a capture.
fn is_capture_sign(character: char) -> bool {
    matches!(character, 'x' | 'X' | '×' | ':')
}

/// Reads the name of one square of the board, playable or not: `b1`, or on 8x8 also `11`.
pub(super) fn read_square(size: BoardSize, name: &str) -> Result<Square, SetupError> {
    if size.is_numbered()
        && let Some(square) = read_number(name).and_then(Square::from_number)
    {
        return Ok(square);
    }
    read_file_and_row(size, name).ok_or_else(|| no_such_square(size, name))
}

/// Reads a square that is written as a letter and a number, as in `b1`, if it is on a board of
/// `size`.
fn read_file_and_row(size: BoardSize, name: &str) -> Option<Square> {
    let letter = name.bytes().next()?.to_ascii_lowercase();
    let number = read_number(name.get(1..)?)?;
    let file = letter.checked_sub(b'a')?;
    let row = u8::try_from(number).ok()?.checked_sub(1)?;
    if file < size.width() && row < size.width() { Square::new(file, row) } else { None }
}

/// The error for a `name` that is no square of a board of `size`.
fn no_such_square(size: BoardSize, name: &str) -> SetupError {
    let name = excerpt(name);
    let numbers = if size.is_numbered() { "1 to 32, or " } else { "" };
    let last = size.width() - 1;
    let corner = Square(8 * last + last);
    SetupError(format!("there is no square {name}: the board runs from {numbers}A1 to {corner}"))
}

/// Finds every way to cut `digits` into square numbers, with two-digit numbers tried first.
///
/// Plain backtracking will do, as there are at most 20 digits: O(1.62^n) time and space for n
/// digits.
fn split_digits(digits: &str) -> Vec<Vec<Square>> {
    if digits.is_empty() {
        return vec![Vec::new()];
    }
    let mut paths = Vec::new();
    for length in [2, 1] {
        let Some((head, tail)) = digits.split_at_checked(length) else { continue };
        let Some(first) = read_number(head).and_then(Square::from_number) else { continue };
        for mut path in split_digits(tail) {
            path.insert(0, first);
            paths.push(path);
        }
    }
    paths
}

/// Whether `mv` starts and ends as `path` does, and passes the path's other squares in order.
fn fits(mv: CheckersMove, path: &[Square]) -> bool {
    let [from, between @ .., to] = path else {
        return false;
    };
    if mv.from() != *from || mv.to() != *to {
        return false;
    }
    let mut stops_on_the_way = mv.path().skip(1).take(mv.jumps().saturating_sub(1));
    // Each `any` goes on from where the last one stopped, which is what checks the order.
    between.iter().all(|&wanted| stops_on_the_way.any(|stop| stop == wanted))
}
