//! A position as an SVG picture, for print: black, white and one grey.

use plyboard::Side;

use super::playable::Playable;
use super::svg::{MARGIN, text};

/// The room below the board for the caption.
const CAPTION_HEIGHT: u16 = 44;

/// The SVG file of `position`, with the `near` side at the bottom and a caption below the board.
pub fn svg<G: Playable>(position: &G, near: Side) -> String {
    let drawing = position.drawing(near);
    let width = drawing.width + 2 * MARGIN;
    let height = drawing.height + MARGIN + CAPTION_HEIGHT;
    let font_size = (width / 20).clamp(14, 24);
    let caption = text(width / 2, height - 14, font_size, caption(position));
    let shapes = drawing.shapes;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
         <title>{position}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n\
         {shapes}{caption}</svg>\n"
    )
}

/// The board of `position` as an element of an HTML page, which gives it its size and its caption.
pub fn svg_in_page<G: Playable>(position: &G, near: Side) -> String {
    let drawing = position.drawing(near);
    let width = drawing.width + 2 * MARGIN;
    let height = drawing.height + MARGIN + MARGIN / 2;
    let shapes = drawing.shapes;
    format!(
        "<svg viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\" \
         role=\"img\" aria-label=\"{position}\">\n{shapes}</svg>\n"
    )
}

/// The words below the board, which say who is to move in `position` or why the game is over.
pub fn caption<G: Playable>(position: &G) -> String {
    if position.outcome().is_some() {
        return position.ending();
    }
    match position.drawing(Side::First).mover_key {
        Some(key) => format!("{} ({key}) to move", position.mover()),
        None => format!("{} to move", position.mover()),
    }
}
