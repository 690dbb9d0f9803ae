//! Picking holes on a Kalah board, and its picture.

use std::time::Duration;

use crossterm::event::KeyCode;
use plyboard::{Game, Hole, Kalah, MoveError, Notation, Pit, Side};
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Board, Highlight, INK, Scene, WOOD};
use crate::preferences::theme::Paint;
use crate::rules::setup::Content;
use crate::text::counted;
use crate::tui::canvas::Canvas;
use crate::tui::input::{Input, Spot};
use crate::tui::style::{Hue, MUTED, painted};

/// The rows of the compact picture, in which a hole is only its count.
const COMPACT_HEIGHT: u16 = 5;
const GRAIN: Style = Style::new().fg(painted(Paint::Rim));
const HOLLOW: Style = Style::new().bg(painted(Paint::Hollow));
const BEAN_COLOURS: [Paint; 5] =
    [Paint::Bean1, Paint::Bean2, Paint::Bean3, Paint::Bean4, Paint::Bean5];

/// The spot of `pit`. A pot, which only the editor picks, comes after its side's last hole.
fn spot(position: &Kalah, pit: Pit) -> Spot {
    match pit {
        Pit::Hole(side, hole) => Spot { column: hole.number() - 1, row: side as u8 },
        Pit::Pot(side) => Spot { column: position.holes().len() as u8, row: side as u8 },
    }
}

impl Board for Kalah {
    const IS_WIDE: bool = true;

    /// South is blue and North orange.
    fn hue(&self, side: Side) -> Hue {
        [Hue::Blue, Hue::Orange][side as usize]
    }

    /// A pit is 7 to 21 columns wide with up to nine rows of beans, or else compact.
    fn picture_size(&self, room: Size) -> Size {
        let pits = self.holes().len() as u16 + 2;
        let bean_rows = (room.height.saturating_sub(6) / 2).min(9);
        let width = room.width.saturating_sub(2) / pits;
        if bean_rows == 0 || width < 7 {
            return Size::new(pits * (room.width / pits).clamp(3, 5), COMPACT_HEIGHT);
        }
        let odd_width = (width.min(2 * bean_rows.max(3) + 3) - 1) | 1;
        Size::new(pits * odd_width + 2, 2 * bean_rows + 6)
    }

    /// The near side's holes run left to right along the bottom, toward its pot on the right.
    fn draw(scene: &Scene<Self>, area: Rect, canvas: &mut Canvas) {
        let position = &scene.position;
        let holes = position.holes().len() as u16;
        let border = u16::from(area.height > COMPACT_HEIGHT);
        let width = (area.width - 2 * border) / (holes + 2);
        let (top, inside) = (area.y + 1, area.height.saturating_sub(2));
        canvas.fill(Rect { y: top, height: inside, ..area }, " ", Style::new().bg(WOOD));
        // The word keeps a hole's number from passing for a count of beans.
        let prefix = if width >= 7 { "hole " } else { "#" };
        for side in Side::BOTH {
            let is_near = (side == Side::Second) == scene.flipped;
            let (y, label_y) =
                if is_near { (top + inside.div_ceil(2), area.bottom() - 1) } else { (top, area.y) };
            let label = |place: u16| {
                let across = if is_near { place } else { holes + 1 - place };
                Rect::new(area.x + border + width * across, label_y, width, 1)
            };
            let hue = position.hue(side).style();
            for hole in position.holes() {
                let (pit, label) = (Pit::Hole(side, hole), label(hole.number().into()));
                let cell = Rect { y, height: inside / 2, ..label };
                let style = if side == position.turn() { hue } else { MUTED };
                let name = Line::styled(format!("{prefix}{}", hole.number()), style);
                canvas.line(label, name.centered());
                // The count goes on the inner edge, far from the hole's number.
                draw_pit(scene, pit, cell, is_near, canvas);
                canvas.target(cell.union(label), Input::Spot(spot(position, pit)));
            }
            let name = position.side_name(side);
            let name = if usize::from(width) < name.len() { &name[..1] } else { name };
            canvas.line(label(holes + 1), Line::styled(name, hue).centered());
            canvas.line(label(0), Line::styled(if is_near { "→" } else { "←" }, MUTED).centered());
            let pot = Rect { y: top, height: inside, ..label(holes + 1) };
            if scene.setup.is_some() {
                canvas.target(pot, Input::Spot(spot(position, Pit::Pot(side))));
            }
            let pot = if border == 0 { Rect { y: top + 1, height: 1, ..pot } } else { pot };
            draw_pit(scene, Pit::Pot(side), pot, !is_near, canvas);
        }
    }

