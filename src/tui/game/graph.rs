//! The graph of who is ahead in a game, position by position.

use std::ops::Range;

use plyboard::{Outcome, Side};
use ratatui::layout::Rect;

use crate::analysis::value::Value;
use crate::game::study::{Step, Study};
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, BAD, MUTED};

/// The columns on the left that name the sides.
const LABEL_WIDTH: u16 = 6;
/// The narrowest graph that names the sides.
const NARROWEST_WITH_LABELS: u16 = 20;
/// The most columns that one position is stretched over.
const MOST_COLUMNS_PER_POSITION: usize = 5;

/// How far ahead the first side is in one position.
struct Lead {
    /// From 1 for a win by the first side, down to -1 for a win by the second.
    size: f32,
    is_exact: bool,
}

impl Lead {
    /// The lead in a position that has this `value` for the `mover`.
    fn of<G: Board>(value: Value, mover: Side) -> Lead {
        let points = mover.sign() * value.points::<G>();
        Lead { size: points as f32 / G::DECISIVE as f32, is_exact: value.is_exact() }
    }

    /// How many cells long the bar of this lead is, if a win has `reach` cells.
    fn cells(&self, reach: u16) -> u16 {
        // An exact lead is rounded up, so that even a small one shows. An estimate needs nearly half a cell.
        let rounding = if self.is_exact { 0.99 } else { 0.6 };
        (self.size.abs() * f32::from(reach) + rounding) as u16
    }
}

/// How the positions of a line are spread over the columns of the graph.
struct Scale {
    positions: usize,
    columns: usize,
}

impl Scale {
    /// The scale for this many `positions` in at most `room` columns. A few positions get several columns
    /// each, and many share them.
    fn new(positions: usize, room: usize) -> Scale {
        let columns_each = (room / positions).min(MOST_COLUMNS_PER_POSITION);
        let columns = if columns_each > 0 { positions * columns_each } else { room };
        Scale { positions, columns }
    }

    /// The positions that `column` stands for, each as the number of plies before it. It has at least one.
    fn positions_in(&self, column: usize) -> Range<usize> {
        let first = column * self.positions / self.columns;
        let end = (column + 1) * self.positions / self.columns;
        first..end.max(first + 1)
    }

    /// The middle one of the columns that stand for the position after this many `plies`.
    fn middle_column(&self, plies: usize) -> usize {
        // This is (plies + 0.5) * columns / positions, in whole numbers.
        (2 * plies + 1) * self.columns / (2 * self.positions)
    }

    /// Whether `column` bears the mark of the position after this many `plies`.
    fn marks(&self, column: usize, plies: usize) -> bool {
        if self.columns < self.positions {
            self.positions_in(column).contains(&plies)
        } else {
            column == self.middle_column(plies)
        }
    }
}

/// The lead after this many `plies` of the study's line, once the review has found it.
fn lead_after<G: Board>(study: &Study<G>, plies: usize) -> Option<Lead> {
    if plies < study.length() {
        let judgement = study.judgement_after(plies)?;
        let (_, value) = judgement.best;
        return Some(Lead::of::<G>(value, judgement.position.turn()));
    }
    // The last position has no next move to judge, so it takes the value of the move that led to it.
    let judgement = study.judgement_after(plies.checked_sub(1)?)?;
    let (_, value) = judgement.played;
    match study.game.outcome() {
        Some(Outcome::Draw) => Some(Lead { size: 0.0, is_exact: true }),
        Some(Outcome::Win(winner)) if !value.is_exact() => {
            Some(Lead { size: winner.sign() as f32, is_exact: true })
        }
        _ => Some(Lead::of::<G>(value, judgement.position.turn())),
    }
}

/// Draws the graph of `study` in `area`, with bars up for the first side and down for the second. The
/// axis marks the mistakes and the position shown. A click on a column goes to its position.
pub fn draw<G: Board>(study: &Study<G>, area: Rect, canvas: &mut Canvas) {
    let position = study.position();
    // The rows on either side of the axis.
    let reach = (area.height.saturating_sub(1) / 2).max(1);
    let axis = area.y + reach;
    let mut left = area.x;
    if area.width >= NARROWEST_WITH_LABELS {
        for (side, y) in [(Side::First, area.y), (Side::Second, axis + reach)] {
            canvas.put(area.x, y, position.side_name(side), position.hue(side).style());
        }
        left += LABEL_WIDTH;
    }

    let scale = Scale::new(study.length() + 1, usize::from(area.right() - left));
    let mistakes = study.named_plies();
    for column in 0..scale.columns {
        let x = left + column as u16;
        let positions = scale.positions_in(column);
        if let Some(lead) = lead_after(study, positions.end - 1) {
            draw_bar(position, &lead, Rect::new(x, axis, 1, 1), reach, canvas);
        }
        if column == scale.middle_column(study.plies) {
            canvas.put(x, axis, "●", ACCENT);
        } else if mistakes.iter().any(|&plies| scale.marks(column, plies)) {
            canvas.put(x, axis, "×", BAD);
        } else {
            canvas.put(x, axis, "─", MUTED);
        }
        canvas.target(Rect { x, width: 1, ..area }, Input::Step(Step::To(positions.start)));
    }
}

/// Draws the bar of `lead` out from the cell `on_axis`, in its side's colour in the game of `position`.
/// A win is `reach` cells long. An exact lead is solid, and an estimate is shaded.
fn draw_bar<G: Board>(position: &G, lead: &Lead, on_axis: Rect, reach: u16, canvas: &mut Canvas) {
    let leader = if lead.size > 0.0 { Side::First } else { Side::Second };
    let height = lead.cells(reach);
    let y = if leader == Side::First { on_axis.y - height } else { on_axis.y + 1 };
    let symbol = if lead.is_exact { "█" } else { "░" };
    canvas.fill(Rect { y, height, ..on_axis }, symbol, position.hue(leader).style());
}
