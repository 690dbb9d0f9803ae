//! The SVG shapes that a game draws its board with. Lengths are in pixels, and y runs downward.

use std::fmt::Display;

/// The width and height of a square, or of the room for one hole.
pub const CELL: u16 = 60;
/// The room to the left of a board and above it, which may hold labels.
pub const MARGIN: u16 = 30;

/// A board as SVG shapes, with its top left corner one [`MARGIN`] from each edge of the picture.
pub struct Drawing {
    pub shapes: String,
    pub width: u16,
    pub height: u16,
    /// How to tell the mover's pieces in black and white, if the mover's name does not say.
    pub mover_key: Option<&'static str>,
}

/// Draws `words` in letters of this `size`, centred on `x` and standing on `y`.
pub fn text(x: u16, y: u16, size: u16, words: impl Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\">{words}</text>\n")
}

/// Draws a box with a black edge, whose corners are rounded to this `radius`.
pub fn frame(x: u16, y: u16, width: u16, height: u16, radius: u16) -> String {
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" \
         fill=\"none\" stroke=\"black\" stroke-width=\"2\"/>\n"
    )
}
