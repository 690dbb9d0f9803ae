//! The graph of a game's value, ply by ply.

use plyboard::{Outcome, Side};
use ratatui::layout::Rect;

use super::Page;
use super::actions::Click;
use crate::tui::canvas::Canvas;
use crate::tui::screen::Shown;
use crate::tui::theme::{ACCENT, BAD, MUTED};

/// The columns on the left that name the sides.
const LABEL_WIDTH: u16 = 6;

impl<G: Shown> Page<'_, G> {
    /// The value after `plies` plies, from -1 to 1 for the first side, and whether it is exact.
    fn height(&self, plies: usize) -> Option<(f32, bool)> {
        let note = |plies| self.study.finding_after(plies);
        let height = |mover: &G, value: crate::analysis::value::Value| {
            (mover.turn().sign() * value.points::<G>()) as f32 / G::DECISIVE as f32
        };
        if plies < self.study.length() {
            return note(plies)
                .map(|note| (height(&note.position, note.best.1), note.best.1.is_exact()));
        }
        let last = plies.checked_sub(1).and_then(note);
        match last.filter(|note| note.played.1.is_exact() || self.study.game().outcome().is_none())
        {
            Some(note) => Some((height(&note.position, note.played.1), note.played.1.is_exact())),
            None => self.study.game().outcome().map(|outcome| {
                (if let Outcome::Win(winner) = outcome { winner.sign() as f32 } else { 0.0 }, true)
            }),
        }
    }

    /// Draws bars up for the first side and down for the second: solid if exact and shaded if
    /// estimated. The axis marks the mistakes and the position shown.
    pub(super) fn draw_graph(&self, area: Rect, canvas: &mut Canvas) {
        let position = self.session.position();
        let reach = (area.height.saturating_sub(1) / 2).max(1);
        let axis = area.y + reach;
        let labels = if area.width >= 20 { LABEL_WIDTH } else { 0 };
        for (side, y) in
            [(Side::First, area.y), (Side::Second, axis + reach)].into_iter().filter(|_| labels > 0)
        {
            canvas.put(area.x, y, position.side_name(side), position.hue(side).style());
        }
        let (points, room) = (self.study.length() + 1, usize::from(area.width - labels));
        let columns = if points <= room { points * (room / points).min(5) } else { room };
        let mistakes = self.study.mistakes();
        for column in 0..columns {
            let x = area.x + labels + column as u16;
            let first = column * points / columns;
            let span = first..((column + 1) * points / columns).max(first + 1);
            if let Some((height, is_exact)) = self.height(span.end - 1) {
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
            let is_mistake = is_middle && mistakes.iter().any(|ply| span.contains(&(ply + 1)));
            let (sign, style) =
                match (column == (2 * self.study.plies() + 1) * columns / (2 * points), is_mistake)
                {
                    (true, _) => ("●", ACCENT),
                    (_, true) => ("×", BAD),
                    _ => ("─", MUTED),
                };
            canvas.put(x, axis, sign, style);
            canvas.target(Rect { x, width: 1, ..area }, Click::Ply(first).input());
        }
    }
}
