//! The beans in a pit: how large they are, and where each one lies.

use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

use crate::preferences::theme::Paint;
use crate::tui::board::disc::Disc;
use crate::tui::canvas::{Canvas, centred};
use crate::tui::style::painted;

/// The colour on which beans lie.
pub const HOLLOW: Color = painted(Paint::Hollow);
/// The beans of a pit take these colours in turn.
const BEAN_PAINTS: [Paint; 5] =
    [Paint::Bean1, Paint::Bean2, Paint::Bean3, Paint::Bean4, Paint::Bean5];
/// Beans are only as large as lets a hole show this many.
const USUAL_HEAP: u16 = 9;

/// A size of bean. One of a single row is a dot, and a taller one is a disc.
#[derive(Clone, Copy)]
pub struct Bean {
    size: Size,
    /// The blank columns between two beans.
    gap: u16,
}

const LARGE_DISC: Bean = Bean { size: Size::new(5, 3), gap: 1 };
const SMALL_DISC: Bean = Bean { size: Size::new(3, 2), gap: 1 };
const DOT: Bean = Bean { size: Size::new(1, 1), gap: 1 };
const PACKED_DOT: Bean = Bean { size: Size::new(1, 1), gap: 0 };

impl Bean {
    /// The largest size at which a hole's `hollow` shows all its `beans`, and could show a usual heap.
    pub fn for_hole(beans: u8, hollow: Size, canvas: &Canvas) -> Bean {
        if canvas.has_discs() {
            for disc in [LARGE_DISC, SMALL_DISC] {
                if disc.capacity(hollow) >= USUAL_HEAP.max(beans.into()) {
                    return disc;
                }
            }
        }
        DOT
    }

    /// How many of these beans fit side by side in `room`.
    fn most_across(self, room: Size) -> u16 {
        (room.width + self.gap) / (self.size.width + self.gap)
    }

    /// How many of these beans fit in `room`.
    fn capacity(self, room: Size) -> u16 {
        self.most_across(room) * (room.height / self.size.height)
    }

    /// Draws one bean of this `colour` in `place`.
    fn draw(self, place: Rect, colour: Color, canvas: &mut Canvas) {
        if self.size.height == 1 {
            canvas.put(place.x, place.y, "●", Style::new().fg(colour));
        } else {
            // A little room is left between one bean and the next below it.
            let diameter = f32::from(self.size.height) - 0.4;
            Disc { diameter, colour }.draw(place, |_| HOLLOW, canvas);
        }
    }
}

/// Draws a heap of `beans` like `bean` in the middle of `area`, or as many as fit. Dots move closer
/// together when they have to.
pub fn draw(beans: u8, mut bean: Bean, area: Rect, canvas: &mut Canvas) {
    let room = area.as_size();
    if bean.size == DOT.size && bean.capacity(room) < beans.into() {
        bean = PACKED_DOT;
    }
    let count = bean.capacity(room).min(beans.into());
    for (index, place) in places(count, bean, area).into_iter().enumerate() {
        let paint = BEAN_PAINTS[index % BEAN_PAINTS.len()];
        bean.draw(place, painted(paint), canvas);
    }
}

/// The places of `count` beans like `bean`, which must fit in `area`. They lie in centred rows that
/// make about a square.
fn places(count: u16, bean: Bean, area: Rect) -> Vec<Rect> {
    if count == 0 {
        return Vec::new();
    }
    let fewest_rows = count.div_ceil(bean.most_across(area.as_size()));
    let most_rows = area.height / bean.size.height;
    let square_rows = f32::from(count).sqrt().round() as u16;
    let rows = square_rows.clamp(fewest_rows, most_rows);
    let heap = centred(area, Size::new(area.width, rows * bean.size.height));
    let step = bean.size.width + bean.gap;

    let mut places = Vec::new();
    for row in 0..rows {
        // Where the beans do not divide evenly, it is the lower rows that have one more.
        let in_row = (count + row) / rows;
        let row_width = in_row * step - bean.gap;
        let left = heap.x + (heap.width - row_width) / 2;
        let y = heap.y + row * bean.size.height;
        for index in 0..in_row {
            places.push(Rect::new(left + index * step, y, bean.size.width, bean.size.height));
        }
    }
    places
}
