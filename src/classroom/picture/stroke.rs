//! The pieces of text that a picture is made of, and the forks that join a node to its children.

use textwrap::core::display_width;

use super::look::Tone;

/// A piece of text that starts in column `x` of row `y`.
pub struct Stroke {
    pub x: usize,
    pub y: usize,
    pub text: String,
    pub tone: Tone,
    pub part: Part,
}

/// What a stroke draws. A move and a node carry the index of their figure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Edge,
    Move(usize),
    Node(usize),
}

impl Stroke {
    /// The stroke that has `text` centred on column `x` of row `y`.
    pub(super) fn centred(x: usize, y: usize, text: &str, tone: Tone, part: Part) -> Stroke {
        let left = x.saturating_sub(display_width(text) / 2);
        Stroke { x: left, y, text: text.into(), tone, part }
    }
}

/// The line that joins a node to its children, such as `┌──┴──┐`.
pub struct Fork {
    /// The column of the parent.
    pub parent: usize,
    /// The column and the tone of each child, from left to right.
    pub children: Vec<(usize, Tone)>,
}

impl Fork {
    /// The strokes that draw this fork in row `y`, one for each column.
    pub fn strokes(&self, y: usize) -> Vec<Stroke> {
        let Some(&(first, _)) = self.children.first() else { return Vec::new() };
        let (last, _) = self.children[self.children.len() - 1];
        let mut strokes = Vec::new();
        for x in first..=last {
            let tone = self.tone_at(x);
            strokes.push(Stroke::centred(x, y, self.sign_at(x, first, last), tone, Part::Edge));
        }
        strokes
    }

    /// The tone of this fork in column `x`: the strongest of the edges that run through there.
    fn tone_at(&self, x: usize) -> Tone {
        let mut strongest = None;
        for &(child, tone) in &self.children {
            let edge = self.parent.min(child)..=self.parent.max(child);
            if edge.contains(&x) {
                strongest = strongest.max(Some(tone));
            }
        }
        strongest.unwrap_or(Tone::Done)
    }

    /// The character of this fork in column `x`. The fork runs from column `first` to column `last`.
    fn sign_at(&self, x: usize, first: usize, last: usize) -> &'static str {
        let goes_up = x == self.parent;
        let goes_down = self.children.iter().any(|&(child, _)| child == x);
        if first == last {
            "│"
        } else if x == first {
            if goes_up { "├" } else { "┌" }
        } else if x == last {
            if goes_up { "┤" } else { "┐" }
        } else if goes_down {
            if goes_up { "┼" } else { "┬" }
        } else if goes_up {
            "┴"
        } else if self.tone_at(x) == Tone::Cut {
            "╌"
        } else {
            "─"
        }
    }
}
