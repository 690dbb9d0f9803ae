//! The boards, drawn on their own.

use plyboard::{BoardSize, Game, Kalah, Notation, Square};
use ratatui::buffer::{Buffer, Cell};

use super::*;
use crate::tui::input::Input;
use crate::tui::style::Features;
use crate::tui::tests::{MONO, eight};

const COLOUR: Features = Features { colour: true, ..MONO };

/// The cells of `spot`, when `scene` is drawn as large as `room` allows.
fn cells<G: Board>(scene: &Scene<G>, room: Size, features: Features, spot: Spot) -> Vec<Cell> {
    let mut buffer = Buffer::empty(scene.position.picture_size(room).into());
    let mut canvas = Canvas::new(&mut buffer, features);
    G::draw(scene, canvas.area(), &mut canvas);
    let (area, _) = canvas.finish().into_iter().find(|it| it.1 == Input::Spot(spot)).unwrap();
    area.positions().map(|at| buffer[at].clone()).collect()
}

#[test]
fn every_square_of_8x8_shows_its_number() {
    let before = eight("B:WK10,14,K23,24,32:B1,9,K11,12,K28");
    let mv = before.parse_move("9x18x27").unwrap();
    let position = before.play(mv);
    let all = [COLOUR, MONO, Features { ascii: true, ..COLOUR }, Features { ascii: true, ..MONO }];
    let squares = (0..64).filter_map(|at| Square::new(at % 8, at / 8));
    for square in squares.filter(|&square| BoardSize::Eight.is_playable(square)) {
        let spot = Spot { column: square.file(), row: square.row() };
        for (rows, features) in [8, 16, 24, 32, 56].into_iter().flat_map(|n| all.map(|it| (n, it)))
        {
            // Only a window under 80x24 has a cursor on squares of one row.
            for (flipped, cursor) in [(false, None), (true, (rows > 8).then_some(spot))] {
                let (last, suggestion) = (Some((before, mv)), position.legal_moves().pop());
                let scene = Scene { flipped, cursor, last, suggestion, ..Scene::of(position) };
                let mut digits = cells(&scene, Size::new(200, rows), features, spot);
                digits.retain(|cell| cell.symbol().parse::<u8>().is_ok());
                let number: String = digits.iter().map(Cell::symbol).collect();
                assert_eq!(number, square.number().to_string(), "{rows} rows, {features:?}");
                assert!(!features.colour || digits.iter().all(|cell| cell.fg != cell.bg));
            }
        }
    }
}

/// The highlights of a review that `spot` shows from left to right, in colour and as signs.
fn reviewed<G: Board>(scene: &Scene<G>, rows: u16, spot: Spot) -> [String; 2] {
    let looks = [Highlight::Blunder, Highlight::Suggested].map(Highlight::look).map(|look| {
        let Color::Indexed(paint) = look.0 else { unreachable!() };
        let paint = Paint::from_number(paint).unwrap();
        (Color::Indexed(crate::preferences::theme::Theme::ALL[0].colour(paint).unwrap()), look.1)
    });
    [COLOUR, MONO].map(|features| {
        let sign =
            |cell: &Cell| looks.iter().find(|it| cell.bg == it.0 || cell.symbol() == it.1[0]);
        let cells = cells(scene, Size::new(200, rows), features, spot);
        let mut signs: Vec<_> = cells.iter().filter_map(sign).map(|it| it.1[0]).collect();
        signs.dedup();
        signs.into_iter().take(2).collect()
    })
}

#[test]
fn a_mistake_and_the_better_move_both_show_from_the_position_before() {
    let position = eight("B:W32:B11");
    let [blunder, suggestion] = ["11-16", "11-15"].map(|mv| position.parse_move(mv).ok());
    let [bad, good] = [blunder, suggestion].map(|mv| position.spots(mv.unwrap()));
    for (rows, flipped, shared) in [(8, false, "?◆"), (16, false, "?◆"), (32, true, "◆?")] {
        let scene = Scene { blunder, suggestion, flipped, ..Scene::of(position) };
        let shown = [bad[0], bad[1], good[1]].map(|spot| reviewed(&scene, rows, spot));
        assert_eq!(shown, [[shared; 2], ["?"; 2], ["◆"; 2]]);
    }
    let before = Kalah::default();
    let [first, second] = ["1", "2"].map(|hole| before.parse_move(hole).unwrap());
    let (position, last) = (before.play(first), Some((before, first)));
    let scene =
        Scene { last, blunder: Some(first), suggestion: Some(second), ..Scene::of(position) };
    let shown = [first, second].map(|hole| reviewed(&scene, 12, position.spots(hole)[0]));
    assert_eq!(shown, [["?"; 2], ["◆"; 2]]);
}
