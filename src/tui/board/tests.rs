//! The boards, drawn on their own.

use plyboard::{Checkers, Game, Kalah, Notation, Square};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use ratatui::style::Color;

use super::highlight::Highlight;
use super::{Board, Scene};
use crate::preferences::theme::{Paint, Theme};
use crate::tui::canvas::Canvas;
use crate::tui::input::{Input, Spot};
use crate::tui::style::Features;
use crate::tui::tests::{MONO, eight};

const COLOUR: Features = Features { colour: true, ..MONO };
const EVERY_TERMINAL: [Features; 4] =
    [COLOUR, MONO, Features { ascii: true, ..COLOUR }, Features { ascii: true, ..MONO }];

/// The cells of `spot`, when `scene` is drawn as large as it can be in this many `rows`.
fn cells<G: Board>(scene: &Scene<G>, rows: u16, features: Features, spot: Spot) -> Vec<Cell> {
    let size = scene.position.picture_size(Size::new(200, rows));
    let mut buffer = Buffer::empty(size.into());
    let mut canvas = Canvas::new(&mut buffer, features);
    G::draw(scene, canvas.area(), &mut canvas);
    let targets = canvas.finish();
    let (area, _) = targets.iter().find(|(_, input)| *input == Input::Spot(spot)).unwrap();
    area.positions().map(|position| buffer[position].clone()).collect()
}

fn assert_shows_number(scene: &Scene<Checkers>, rows: u16, square: Square) {
    let spot = Spot { column: square.file(), row: square.row() };
    for features in EVERY_TERMINAL {
        let mut digits = cells(scene, rows, features, spot);
        digits.retain(|cell| cell.symbol().parse::<u8>().is_ok());
        let number: String = digits.iter().map(Cell::symbol).collect();
        assert_eq!(number, square.number().to_string(), "{rows} rows, {features:?}");
        if features.colour {
            assert!(digits.iter().all(|cell| cell.fg != cell.bg));
        }
    }
}

#[test]
fn every_square_of_8x8_shows_its_number() {
    let before = eight("B:WK10,14,K23,24,32:B1,9,K11,12,K28");
    let mv = before.parse_move("9x18x27").unwrap();
    let position = before.play(mv);
    let marked = || Scene {
        last: Some((before, mv)),
        suggestion: position.legal_moves().pop(),
        ..Scene::of(position)
    };
    for index in 0..64 {
        let square = Square::new(index % 8, index / 8).unwrap();
        if !position.rules().size().is_playable(square) {
            continue;
        }
        let spot = Spot { column: square.file(), row: square.row() };
        for rows in [8, 16, 24, 32, 56] {
            assert_shows_number(&marked(), rows, square);
            // Only a window under 80x24 has a cursor on squares of one row.
            let cursor = if rows > 8 { Some(spot) } else { None };
            assert_shows_number(&Scene { flipped: true, cursor, ..marked() }, rows, square);
        }
    }
}

/// The sign of a mistake or of a suggestion, if `cell` has that sign or its colour.
fn review_sign(cell: &Cell) -> Option<&'static str> {
    let marks = [(Highlight::Blunder, Paint::Blunder), (Highlight::Suggested, Paint::Suggested)];
    for (highlight, paint) in marks {
        let colour = Color::Indexed(Theme::ALL[0].colour(paint).unwrap());
        if cell.bg == colour || cell.symbol() == highlight.sign() {
            return Some(highlight.sign());
        }
    }
    None
}

/// Checks that `spot` shows the highlights with the `expected` signs from left to right, both in
/// colour and without.
#[track_caller]
fn assert_marked<G: Board>(scene: &Scene<G>, rows: u16, spot: Spot, expected: &str) {
    for features in [COLOUR, MONO] {
        let cells = cells(scene, rows, features, spot);
        let mut signs: Vec<&str> = cells.iter().filter_map(review_sign).collect();
        signs.dedup();
        signs.truncate(2);
        assert_eq!(signs.concat(), expected, "{rows} rows, {features:?}");
    }
}

#[test]
fn a_checkers_mistake_and_the_better_move_both_show_and_share_a_square() {
    let position = eight("B:W32:B11");
    let blunder = position.parse_move("11-16").unwrap();
    let better = position.parse_move("11-15").unwrap();
    for (rows, flipped, shared) in [(8, false, "?◆"), (16, false, "?◆"), (32, true, "◆?")] {
        let scene = Scene {
            blunder: Some(blunder),
            suggestion: Some(better),
            flipped,
            ..Scene::of(position)
        };
        assert_marked(&scene, rows, position.spots(blunder)[0], shared);
        assert_marked(&scene, rows, position.spots(blunder)[1], "?");
        assert_marked(&scene, rows, position.spots(better)[1], "◆");
    }
}

#[test]
fn a_kalah_mistake_and_the_better_move_both_show() {
    let before = Kalah::default();
    let first = before.parse_move("1").unwrap();
    let second = before.parse_move("2").unwrap();
    let position = before.play(first);
    let scene = Scene {
        last: Some((before, first)),
        blunder: Some(first),
        suggestion: Some(second),
        ..Scene::of(position)
    };
    assert_marked(&scene, 12, position.spots(first)[0], "?");
    assert_marked(&scene, 12, position.spots(second)[0], "◆");
}
