//! The pictures of the rules of checkers: a step, a jump, a crowning, and what house rules add.
//!
//! Each is played out on a patch of four squares by four, at the far end of the board.

use plyboard::{Checkers, CheckersRules, Game, Piece, Side, Square};

use super::picture::{diagram, letter};
use crate::rules::figure::Figure;

/// How many squares wide and tall the patch is.
const PATCH: u8 = 4;

/// A square of the patch, as its file and its row from 0.
type Place = (u8, u8);

/// The figures for the board and the rules of `position`.
pub fn all(position: &Checkers) -> Vec<Figure> {
    let rules = position.rules();
    let man = letter(position, Piece::Man(Side::First));
    let enemy = letter(position, Piece::Man(Side::Second));
    let king = letter(position, Piece::King(Side::First));
    let by_man = |caption, from, to, enemies: &[Place]| {
        figure(caption, rules, Piece::Man(Side::First), [from, to], enemies)
    };
    let by_king = |caption, from, to, enemies: &[Place]| {
        figure(caption, rules, Piece::King(Side::First), [from, to], enemies)
    };
    let figures = [
        by_man(format!("A step by the man {man}"), (1, 0), (2, 1), &[(0, 3)]),
        by_man(format!("A jump captures {enemy}"), (1, 0), (3, 2), &[(0, 3), (2, 1)]),
        by_man(format!("A crowning: {king} is a king"), (3, 2), (2, 3), &[(0, 3)]),
        // The rules allow these two moves only if they have the house rule.
        by_man("A backward capture".into(), (3, 2), (1, 0), &[(0, 3), (2, 1)]),
        by_king("A king captures from afar".into(), (0, 3), (3, 0), &[(2, 3), (2, 1)]),
    ];
    figures.into_iter().flatten().collect()
}

/// The figure of a `piece` that moves `from` one place `to` another, among some `enemies`. There is none
/// if the `rules` do not allow that move.
fn figure(
    caption: String,
    rules: CheckersRules,
    piece: Piece,
    [from, to]: [Place; 2],
    enemies: &[Place],
) -> Option<Figure> {
    let mut pieces = vec![(square_at(from, rules)?, piece)];
    for &enemy in enemies {
        pieces.push((square_at(enemy, rules)?, Piece::Man(Side::Second)));
    }
    let before = Checkers::from_pieces(rules, Side::First, pieces).ok()?;
    let target = square_at(to, rules)?;
    let mv = before.legal_moves().into_iter().find(|mv| mv.to() == target)?;
    Some(Figure { caption, before: far_rows(&before), after: far_rows(&before.play(mv)) })
}

/// The square of the board at this `place` of the patch. The patch starts at the first dark square
/// of the far row.
fn square_at(place: Place, rules: CheckersRules) -> Option<Square> {
    let (file, row) = place;
    let size = rules.size();
    let far_corner = Square::new(0, size.width() - 1)?;
    let first_file = if size.is_playable(far_corner) { 0 } else { 1 };
    Square::new(first_file + file, size.width() - PATCH + row)
}

/// The diagram of `position`, cut down to its line of letters and the rows of the patch.
fn far_rows(position: &Checkers) -> String {
    let whole = diagram(position, Side::First, false);
    let lines: Vec<&str> = whole.lines().take(1 + usize::from(PATCH)).collect();
    lines.join("\n")
}