    /// The hole alone.
    fn spots(&self, hole: Hole) -> Vec<Spot> {
        vec![spot(self, Pit::Hole(self.turn(), hole))]
    }

    /// Along the mover's row, which runs the other way when it is the far one.
    fn moved(&self, cursor: Spot, arrow: KeyCode, flipped: bool) -> Spot {
        let rightward = if (self.turn() == Side::Second) == flipped { 1 } else { -1 };
        let step = match arrow {
            KeyCode::Left => -rightward,
            KeyCode::Right => rightward,
            _ => 0,
        };
        let column = cursor.column.saturating_add_signed(step).min(self.holes().len() as u8 - 1);
        Spot { column, row: self.turn() as u8 }
    }

    /// Along either row to its pot, or across to the hole opposite.
    fn moved_anywhere(&self, Spot { column, row }: Spot, arrow: KeyCode) -> Spot {
        let holes = self.holes().len() as u8;
        let (column, row) = match (arrow, row) {
            (KeyCode::Up, 0) | (KeyCode::Down, 1) => ((holes - 1).saturating_sub(column), 1 - row),
            (KeyCode::Right, 0) | (KeyCode::Left, 1) => ((column + 1).min(holes), row),
            (KeyCode::Left, 0) | (KeyCode::Right, 1) => (column.saturating_sub(1), row),
            _ => (column, row),
        };
        Spot { column, row }
    }

    /// Reads the hole as a typed move, so that both are refused in the same words.
    fn read_spots(&self, spots: &[Spot]) -> Result<Hole, MoveError> {
        let rival = self.side_name(self.turn().other());
        match spots {
            [at] if at.row == self.turn() as u8 => self.parse_move(&(at.column + 1).to_string()),
            _ => Err(MoveError::Illegal(format!("that hole is {rival}'s"))),
        }
    }

    /// A frame for each bean, and quicker for a long sowing so that it stays brief.
    fn animation(&self, hole: Hole, _: bool) -> (usize, Duration) {
        let beans = self.beans(self.turn(), hole);
        let shared_out = Duration::from_millis(1200) / u32::from(beans.max(1));
        (beans.into(), shared_out.min(Duration::from_millis(140)))
    }

    /// Says where the last bean of the hole under the cursor would land.
    fn guidance(&self, cursor: Spot) -> String {
        let Ok(hole) = self.read_spots(&[cursor]) else {
            return "Pick a hole with beans, or type its number.".into();
        };
        let sowing = self.sowing(hole);
        let end = match sowing.path().last() {
            Some(Pit::Hole(..)) if sowing.captured() > 0 => {
                format!("captures {}", counted(sowing.captured(), "bean"))
            }
            Some(&Pit::Hole(side, last)) => {
                format!("ends in {}'s hole {}", self.side_name(side), last.number())
            }
            _ => "ends in the pot, for an extra move".into(),
        };
        format!("Hole {} {end}.", hole.number())
    }

    /// Names each highlight by its sign.
    fn legend() -> &'static str {
        "Brackets mark the cursor, ★ where its last bean would land, · the holes sown in the last turn and ◆ a suggested one."
    }
}

