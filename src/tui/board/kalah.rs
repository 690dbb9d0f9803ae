//! Picking holes and laying out a Kalah board.

use std::time::Duration;

use crossterm::event::KeyCode;
use plyboard::{Game, Hole, Kalah, MoveError, Notation, Pit, Side};
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::kalah_art::{self as art, Bowl, Mark};
use super::{Board, Scene};
use crate::rules::setup::Content;
use crate::text::counted;
use crate::tui::canvas::Canvas;
use crate::tui::input::{Input, Spot};
use crate::tui::theme::{Hue, MUTED};

/// The rows of the compact picture, in which a hole is only its count.
const COMPACT_HEIGHT: u16 = 5;

/// The spot of one of `side`'s holes.
fn spot(side: Side, hole: Hole) -> Spot {
    Spot { column: hole.number() - 1, row: side as u8 }
}

/// The spot of `side`'s pot, which only the editor uses.
fn pot_spot(position: &Kalah, side: Side) -> Spot {
    Spot { column: position.holes().len() as u8, row: side as u8 }
}

/// The mover's hole under `cursor`, if it has beans.
fn hole_at(position: &Kalah, cursor: Spot) -> Option<Hole> {
    position.read_spots(&[cursor]).ok()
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
        art::plank(Rect::new(area.x, top, area.width, inside), canvas);
        for side in Side::BOTH {
            let is_near = (side == Side::Second) == scene.flipped;
            let x = |place: u16| {
                area.x + border + width * if is_near { place } else { holes + 1 - place }
            };
            let (y, label_y) = if is_near {
                (top + inside - inside / 2, area.bottom() - 1)
            } else {
                (top, area.y)
            };
            // The word keeps a hole's number from passing for a count of beans.
            let prefix = if width >= 7 { "hole " } else { "#" };
            let label = |place| Rect::new(x(place), label_y, width, 1);
            for hole in position.holes() {
                let place = u16::from(hole.number());
                let cell = Rect::new(x(place), y, width, inside / 2);
                let bowl = bowl(scene, Pit::Hole(side, hole));
                let style =
                    if side == position.turn() { position.hue(side).style() } else { MUTED };
                canvas.line(
                    label(place),
                    Line::styled(format!("{prefix}{}", hole.number()), style).centered(),
                );
                // The count goes on the inner edge, far from the hole's number.
                art::draw(&bowl, cell, is_near, canvas);
                canvas.target(cell.union(label(place)), Input::Spot(spot(side, hole)));
            }
            let name = position.side_name(side);
            let name = if usize::from(width) < name.len() { &name[..1] } else { name };
            canvas
                .line(label(holes + 1), Line::styled(name, position.hue(side).style()).centered());
            canvas.line(label(0), Line::styled(if is_near { "→" } else { "←" }, MUTED).centered());
            let pot = Rect::new(x(holes + 1), top, width, inside);
            if scene.draft.is_some() {
                canvas.target(pot, Input::Spot(pot_spot(position, side)));
            }
            art::draw(
                &bowl(scene, Pit::Pot(side)),
                if border == 0 { Rect { y: top + 1, height: 1, ..pot } } else { pot },
                !is_near,
                canvas,
            );
        }
    }

    /// The hole alone.
    fn spots(&self, hole: Hole) -> Vec<Spot> {
        vec![spot(self.turn(), hole)]
    }

    /// Along the mover's row, which runs the other way when it is the far one.
    fn moved(&self, cursor: Spot, arrow: KeyCode, flipped: bool) -> Spot {
        let rightward = if (self.turn() == Side::Second) == flipped { 1 } else { -1 };
        let step = match arrow {
            KeyCode::Left => -rightward,
            KeyCode::Right => rightward,
            _ => 0,
        };
        Spot {
            column: cursor.column.saturating_add_signed(step).min(self.holes().len() as u8 - 1),
            row: self.turn() as u8,
        }
    }

    /// Along either row to its pot, or across to the hole opposite.
    fn moved_anywhere(&self, Spot { column, row }: Spot, arrow: KeyCode) -> Spot {
        let holes = self.holes().len() as u8;
        match (arrow, row) {
            (KeyCode::Up, 0) | (KeyCode::Down, 1) => {
                Spot { column: (holes - 1).saturating_sub(column), row: 1 - row }
            }
            (KeyCode::Right, 0) | (KeyCode::Left, 1) => {
                Spot { column: (column + 1).min(holes), row }
            }
            (KeyCode::Left, 0) | (KeyCode::Right, 1) => {
                Spot { column: column.saturating_sub(1), row }
            }
            _ => Spot { column, row },
        }
    }

    /// Reads the hole as a typed move, so that both are refused in the same words.
    fn read_spots(&self, spots: &[Spot]) -> Result<Hole, MoveError> {
        match spots {
            [at] if at.row == self.turn() as u8 => self.parse_move(&(at.column + 1).to_string()),
            _ => Err(MoveError::Illegal(format!(
                "that hole is {}'s",
                self.side_name(self.turn().other())
            ))),
        }
    }

    /// A frame for each bean, and quicker for a long sowing so that it stays brief.
    fn animation(&self, hole: Hole, _: bool) -> (usize, Duration) {
        let beans = self.beans(self.turn(), hole);
        (
            beans.into(),
            (Duration::from_millis(1200) / u32::from(beans.max(1))).min(Duration::from_millis(140)),
        )
    }

    /// Says where the last bean of the hole under the cursor would land.
    fn guidance(&self, cursor: Spot) -> String {
        let Some(hole) = hole_at(self, cursor) else {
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

    /// Names the marks of [`Mark`].
    fn legend() -> &'static str {
        "Brackets mark the cursor, ★ where its last bean would land, · the holes sown in the last turn and ◆ a suggested one."
    }
}

