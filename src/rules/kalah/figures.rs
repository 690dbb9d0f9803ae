//! The pictures of the rules of Kalah, on a board of three holes: a sowing, an extra move and a capture.

use plyboard::{Game, Kalah, Notation, Side};

use super::picture::diagram;
use crate::rules::figure::Figure;

/// The caption of each figure, its position, and the hole that South sows.
const EXAMPLES: [(&str, &str, &str); 3] = [
    ("South sows hole 2", "S:1,3,1,0:2,2,2,0", "2"),
    ("Hole 2 ends in the pot: move again", "S:1,2,1,0:2,2,2,0", "2"),
    ("Hole 1 captures the 4 opposite", "S:1,0,2,0:2,4,2,0", "1"),
];

/// The figures, which are the same under either rule of capture.
pub fn all() -> Vec<Figure> {
    let mut figures = Vec::new();
    for (caption, text, hole) in EXAMPLES {
        if let Ok(before) = text.parse::<Kalah>()
            && let Ok(hole) = before.parse_move(hole)
        {
            figures.push(Figure {
                caption: caption.into(),
                before: diagram(&before, Side::First),
                after: diagram(&before.play(hole), Side::First),
            });
        }
    }
    figures
}
