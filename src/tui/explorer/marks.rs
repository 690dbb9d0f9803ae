//! How the nodes of a tree are marked on the screen, in a drawing and in an outline alike.

use std::collections::BTreeMap;

use ratatui::style::Style;

use crate::classroom::picture::{Look, Part, Tone};
use crate::tui::style::{BAD, GOOD, MUTED, NOTICE, PLAIN, SELECTED, STRONG};

/// The marks of a list of nodes. A node is known by its index in that list.
#[derive(Default)]
pub struct Marks {
    /// The text and the tone of each node. A node without them is left out.
    pub looks: Vec<Option<Look>>,
    pub selected: Option<usize>,
    /// The α and β to write beside some of the nodes, if there is room.
    pub windows: BTreeMap<usize, String>,
}

/// The style of a `part` of a tree that has this `tone`.
pub fn style_of(tone: Tone, part: Part, is_selected: bool) -> Style {
    let style = match (tone, part) {
        (Tone::Best, _) => GOOD,
        (Tone::Open, _) => NOTICE,
        (Tone::Waiting, _) => MUTED,
        (Tone::Cut, Part::Node(_)) => BAD,
        (Tone::Cut, Part::Move(_)) => MUTED.crossed_out(),
        (Tone::Cut, Part::Edge) => MUTED,
        (Tone::Given, Part::Node(_)) => PLAIN,
        (Tone::Given, _) => MUTED,
        (Tone::Done, Part::Node(_)) => STRONG,
        (Tone::Done, _) => PLAIN,
    };
    if is_selected { style.patch(SELECTED) } else { style }
}
