//! The graph of a game's value, ply by ply.

use plyboard::{Outcome, Side};
use ratatui::layout::Rect;

use crate::game::study::{Step, Study};
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, BAD, MUTED};

/// The columns on the left that name the sides.
const LABEL_WIDTH: u16 = 6;

/// The value after `plies` plies, from -1 to 1 for the first side, and whether it is exact.
fn height<G: Board>(study: &Study<G>, plies: usize) -> Option<(f32, bool)> {
    let is_end = plies == study.length();
    let note = study.judgement_after(if is_end { plies.checked_sub(1)? } else { plies })?;
    let value = if is_end { note.played.1 } else { note.best.1 };
    Some(match study.game.outcome() {
        Some(Outcome::Win(winner)) if is_end && !value.is_exact() => (winner.sign() as f32, true),
        Some(Outcome::Draw) if is_end => (0.0, true),
        _ => (
            (note.position.turn().sign() * value.points::<G>()) as f32 / G::DECISIVE as f32,
            value.is_exact(),
        ),
    })
}

/// Draws bars up for the first side and down for the second: solid if exact and shaded if
/// estimated. The axis marks the mistakes and the position shown.
pub fn draw<G: Board>(study: &Study<G>, area: Rect, canvas: &mut Canvas) {
    let position = study.position();
    let reach = (area.height.saturating_sub(1) / 2).max(1);
    let axis = area.y + reach;
    let labels = if area.width >= 20 { LABEL_WIDTH } else { 0 };
    if labels > 0 {
        for (side, y) in [(Side::First, area.y), (Side::Second, axis + reach)] {
            canvas.put(area.x, y, position.side_name(side), position.hue(side).style());
        }
    }
    let (points, room) = (study.length() + 1, usize::from(area.width - labels));
    let columns = if points <= room { points * (room / points).min(5) } else { room };
    let mistakes = study.named_plies();
    for column in 0..columns {
        let x = area.x + labels + column as u16;
        let first = column * points / columns;
        let span = first..((column + 1) * points / columns).max(first + 1);
        if let Some((height, is_exact)) = height(study, span.end - 1) {
            let side = if height > 0.0 { Side::First } else { Side::Second };
            let cells =
                (height.abs() * f32::from(reach) + if is_exact { 0.99 } else { 0.6 }) as u16;
            let top = if side == Side::First { axis - cells } else { axis + 1 };
            canvas.fill(
                Rect::new(x, top, 1, cells),
                if is_exact { "█" } else { "░" },
                position.hue(side).style(),
            );
        }
        let is_middle = column == (2 * first + 1) * columns / (2 * points) || columns < points;
        let is_mistake = is_middle && mistakes.iter().any(|ply| span.contains(ply));
        let (sign, style) =
            match (column == (2 * study.plies + 1) * columns / (2 * points), is_mistake) {
                (true, _) => ("●", ACCENT),
                (_, true) => ("×", BAD),
                _ => ("─", MUTED),
            };
        canvas.put(x, axis, sign, style);
        canvas.target(Rect { x, width: 1, ..area }, Input::Step(Step::To(first)));
    }
}
