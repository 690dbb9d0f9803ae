//! The boards, drawn on their own.

use plyboard::{BoardSize, Game, Notation, Square};
use ratatui::buffer::{Buffer, Cell};

use super::*;
use crate::tui::input::Input;
use crate::tui::tests::{MONO, eight};
use crate::tui::theme::Theme;

const COLOUR: Theme = Theme { colour: true, ..MONO };

/// The cells of `spot`, when `scene` is drawn as large as `room` allows.
fn cells<G: Board>(scene: &Scene<G>, room: Size, theme: Theme, spot: Spot) -> Vec<Cell> {
    let mut buffer = Buffer::empty(scene.position.picture_size(room).into());
    let mut canvas = Canvas::new(&mut buffer, theme);
    G::draw(scene, canvas.area(), &mut canvas);
    let (area, _) = canvas.finish().into_iter().find(|it| it.1 == Input::Spot(spot)).unwrap();
    area.positions().map(|at| buffer[at].clone()).collect()
}

#[test]
fn every_square_of_8x8_shows_its_number() {
    let before = eight("B:WK10,14,K23,24,32:B1,9,K11,12,K28");
    let mv = before.parse_move("9x18x27").unwrap();
    let position = before.play(mv);
    let themes = [COLOUR, MONO, Theme { ascii: true, ..COLOUR }, Theme { ascii: true, ..MONO }];
    let squares = (0..64).filter_map(|at| Square::new(at % 8, at / 8));
    for square in squares.filter(|&square| BoardSize::Eight.is_playable(square)) {
        let spot = Spot { column: square.file(), row: square.row() };
        for (rows, theme) in [8, 16, 24, 32, 56].into_iter().flat_map(|n| themes.map(|it| (n, it)))
        {
            // Only a window under 80x24 has a cursor on squares of one row.
            for (flipped, cursor) in [(false, None), (true, (rows > 8).then_some(spot))] {
                let (last, suggestion) = (Some((before, mv)), position.legal_moves().pop());
                let scene = Scene { flipped, cursor, last, suggestion, ..Scene::of(position) };
                let mut digits = cells(&scene, Size::new(200, rows), theme, spot);
                digits.retain(|cell| cell.symbol().parse::<u8>().is_ok());
                let number: String = digits.iter().map(Cell::symbol).collect();
                assert_eq!(number, square.number().to_string(), "{rows} rows, {theme:?}");
                assert!(!theme.colour || digits.iter().all(|cell| cell.fg != cell.bg));
            }
        }
    }
}
