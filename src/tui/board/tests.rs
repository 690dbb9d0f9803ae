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

/// Checks that `square` shows its number if it is empty, and otherwise no digit.
fn assert_numbered_if_empty(scene: &Scene<Checkers>, rows: u16, square: Square) {
    let spot = Spot { column: square.file(), row: square.row() };
    let is_empty = scene.position.piece_at(square).is_none();
    // In a square of one row, the cross of a capture takes the number's place.
    let has_cross_instead = rows == 8 && [14, 23].contains(&square.number());
    let expected =
        if is_empty && !has_cross_instead { square.number().to_string() } else { String::new() };
    for features in EVERY_TERMINAL {
        let mut digits = cells(scene, rows, features, spot);
        digits.retain(|cell| cell.symbol().parse::<u8>().is_ok());
        let number: String = digits.iter().map(Cell::symbol).collect();
        assert_eq!(number, expected, "{rows} rows, {features:?}");
        if features.colour {
            assert!(digits.iter().all(|cell| cell.fg != cell.bg));
        }
    }
}

#[test]
fn only_the_empty_squares_of_8x8_show_their_numbers() {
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
            assert_numbered_if_empty(&marked(), rows, square);
            let under_cursor = Scene { flipped: true, cursor: Some(spot), ..marked() };
            assert_numbered_if_empty(&under_cursor, rows, square);
        }
    }
}

#[test]
fn a_piece_is_no_smaller_than_a_number_and_the_cursor_covers_none_of_it() {
    let position = eight("B:W32:B4");
    let spot = Spot { column: 0, row: 0 };
    let black = Color::Indexed(Theme::ALL[0].colour(Paint::Black).unwrap());
    let piece_cells = |cursor, rows| {
        let cells = cells(&Scene { cursor, ..Scene::of(position) }, rows, COLOUR, spot);
        cells.iter().filter(|cell| cell.fg == black || cell.bg == black).count()
    };
    for rows in [8, 16, 24, 32] {
        assert!(piece_cells(None, rows) >= 2, "{rows} rows");
        assert_eq!(piece_cells(Some(spot), rows), piece_cells(None, rows), "{rows} rows");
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

/// The picture of `position` in `room`, as rows of text.
fn picture(position: Kalah, room: Size, features: Features) -> Vec<String> {
    let mut buffer = Buffer::empty(position.picture_size(room).into());
    let mut canvas = Canvas::new(&mut buffer, features);
    Kalah::draw(&Scene::of(position), canvas.area(), &mut canvas);
    canvas.finish();
    let rows = buffer.content.chunks(buffer.area.width.into());
    rows.map(|cells| cells.iter().map(Cell::symbol).collect()).collect()
}

#[test]
fn a_pot_shows_its_count_large_where_it_can_and_else_in_figures() {
    let position: Kalah = "S:1,1,1,1,1,1,27:1,1,1,1,1,1,105".parse().unwrap();
    for room in [Size::new(58, 10), Size::new(78, 12), Size::new(118, 24)] {
        let text = picture(position, room, MONO).join("\n");
        assert!(text.contains("▄▄█   █") && !text.contains("27"), "{text}");
        let text = picture(position, room, Features { ascii: true, ..MONO }).join("\n");
        assert!(text.contains(" 27 ") && text.contains(" 105 "), "{text}");
    }
    assert!(picture(position, Size::new(78, 12), MONO).concat().contains(" 105 "));
}

#[test]
fn beans_grow_with_the_window() {
    let bean = Color::Indexed(Theme::ALL[0].colour(Paint::Bean1).unwrap());
    let bean_cells = |rows| {
        let cells = cells(&Scene::of(Kalah::default()), rows, COLOUR, Spot { column: 0, row: 0 });
        cells.iter().filter(|cell| cell.fg == bean || cell.bg == bean).count()
    };
    assert_eq!([12, 20, 24].map(bean_cells), [1, 6, 15]);
}

#[test]
fn the_labels_of_kalah_stand_apart_at_every_width() {
    for holes in [1, 6, 8] {
        for width in 40..100 {
            let rows = picture(Kalah::new(holes, 4).unwrap(), Size::new(width, 12), MONO);
            let labels = rows[0].split("  ").filter(|label| !label.trim().is_empty());
            // There is one for each hole, the side's name, and an arrow.
            assert_eq!(labels.count(), usize::from(holes) + 2, "{}", rows[0]);
        }
    }
}
