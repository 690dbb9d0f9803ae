//! Writing checkers moves, and reading the many ways in which people write them.
//!
//! A *path* is a list of squares: where a piece starts, and each square that it then stands on.

use super::board::Square;
use super::moves::{CheckersMove, MOST_JUMPS};
use super::position::Checkers;
use super::rules::{BoardSize, CheckersRules};
use super::variant::Variant;
use crate::core::game::{Game, Side};
use crate::core::notation::{MoveError, Notation, SetupError, excerpt, read_number};

/// The squares on the longest possible path: a start and its landings.
const LONGEST_PATH: usize = MOST_JUMPS + 1;
/// The most digits that are read as square numbers with nothing between them.
const MOST_DIGITS: usize = 20;

impl Notation for Checkers {
    /// The side's name: Black or White on 8x8, and Green or Red on the small boards. In Russian and
    /// Brazilian draughts it is White or Black on any board.
    fn side_name(&self, side: Side) -> &'static str {
        let names = if self.rules().variant().white_starts() {
            ["White", "Black"]
        } else if self.rules().size() == BoardSize::Eight {
            ["Black", "White"]
        } else {
            ["Green", "Red"]
        };
        names[side as usize]
    }

    /// Writes the move's whole path, joined by `x` or `:` for a capture and `-` for a step.
    fn write_move(&self, mv: CheckersMove) -> String {
        let is_capture = mv.jumps() > 0;
        self.rules().write_path(mv.path(), is_capture)
    }

    /// Finds the legal moves that start and end where `text` says, and pass its other squares in
    /// order. Only the squares count, so `-` and `x` mean the same.
    ///
    /// The m legal moves are few, so they are scanned: O(m) time and space, and O(m^2) time to list
    /// several in order.
    fn matching_moves(&self, text: &str) -> Result<Vec<CheckersMove>, MoveError> {
        let paths = possible_paths(self.rules(), text.trim())?;
        let mut matches = Vec::with_capacity(16);
        self.add_moves(&mut matches);
        // Under house rules a capture may be given by any of the paths that are the same move.
        let has_house_moves = self.rules().has_house_moves();
        if has_house_moves && !self.is_out_of_moves() {
            matches.extend(self.legal_capture_paths());
        }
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
        if matches.len() == 1 && !has_house_moves {
            return Ok(matches);
        }
        let mut in_order = self.legal_moves();
        if has_house_moves {
            in_order.retain(|&mv| matches.iter().any(|&path| self.is_same_move(mv, path)));
        } else {
            in_order.retain(|mv| matches.contains(mv));
        }
        Ok(in_order)
    }
}

impl CheckersRules {
    /// Whether squares are written as numbers, such as `11`, and not as in `B1`.
    pub fn is_numbered(self) -> bool {
        self.size() == BoardSize::Eight && !self.variant().white_starts()
    }

    /// The square that has this `number`. Only 8x8 has numbers, and they start on Black's side.
    pub(super) fn numbered_square(self, number: u32) -> Option<Square> {
        if self.size() != BoardSize::Eight {
            None
        } else if self.variant().white_starts() {
            Square::from_number(33_u32.checked_sub(number)?)
        } else {
            Square::from_number(number)
        }
    }

    /// The place of `square` in a list of the board's squares: by number, or by row and then file.
    pub(super) fn reading_order(self, square: Square) -> u8 {
        if self.is_numbered() { square.number() } else { square.0 }
    }

    /// The name of `square` under these rules: `11`, `B1`, or where White starts `c3`. A light square
    /// has no number.
    pub(super) fn square_name(self, square: Square) -> String {
        if self.is_numbered() && self.size().is_playable(square) {
            square.number().to_string()
        } else if self.variant().white_starts() {
            square.to_string().to_lowercase()
        } else {
            square.to_string()
        }
    }

    /// Writes the squares of `path`, joined by `-` for a step and by `x` for a capture. Russian draughts
    /// has `:` for a capture.
    pub(super) fn write_path(self, path: impl Iterator<Item = Square>, is_capture: bool) -> String {
        let names: Vec<String> = path.map(|square| self.square_name(square)).collect();
        let capture_sign = if self.variant() == Variant::Russian { ":" } else { "x" };
        names.join(if is_capture { capture_sign } else { "-" })
    }

    /// A move as these rules write it, to show the form.
    fn example_move(self) -> &'static str {
        if self.is_numbered() {
            "11-15"
        } else if self.variant().white_starts() {
            "c3-d4"
        } else {
            "B1-A2"
        }
    }
}

/// The paths that `text` may stand for under these `rules`, the likeliest first. Only digits that
/// run together, as in `1115`, can stand for more than one.
fn possible_paths(rules: CheckersRules, text: &str) -> Result<Vec<Vec<Square>>, MoveError> {
    let is_all_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if rules.is_numbered() && is_all_digits && text.len() <= MOST_DIGITS {
        let paths = split_digits(text);
        if !paths.is_empty() {
            return Ok(paths);
        }
    }
    Ok(vec![read_path(rules, text)?])
}

/// Reads `text` as a path of one square or more, with any separator, or none, between them.
fn read_path(rules: CheckersRules, text: &str) -> Result<Vec<Square>, MoveError> {
    let not_a_move = || {
        let example = rules.example_move();
        let text = excerpt(text);
        MoveError::Malformed(format!("{text} is not a move: give two squares, as in {example}"))
    };
    let mut path = Vec::with_capacity(2);
    let mut rest = text;
    while !rest.is_empty() || path.is_empty() {
        let (name, after) = split_off_square(rules, rest).ok_or_else(not_a_move)?;
        if path.len() == 2 * LONGEST_PATH {
            return Err(not_a_move());
        }
        let square = read_square(rules, name).map_err(|error| MoveError::Malformed(error.0))?;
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

/// Splits `text` after the name of a square at its start: a letter and digits, or on 8x8
/// digits alone. It gives `None` if `text` does not start with such a name.
fn split_off_square(rules: CheckersRules, text: &str) -> Option<(&str, &str)> {
    let has_letter = text.starts_with(|character: char| character.is_ascii_alphabetic());
    if !has_letter && rules.size() != BoardSize::Eight {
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
pub(super) fn read_square(rules: CheckersRules, name: &str) -> Result<Square, SetupError> {
    if let Some(square) = read_number(name).and_then(|number| rules.numbered_square(number)) {
        return Ok(square);
    }
    read_file_and_row(rules, name).ok_or_else(|| no_such_square(rules, name))
}

/// Reads a square that is written as a letter and a number, as in `b1`, if it is on the board of
/// these `rules`.
fn read_file_and_row(rules: CheckersRules, name: &str) -> Option<Square> {
    let letter = name.bytes().next()?.to_ascii_lowercase();
    let number = read_number(name.get(1..)?)?;
    let file = letter.checked_sub(b'a')?;
    let row = u8::try_from(number).ok()?.checked_sub(1)?;
    if file < rules.size().width() && row < rules.size().width() {
        Square::new(file, row)
    } else {
        None
    }
}

/// The error for a `name` that is no square of the board of these `rules`.
fn no_such_square(rules: CheckersRules, name: &str) -> SetupError {
    let name = excerpt(name);
    let numbers = if rules.is_numbered() { "1 to 32, or " } else { "" };
    let last = rules.size().width() - 1;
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