/// What `pit` shows in `scene`: its beans, part-way through any sowing, and its highlight.
fn contents(scene: &Scene<Kalah>, pit: Pit) -> (u8, Option<Highlight>) {
    let (position, at) = (scene.position, spot(&scene.position, pit));
    let has_cursor = scene.cursor == Some(at);
    let beans = match (scene.setup.map(|setup| setup.get(&(at.column, at.row))), pit) {
        (Some(Some(&Content::Beans(beans))), _) => beans,
        (Some(_), _) => 0,
        (None, Pit::Hole(side, hole)) => position.beans(side, hole),
        (None, Pit::Pot(side)) => position.pot(side),
    };
    if scene.setup.is_some() {
        return (beans, has_cursor.then_some(Highlight::Cursor));
    }
    let sows_it = |position: Kalah, hole| pit == Pit::Hole(position.turn(), hole);
    if let Some((hole, frame)) = scene.moving {
        let (sowing, is_source) = (position.sowing(hole), sows_it(position, hole));
        let sown = &sowing.path()[..frame.min(sowing.path().len())];
        let dropped = sown.iter().filter(|&&other| other == pit).count() as u8;
        let landing = (sown.last() == Some(&pit)).then_some(Highlight::Landing);
        let highlight = landing.or(is_source.then_some(Highlight::Last));
        return (if is_source { dropped } else { beans + dropped }, highlight);
    }
    let chosen = scene.cursor.and_then(|cursor| position.read_spots(&[cursor]).ok());
    let landing = chosen.and_then(|hole| position.sowing(hole).path().last().copied());
    let mut played = scene.last.iter().chain(&scene.turn);
    let highlights = [
        (has_cursor, Highlight::Cursor),
        (landing == Some(pit), Highlight::Landing),
        (scene.suggestion.is_some_and(|hole| sows_it(position, hole)), Highlight::Suggested),
        (scene.blunder.is_some_and(|hole| sows_it(position, hole)), Highlight::Blunder),
        (played.any(|&(before, hole)| sows_it(before, hole)), Highlight::Last),
    ];
    (beans, Highlight::first(&highlights))
}

/// Draws `pit` in `area`, with its count on the top edge or the bottom one. One row has room for
/// the count only. A highlight is a sign as well as a colour.
fn draw_pit(scene: &Scene<Kalah>, pit: Pit, area: Rect, counts_on_top: bool, canvas: &mut Canvas) {
    let (beans, highlight) = contents(scene, pit);
    let plain = (WOOD, if area.height == 1 { ["(", ")"] } else { [" "; 2] });
    let (colour, [left, right]) = highlight.map_or(plain, Highlight::look);
    canvas.fill(area, " ", Style::new().bg(colour));
    let padded = format!("{beans:>2}");
    let count = match usize::from(area.width).saturating_sub(padded.len()) {
        _ if area.height > 1 => format!("{left}{beans}{right}"),
        2.. => format!("{left}{padded}{right}"),
        _ if highlight.is_some() => format!("{left}{padded}"),
        _ => padded,
    };
    if area.height > 1 {
        let has_cursor = highlight == Some(Highlight::Cursor);
        canvas.outline(area, if has_cursor { INK } else { GRAIN });
        let hollow = area.inner(Margin::new(1, 1));
        canvas.fill(hollow, " ", HOLLOW);
        heap(beans, hollow, canvas);
    }
    let y = if counts_on_top { area.y } else { area.bottom() - 1 };
    canvas.line(Rect { y, height: 1, ..area }, Line::from(Span::styled(count, INK)).centered());
}

/// Draws as many of the beans as fit, spaced out if there is room.
///
/// Sorting the c places by their distance from the middle makes a round heap: O(c log c) time
/// and O(c) space.
fn heap(beans: u8, area: Rect, canvas: &mut Canvas) {
    let is_spaced = |x: u16, y: u16| (x + y + area.width / 2 + area.height / 2).is_multiple_of(2);
    let mut places: Vec<_> =
        (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))).collect();
    places.sort_by_key(|&(x, y)| {
        let (across, down) = ((2 * x + 1).abs_diff(area.width), (2 * y + 1).abs_diff(area.height));
        (!is_spaced(x, y), across * across + 2 * down * down)
    });
    // Like the spots on a die, a small even heap leaves the middle free.
    let skipped = usize::from(matches!(beans, 2 | 4 | 6) && places.len() > 6);
    let colours = BEAN_COLOURS.into_iter().cycle().take(beans.into());
    for ((x, y), colour) in places.into_iter().skip(skipped).zip(colours) {
        canvas.put(area.x + x, area.y + y, "●", Style::new().fg(painted(colour)));
    }
}
