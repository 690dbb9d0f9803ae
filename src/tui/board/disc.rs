//! Drawing a disc, such as a checkers piece or a large bean, out of block characters.
//!
//! The disc is drawn a column at a time. A cell that the circle only partly covers gets a block that
//! fills as many eighths of it. Lengths here are in rows, and a column is half a row wide.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::tui::canvas::Canvas;

/// The blocks that fill from none to all eight eighths of a cell, from the bottom up.
const BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
/// The eighths in a whole cell, and in half of one.
const FULL: usize = 8;
const HALF: usize = 4;

/// A filled circle.
pub struct Disc {
    pub diameter: f32,
    pub colour: Color,
}

impl Disc {
    /// Draws the disc in the middle of `area`. `background_at` gives the colour behind it in a column
    /// of the screen.
    pub fn draw(&self, area: Rect, background_at: impl Fn(u16) -> Color, canvas: &mut Canvas) {
        for column in area.columns() {
            let reach = self.reach_in_column(area, column.x);
            draw_column(column, reach, self.colour, background_at(column.x), canvas);
        }
    }

    /// How far the disc in `area` reaches above its centre, and so also below, in column `x` of the screen.
    fn reach_in_column(&self, area: Rect, x: u16) -> f32 {
        let radius = self.diameter / 2.0;
        let columns_from_centre = f32::from(x - area.x) + 0.5 - f32::from(area.width) / 2.0;
        let across = columns_from_centre / 2.0;
        // This is Pythagoras' theorem. A column outside the circle gets 0.
        (radius * radius - across * across).max(0.0).sqrt()
    }
}

/// Draws one `column` of a disc, which covers `reach` rows above the column's centre and as many below.
fn draw_column(column: Rect, reach: f32, face: Color, background: Color, canvas: &mut Canvas) {
    let centre = f32::from(column.height) / 2.0;
    for row in 0..column.height {
        let top = f32::from(row);
        let bottom = top + 1.0;
        let covered = (bottom.min(centre + reach) - top.max(centre - reach)).max(0.0);
        let mut eighths = nearest_block(covered, canvas.features.eighths);
        // No block fills only the middle of a cell, so the centre row is either full or empty.
        if top < centre && centre < bottom {
            eighths = if eighths >= HALF { FULL } else { 0 };
        }
        if eighths == 0 {
            continue;
        }

        let y = column.y + row;
        if eighths == FULL {
            canvas.put(column.x, y, " ", Style::new().bg(face));
        } else if bottom <= centre {
            canvas.put(column.x, y, BLOCKS[eighths], Style::new().fg(face).bg(background));
        } else {
            // Blocks only grow from the bottom up, so below the centre the block draws the background.
            canvas.put(column.x, y, BLOCKS[FULL - eighths], Style::new().fg(background).bg(face));
        }
    }
}

/// The height, in eighths, of the font's block that is nearest to filling this `share` of a cell.
fn nearest_block(share: f32, has_eighths: bool) -> usize {
    if has_eighths {
        (share * FULL as f32).round() as usize
    } else {
        let halves = (share * 2.0).round() as usize;
        halves * HALF
    }
}