/// What `pit` shows in `scene`: its beans, part-way through any sowing, and its mark.
fn bowl(scene: &Scene<Kalah>, pit: Pit) -> Bowl {
    let position = &scene.position;
    if let Some(draft) = scene.draft {
        let at = match pit {
            Pit::Hole(side, hole) => spot(side, hole),
            Pit::Pot(side) => pot_spot(position, side),
        };
        let beans = if let Some(&Content::Beans(beans)) = draft.get(&(at.column, at.row)) {
            beans
        } else {
            0
        };
        return Bowl { beans, mark: (scene.cursor == Some(at)).then_some(Mark::Cursor) };
    }
    let of_mover = |position: &Kalah, hole| Pit::Hole(position.turn(), hole);
    let beans = match pit {
        Pit::Hole(side, hole) => position.beans(side, hole),
        Pit::Pot(side) => position.pot(side),
    };
    if let Some((hole, frame)) = scene.moving {
        let sowing = position.sowing(hole);
        let sown = &sowing.path()[..frame.min(sowing.path().len())];
        let is_source = pit == of_mover(position, hole);
        let dropped = sown.iter().filter(|&&other| other == pit).count() as u8;
        let mark = if sown.last() == Some(&pit) {
            Some(Mark::Landing)
        } else {
            is_source.then_some(Mark::Last)
        };
        return Bowl { beans: if is_source { dropped } else { beans + dropped }, mark };
    }
    let landing = scene
        .cursor
        .and_then(|cursor| position.sowing(hole_at(position, cursor)?).path().last().copied());
    // A mistake and the better move belong to the side that has just moved.
    let adviser = scene.blunder.and(scene.last).map_or(*position, |(before, _)| before);
    let marks = [
        (
            matches!(pit, Pit::Hole(side, hole) if scene.cursor == Some(spot(side, hole))),
            Mark::Cursor,
        ),
        (landing == Some(pit), Mark::Landing),
        (scene.suggestion.is_some_and(|hole| pit == of_mover(&adviser, hole)), Mark::Suggested),
        (scene.blunder.is_some_and(|hole| pit == of_mover(&adviser, hole)), Mark::Blunder),
        (
            scene
                .last
                .iter()
                .chain(&scene.turn)
                .any(|&(before, hole)| pit == of_mover(&before, hole)),
            Mark::Last,
        ),
    ];
    Bowl { beans, mark: marks.into_iter().find_map(|(applies, mark)| applies.then_some(mark)) }
}
